#pragma once

#include "kernels/blocks.h"
#include "kernels/cuda/queue.h"

namespace wg::cuda {

struct VectorAdd {
    const float *a, *b;
    float* out;
    std::uint64_t elements;
    /// For the first `stamped` blocks.
    BlockStamp* stamps;
    std::uint64_t stamped;
};

void launchAdd(const VectorAdd& add, unsigned blockSize, cudaStream_t stream);
/// How many blocks of this size one multiprocessor holds at once.
cudaError_t residentAddBlocks(int* blocks, unsigned blockSize);

} // namespace wg::cuda
