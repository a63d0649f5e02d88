#pragma once

#include <cstddef>
#include <cstdint>

namespace wg::cpu {

/// Arrays start on 64-byte boundaries.
struct Pass {
    std::uint64_t count;
    /// Stores go round the cache, which saves reading each line before it is overwritten.
    bool beyondCache;
};

std::uint32_t sum(const std::uint32_t* in, Pass pass);
void write(std::uint32_t* out, std::uint32_t multiplier, Pass pass);
void copy(std::uint32_t* out, const std::uint32_t* in, Pass pass);
void triad(float* out, const float* a, const float* b, float scalar, Pass pass);

/// Puts the bytes out of every cache, where the processor can.
void evict(const std::byte* bytes, std::uint64_t count);

} // namespace wg::cpu
