#pragma once

#include "kernels/cuda/queue.h"
#include "kernels/wave.h"

namespace wg::cuda {

void launchWave(wave::Vertex* vertices, std::uint64_t side, float time, cudaStream_t stream);

} // namespace wg::cuda
