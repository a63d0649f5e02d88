#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wg {

constexpr std::uint64_t largestSize = std::uint64_t{1} << 50;
constexpr std::uint64_t largestSide = std::uint64_t{1} << 20;

/// Of the product of an m × k and a k × n matrix.
struct Shape {
    std::uint64_t m = 0, n = 0, k = 0;

    bool operator==(const Shape&) const = default;
};

/// A place on a benchmark's axis.
struct Size {
    Size(std::uint64_t number = 0) : value(number) {}
    /// Its value is the side of the square product that does the same work.
    Size(const Shape& sides);

    Shape sides() const { return shape.value_or(Shape{value, value, value}); }
    bool operator==(const Size&) const = default;

    std::uint64_t value;
    std::optional<Shape> shape; ///< Only if the sides differ.
    std::uint64_t layer = 0;    ///< Of a network, from 1. With 0 it is the whole.
};

/// Reads "4096", "64k" or "1.5GiB". k, M, G, T and KiB to TiB are powers of 1,024; kB to TB are powers of 1,000.
/// Commas may group digits in threes. Throws UsageError unless the result is from 1 to largestSize.
std::uint64_t parseCount(std::string_view text);

/// A count, or three as in "64x8k×8,192", each at most largestSide. Throws UsageError.
Size parseSize(std::string_view text);

} // namespace wg
