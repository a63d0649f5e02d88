#pragma once

#include <cuda_runtime_api.h>

namespace wg::cuda {

/// Holds the stream until the host sets `*open`, which is mapped host memory.
void launchGate(const int* open, cudaStream_t stream);

} // namespace wg::cuda
