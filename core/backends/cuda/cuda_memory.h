#pragma once

#include "core/backends/cuda/cuda_calls.h"
#include "core/engine/buffer.h"

namespace wg::cuda {

DeviceMemory allocateOnDevice(std::uint64_t bytes);

/// Calls on device memory are ordered with the work on `stream`.
std::unique_ptr<Buffer> makeBuffer(std::uint64_t bytes, Place place, cudaStream_t stream);

} // namespace wg::cuda
