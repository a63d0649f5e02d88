// The first kernel of every course: a thread for each element. With large blocks memory is the limit, and with small
// ones, how fast the card can start blocks.

#include "kernels/cuda/blocks.h"
#include "kernels/cuda/grid.cuh"

namespace wg::cuda {
namespace {

__device__ void addOne(const VectorAdd& add) {
    if (const std::uint64_t index = threadInGrid(); index < add.elements)
        add.out[index] = add.a[index] + add.b[index];
}

__global__ void addVectors(VectorAdd add) {
    addOne(add);
}

__global__ void addAndStamp(VectorAdd add) {
    BlockStamp stamp{0, 0, 0, 0};
    stamp.cycle = clock64();
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(stamp.nanoseconds)::"memory");
    addOne(add);
    __syncthreads();
    if (threadIdx.x == 0 && blockIdx.x < add.stamped) {
        stamp.cycles = static_cast<std::uint32_t>(clock64() - stamp.cycle);
        asm("mov.u32 %0, %%smid;" : "=r"(stamp.multiprocessor));
        add.stamps[blockIdx.x] = stamp;
    }
}

} // namespace

void launchAdd(const VectorAdd& add, unsigned blockSize, cudaStream_t stream) {
    const auto blocks = static_cast<unsigned>(divideUp(add.elements, blockSize));
    (add.stamped > 0 ? addAndStamp : addVectors)<<<blocks, blockSize, 0, stream>>>(add);
}

cudaError_t residentAddBlocks(int* blocks, unsigned blockSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, addAndStamp, static_cast<int>(blockSize), 0);
}

} // namespace wg::cuda
