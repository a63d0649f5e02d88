#pragma once

#include <cstdint>

namespace wg::chase {

/// A node is a cache line's worth of words, of which the first is the number of the next node.
constexpr std::uint64_t nodeWords = 32;
/// In one run. It is prime, so that a run does not end where it began.
constexpr std::uint32_t steps = 32'771;

} // namespace wg::chase
