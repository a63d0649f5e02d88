// The definition, and no more: a thread for each entry of c, reading its row and column straight from memory.
// Each multiply-add waits for two loads, so the cache sets the speed and the arithmetic units mostly idle.

#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/matmul.h"

namespace wg::cuda {
namespace {

constexpr unsigned threads = 256;

__global__ void naiveMatmul(Product<float> p) {
    const std::uint64_t row = threadInGrid() / p.n;
    const std::uint64_t column = threadInGrid() % p.n;
    if (row >= p.m)
        return;
    float sum = 0;
    for (std::uint64_t inner = 0; inner < p.k; ++inner)
        sum += p.a[row * p.pitchA + inner] * p.b[inner * p.pitchB + column];
    p.c[row * p.pitchC + column] = sum;
}

} // namespace

void launchNaiveMatmul(const Product<float>& product, const Queue& queue) {
    naiveMatmul<<<static_cast<unsigned>(divideUp(product.m * product.n, threads)), threads, 0, queue.stream>>>(product);
}

} // namespace wg::cuda
