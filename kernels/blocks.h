#pragma once

#include <cstdint>

namespace wg {

/// What a block notes of its own run.
struct BlockStamp {
    std::uint64_t nanoseconds; ///< At its start, by a coarse timer that the whole card shares.
    std::uint64_t cycle;       ///< At its start, by its multiprocessor's own counter.
    std::uint32_t cycles;
    std::uint32_t multiprocessor;
};

} // namespace wg
