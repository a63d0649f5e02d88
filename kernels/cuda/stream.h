#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace wg::cuda {

// Arrays start on 16-byte boundaries.

/// Adds the array to `counters`, spread over `counterCount` of them, which is a power of two.
void launchRead(const std::uint32_t* in, std::uint64_t count, std::uint32_t* counters, std::uint32_t counterCount,
                cudaStream_t stream);
void launchWrite(std::uint32_t* out, std::uint64_t count, std::uint32_t multiplier, cudaStream_t stream);
void launchCopy(std::uint32_t* out, const std::uint32_t* in, std::uint64_t count, cudaStream_t stream);
void launchTriad(float* out, const float* a, const float* b, float scalar, std::uint64_t count, cudaStream_t stream);

} // namespace wg::cuda
