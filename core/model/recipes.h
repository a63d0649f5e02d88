#pragma once

#include "core/model/precision.h"

#include <cstdint>
#include <variant>

namespace wg {

/// One pass over arrays of 32-bit elements. The size is the bytes of all the arrays together.
struct StreamRecipe {
    enum Operation { Read, Write, Copy, Triad };
    Operation operation;

    std::uint64_t arrays() const { return operation == Triad ? 3 : operation == Copy ? 2 : 1; }
    std::uint64_t elements(std::uint64_t size) const { return size / (4 * arrays()); }
};

/// One copy between host and device. The size is its bytes.
struct TransferRecipe {
    enum Direction { Upload, Download };
    Direction direction;
    bool pinned;
};

/// A product of square matrices. The size is their side.
struct MatmulRecipe {
    enum Kernel { Naive, Tiled, Library };
    Kernel kernel;
    Precision precision;
};

/// One leapfrog step with all forces summed directly. The size is the number of bodies.
struct GravityRecipe {
    enum Kernel { Classic, Pairwise };
    Kernel kernel;
    Precision precision;
    bool equalMasses;
};

/// What a benchmark variant asks of a device, whatever the size.
using Recipe = std::variant<StreamRecipe, TransferRecipe, MatmulRecipe, GravityRecipe>;

} // namespace wg
