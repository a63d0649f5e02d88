#include "core/model/precision.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace wg {
namespace {

static_assert(std::endian::native == std::endian::little);

int biasOf(const NumberFormat& format) {
    return (1 << (format.exponentBits - 1)) - 1;
}

std::uint64_t encodeNarrow(double value, const NumberFormat& format) {
    const int lowest = 1 - biasOf(format);
    const int exponent = std::max(std::ilogb(value), lowest);
    // The significand's leading one, and any carry out of the rounding, add themselves to the exponent field.
    const auto significand = std::llrint(std::ldexp(std::abs(value), format.fractionBits - exponent));
    const auto sign = std::signbit(value) ? 1LL << (format.exponentBits + format.fractionBits) : 0;
    return static_cast<std::uint64_t>(sign + (static_cast<long long>(exponent - lowest) << format.fractionBits) +
                                      significand);
}

double decodeNarrow(int bits, const NumberFormat& format) {
    const int one = 1 << format.fractionBits;
    const int allOnes = (1 << format.exponentBits) - 1;
    const int field = (bits >> format.fractionBits) & allOnes;
    if (field == allOnes)
        return std::numeric_limits<double>::quiet_NaN();
    const double magnitude =
        std::ldexp((bits % one) + (field > 0 ? one : 0), std::max(field, 1) - biasOf(format) - format.fractionBits);
    return (bits >> (format.exponentBits + format.fractionBits)) != 0 ? -magnitude : magnitude;
}

} // namespace

const NumberFormat& formatOf(Precision precision) {
    // TF32 is stored as FP32; the tensor cores drop the low bits as they read it.
    // FP8 is E4M3 without its top binade. Fast accumulation keeps fewer bits than FP32 between steps.
    using enum Precision;
    static constexpr auto formats = std::to_array<NumberFormat>({
        {"FP64", 8, 11, 52, "FP64", Fp64},
        {"FP32", 4, 8, 23, "FP32", Fp32},
        {"TF32", 4, 8, 23, "FP32", Fp32},
        {"FP16", 2, 5, 10, "FP32", Fp16},
        {"BF16", 2, 8, 7, "FP32", Bf16},
        {"FP8", 1, 4, 3, "FP32, fast accumulation", Bf16},
        {"INT8", 1, 0, 0, "INT32", Int32},
        {"INT32", 4, 0, 0, "INT32", Int32},
    });
    return formats.at(static_cast<std::size_t>(precision));
}

void storeNumber(double value, Precision precision, std::byte* to) {
    const NumberFormat& format = formatOf(precision);
    std::uint64_t bits = 0;
    if (format.isInteger())
        bits = static_cast<std::uint64_t>(std::llrint(value));
    else if (format.bytes == sizeof(double))
        bits = std::bit_cast<std::uint64_t>(value);
    else if (format.bytes == sizeof(float))
        bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    else
        bits = encodeNarrow(value, format);
    std::memcpy(to, &bits, format.bytes);
}

double loadNumber(const std::byte* from, Precision precision) {
    const NumberFormat& format = formatOf(precision);
    std::uint64_t bits = 0;
    std::memcpy(&bits, from, format.bytes);
    if (format.isInteger())
        return format.bytes == 1 ? static_cast<std::int8_t>(bits) : static_cast<std::int32_t>(bits);
    if (format.bytes == sizeof(double))
        return std::bit_cast<double>(bits);
    if (format.bytes == sizeof(float))
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return decodeNarrow(static_cast<int>(bits), format);
}

} // namespace wg
