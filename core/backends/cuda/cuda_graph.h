#pragma once

#include <cuda_runtime_api.h>

#include <functional>

namespace wg::cuda {

/// Records what `launch` puts on the stream, and returns a function that replays it all in one call.
std::function<void()> recordAsGraph(cudaStream_t stream, const std::function<void()>& launch);

} // namespace wg::cuda
