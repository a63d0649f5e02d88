#pragma once

#include <cstdint>

/// Marks code that the GPU and the processor both run.
#ifdef __CUDACC__
#define WG_SHARED __host__ __device__ __forceinline__
#else
#define WG_SHARED inline __attribute__((always_inline))
#endif

namespace wg {

WG_SHARED constexpr std::uint64_t divideUp(std::uint64_t count, std::uint64_t step) {
    return (count + step - 1) / step;
}

} // namespace wg
