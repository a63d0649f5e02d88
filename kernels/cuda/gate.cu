// One thread that waits. While it does, the host queues the work to be timed, which then runs with no gaps.

#include "kernels/cuda/gate.h"

namespace wg::cuda {
namespace {

// A host call that waits for the device would never get to open the gate: a profiler makes every launch one, and so
// does CUDA_LAUNCH_BLOCKING. So the gate opens by itself after about 20 ms.
constexpr long long patienceCycles = 40'000'000;

__global__ void gate(const volatile int* open) {
    for (const long long start = clock64(); *open == 0 && clock64() - start < patienceCycles;) {
    }
}

} // namespace

void launchGate(const int* open, cudaStream_t stream) {
    gate<<<1, 1, 0, stream>>>(open);
}

} // namespace wg::cuda
