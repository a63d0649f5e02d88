// A thread moves 16 bytes at a time and a warp 512 in a row, with no loop over the array: blocks start in order, so
// the whole device sweeps memory as one front, which keeps DRAM pages open. Memory is the only limit.
// The first three threads also take the elements left over after the last 16 bytes.

#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/stream.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace wg::cuda {
namespace {

namespace cg = cooperative_groups;

constexpr unsigned threads = 256;
// With no stores to wait for, a thread needs several loads in flight to cover the latency.
constexpr unsigned readsPerThread = 4;

unsigned blocksFor(std::uint64_t count, unsigned vectorsPerThread = 1) {
    return static_cast<unsigned>(divideUp(count, 4 * threads * vectorsPerThread));
}

__global__ void read(const std::uint32_t* __restrict__ in, std::uint64_t count, std::uint32_t* counters,
                     std::uint32_t counterMask) {
    const std::uint64_t first = std::uint64_t{blockIdx.x} * threads * readsPerThread + threadIdx.x;
    uint4 loaded[readsPerThread] = {};
#pragma unroll
    for (unsigned load = 0; load < readsPerThread; ++load)
        if (first + load * threads < count / 4)
            loaded[load] = reinterpret_cast<const uint4*>(in)[first + load * threads];
    std::uint32_t sum = first < count % 4 ? in[count - 1 - first] : 0;
#pragma unroll
    for (const uint4& v : loaded)
        sum += v.x + v.y + v.z + v.w;

    __shared__ std::uint32_t warpSums[threads / 32];
    sum = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), sum, cg::plus<unsigned>());
    if (threadIdx.x % 32 == 0)
        warpSums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        sum = 0;
        for (const std::uint32_t part : warpSums)
            sum += part;
        atomicAdd(counters + (blockIdx.x * 33 & counterMask), sum);
    }
}

__global__ void write(std::uint32_t* out, std::uint64_t count, std::uint32_t multiplier) {
    const std::uint64_t at = threadInGrid();
    const auto value = [=](std::uint64_t index) { return static_cast<std::uint32_t>(index) * multiplier; };
    if (at < count / 4)
        reinterpret_cast<uint4*>(out)[at] = {value(4 * at), value(4 * at + 1), value(4 * at + 2), value(4 * at + 3)};
    if (at < count % 4)
        out[count - 1 - at] = value(count - 1 - at);
}

__global__ void copy(std::uint32_t* __restrict__ out, const std::uint32_t* __restrict__ in, std::uint64_t count) {
    const std::uint64_t at = threadInGrid();
    if (at < count / 4)
        reinterpret_cast<uint4*>(out)[at] = reinterpret_cast<const uint4*>(in)[at];
    if (at < count % 4)
        out[count - 1 - at] = in[count - 1 - at];
}

__global__ void triad(float* __restrict__ out, const float* __restrict__ a, const float* __restrict__ b, float scalar,
                      std::uint64_t count) {
    const std::uint64_t at = threadInGrid();
    if (at < count / 4) {
        const float4 x = reinterpret_cast<const float4*>(a)[at];
        const float4 y = reinterpret_cast<const float4*>(b)[at];
        reinterpret_cast<float4*>(out)[at] = {x.x + scalar * y.x, x.y + scalar * y.y, x.z + scalar * y.z,
                                              x.w + scalar * y.w};
    }
    if (at < count % 4)
        out[count - 1 - at] = a[count - 1 - at] + scalar * b[count - 1 - at];
}

} // namespace

void launchRead(const std::uint32_t* in, std::uint64_t count, std::uint32_t* counters, std::uint32_t counterCount,
                cudaStream_t stream) {
    read<<<blocksFor(count, readsPerThread), threads, 0, stream>>>(in, count, counters, counterCount - 1);
}

void launchWrite(std::uint32_t* out, std::uint64_t count, std::uint32_t multiplier, cudaStream_t stream) {
    write<<<blocksFor(count), threads, 0, stream>>>(out, count, multiplier);
}

void launchCopy(std::uint32_t* out, const std::uint32_t* in, std::uint64_t count, cudaStream_t stream) {
    copy<<<blocksFor(count), threads, 0, stream>>>(out, in, count);
}

void launchTriad(float* out, const float* a, const float* b, float scalar, std::uint64_t count, cudaStream_t stream) {
    triad<<<blocksFor(count), threads, 0, stream>>>(out, a, b, scalar, count);
}

} // namespace wg::cuda
