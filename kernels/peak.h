#pragma once

#include <cstdint>

/// The work of the peak benchmarks, which every backend does alike. Lane l reads only `table`, and writes out[l].
namespace wg::peak {

/// Lane counts are multiples of this, and the outputs repeat with it.
constexpr int period = 512;

// Arithmetic. Chain c starts at table[c * period + l % period], and the addend is the number after the last chain's.
// In each round, every chain in turn becomes x * factor + addend. Integer chains add the next chain instead, which
// stops a compiler from folding rounds together. The output is the sum of the chains, in order.
constexpr int chains = 8;
constexpr int rounds = 1024;
/// Exact in FP16, and so near to -1 that every round shows in the answer.
constexpr double factor = -1 + 0x1p-10;
constexpr std::uint32_t integerFactor = 0x9e3779b1;
constexpr int tableElements = (chains + 1) * period;

// Tensor cores. The table holds a[64 × 16] and then b[128 × 16]. A team of lanes adds a · bᵀ to its sums in each
// round. However the lanes share them out, a team's outputs add up to the total of its sums.
constexpr int team = 128;
constexpr int tensorRows = 64;
constexpr int tensorColumns = 128;
constexpr int tensorDepth = 16;
constexpr int tensorRounds = 128;

// Shared memory, which holds the start of the table as vectors of four words. In round r, lane l adds up the words of
// vector (l % period + r * stride) % vectors.
constexpr int vectors = 1024;
constexpr int stride = 96;
constexpr int sharedRounds = 1000;

} // namespace wg::peak
