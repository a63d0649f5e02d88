// One thread follows a chain in which each load gives the address of the next, so nothing overlaps and each step takes
// the whole latency of wherever its line is. Its block first reads the chain side by side, which takes little time.

#include "kernels/cuda/latency.h"

namespace wg::cuda {
namespace {

constexpr unsigned threads = 1024;

__global__ void __launch_bounds__(threads)
    chaseLinks(const std::uint32_t* nodes, std::uint64_t warmNodes, std::uint64_t* position) {
    std::uint32_t seen = 0;
#pragma unroll 8
    for (std::uint64_t node = threadIdx.x; node < warmNodes; node += threads)
        seen = max(seen, __ldca(nodes + node * chase::nodeWords));
    // No link has that value, but without a use the loads would be dropped.
    if (__syncthreads_or(seen == ~0U) != 0 || threadIdx.x != 0)
        return;
    auto node = static_cast<std::uint32_t>(*position);
#pragma unroll 16
    for (std::uint32_t step = 0; step < chase::steps; ++step)
        node = __ldca(nodes + node * chase::nodeWords);
    *position = node;
}

__global__ void increment(std::uint64_t* counter) {
    atomicAdd(reinterpret_cast<unsigned long long*>(counter), 1);
}

} // namespace

void launchChase(const std::uint32_t* nodes, std::uint64_t warmNodes, std::uint64_t* position, cudaStream_t stream) {
    chaseLinks<<<1, threads, 0, stream>>>(nodes, warmNodes, position);
}

void launchIncrement(std::uint64_t* counter, cudaStream_t stream) {
    increment<<<1, 1, 0, stream>>>(counter);
}

} // namespace wg::cuda
