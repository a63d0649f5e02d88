#pragma once

#include <algorithm>
#include <cstdint>

namespace wg::cuda {

constexpr unsigned wholeWarp = 0xffffffff;

__host__ __device__ constexpr std::uint64_t divideUp(std::uint64_t count, std::uint64_t step) {
    return (count + step - 1) / step;
}

__device__ inline std::uint64_t threadInGrid() {
    return std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Calls launch(first, count) over equal runs of `blocks`, each of at most `most`.
void inSlices(std::uint64_t blocks, double most, const auto& launch) {
    const auto limit = static_cast<std::uint64_t>(std::clamp(most, 1.0, 1e9));
    const std::uint64_t step = divideUp(blocks, divideUp(blocks, limit));
    for (std::uint64_t first = 0; first < blocks; first += step)
        launch(first, static_cast<unsigned>(std::min(step, blocks - first)));
}

} // namespace wg::cuda
