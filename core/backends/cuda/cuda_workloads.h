#pragma once

#include "core/backends/cuda/cuda_calls.h"
#include "core/engine/device.h"

namespace wg::cuda {

struct Queue {
    int ordinal;
    cudaStream_t stream;
};

/// For every task that the project's own kernels or the copy engines do.
Workload makeWorkload(const Task& task, const Queue& queue);

} // namespace wg::cuda
