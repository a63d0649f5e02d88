#pragma once

#include <cstdint>

namespace wg {

/// A position and a mass, or a velocity and nothing.
template <class T>
struct alignas(4 * sizeof(T)) Quad {
    T x, y, z, w;
};

template <class T>
struct Bodies {
    Quad<T>* positions;
    std::uint64_t count;
    T softeningSquared;
};

} // namespace wg
