#pragma once

#include <cstdint>
#include <string_view>

namespace wg {

constexpr std::uint64_t largestSize = std::uint64_t{1} << 50;

/// Reads "4096", "64k" or "1.5GiB". k, M, G, T and KiB to TiB are powers of 1,024; kB to TB are powers of 1,000.
/// Throws UsageError unless the result is from 1 to largestSize.
std::uint64_t parseSize(std::string_view text);

} // namespace wg
