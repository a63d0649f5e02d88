#pragma once

#include <cstddef>

namespace wg {

enum class Precision { Fp64, Fp32, Tf32, Fp16, Bf16, Fp8, Int8, Int32 };

/// How numbers of a precision are stored, and what products of them are summed in.
struct NumberFormat {
    const char* name;
    std::size_t bytes;
    int exponentBits; ///< None for an integer.
    int fractionBits;
    const char* accumulator;
    Precision product; ///< What a matrix product is stored in.

    bool isInteger() const { return exponentBits == 0; }
};
const NumberFormat& formatOf(Precision precision);

/// Rounds to nearest, ties to even. The value must be within the format's range.
void storeNumber(double value, Precision precision, std::byte* to);
double loadNumber(const std::byte* from, Precision precision);

} // namespace wg
