#pragma once

#include <cuda_runtime_api.h>

namespace wg::cuda {

/// Where kernels go, and what their launch shapes are chosen from.
struct Queue {
    cudaStream_t stream;
    int ordinal;
    int computeCapability; ///< Major times ten, plus minor.
    int multiprocessors;
    int sharedBytesPerBlock; ///< The most that a kernel can ask for.
};

} // namespace wg::cuda
