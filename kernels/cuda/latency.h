#pragma once

#include "kernels/chase.h"

#include <cuda_runtime_api.h>

namespace wg::cuda {

/// Follows the links from node `*position`, and leaves there the node that it reaches. The first `warmNodes` are read
/// beforehand, since a launch starts with its first cache empty.
void launchChase(const std::uint32_t* nodes, std::uint64_t warmNodes, std::uint64_t* position, cudaStream_t stream);

/// The least that a kernel can do and still be seen to have run.
void launchIncrement(std::uint64_t* counter, cudaStream_t stream);

} // namespace wg::cuda
