// A thread for each vertex. It takes no time beside the drawing.

#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/wave.h"

namespace wg::cuda {
namespace {

constexpr unsigned threads = 256;

__global__ void shapeWave(wave::Vertex* vertices, std::uint64_t side, float time) {
    if (const std::uint64_t index = threadInGrid(); index < side * side)
        vertices[index] = wave::gridVertex(index, side, time);
}

} // namespace

void launchWave(wave::Vertex* vertices, std::uint64_t side, float time, cudaStream_t stream) {
    shapeWave<<<static_cast<unsigned>(divideUp(side * side, threads)), threads, 0, stream>>>(vertices, side, time);
}

} // namespace wg::cuda
