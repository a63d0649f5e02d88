#include "core/backends/cuda/cuda_workloads.h"

#include "core/backends/cuda/cuda_memory.h"
#include "core/backends/operands.h"
#include "kernels/cuda/matmul.h"
#include "kernels/cuda/nbody.h"
#include "kernels/cuda/stream.h"

namespace wg::cuda {
namespace {

Workload workload(const StreamTask& task, const Queue& queue) {
    auto* out = task.out.as<std::uint32_t>();
    const auto* in = task.a.as<std::uint32_t>();
    switch (task.recipe.operation) {
    case StreamRecipe::Read:
        return {[=] { launchRead(in, task.elements, out, StreamTask::counters, queue.stream); }};
    case StreamRecipe::Write:
        return {[=] { launchWrite(out, task.elements, StreamTask::multiplier, queue.stream); }};
    case StreamRecipe::Copy:
        return {[=] { launchCopy(out, in, task.elements, queue.stream); }};
    case StreamRecipe::Triad:
        break;
    }
    return {[=] {
        launchTriad(task.out.as<float>(), task.a.as<float>(), task.b.as<float>(), StreamTask::scalar, task.elements,
                    queue.stream);
    }};
}

Workload workload(const TransferTask& task, const Queue& queue) {
    const bool uploads = task.recipe.direction == TransferRecipe::Upload;
    return {.launch =
                [=] {
                    check(cudaMemcpyAsync((uploads ? task.device : task.host).as<void>(),
                                          (uploads ? task.host : task.device).as<void>(), task.host.bytes,
                                          uploads ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, queue.stream));
                },
            .blocksHost = !task.recipe.pinned};
}

Workload workload(const MatmulTask& task, const Queue& queue) {
    const auto launch = task.recipe.kernel == MatmulRecipe::Naive ? launchNaiveMatmul : launchTiledMatmul;
    return {[=] { launch(productOf<float>(task), queue.stream); }};
}

ForceLaunch forceLaunch(const BodyArray& bodies, const Queue& queue) {
    // What a multiprocessor of 64 lanes manages with the classic kernel; all others are faster.
    constexpr double interactionsPerCycle = 4;
    const int multiprocessors = attribute(cudaDevAttrMultiProcessorCount, queue.ordinal);
    double rate = interactionsPerCycle * multiprocessors * 1e3 * attribute(cudaDevAttrClockRate, queue.ordinal);
    if (bodies.precision == Precision::Fp64)
        rate /= attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, queue.ordinal);
    return {multiprocessors, rate * bodies.launchSeconds, queue.stream};
}

Workload workload(const GravityTask& task, const Queue& queue) {
    return withReal(task.bodies.precision, [&]<class T>(T) {
        const std::uint64_t bytes = 3 * task.bodies.count * sizeof(T);
        const std::shared_ptr<void> scratch = allocateOnDevice(bytes);
        check(cudaMemsetAsync(scratch.get(), 0, bytes, queue.stream));
        return Workload{[task, scratch, bodies = bodiesOf<T>(task.bodies), launch = forceLaunch(task.bodies, queue)] {
            T* accelerations = static_cast<T*>(scratch.get());
            if (task.recipe.kernel == GravityRecipe::Pairwise)
                launchPairwiseForces(bodies, task.recipe.equalMasses, accelerations, launch);
            else
                launchClassicForces(bodies, accelerations, launch);
            launchLeapfrog(bodies, task.velocities.as<Quad<T>>(), accelerations, static_cast<T>(task.timeStep),
                           launch.stream);
        }};
    });
}

Workload workload(const PotentialTask& task, const Queue& queue) {
    return withReal(task.bodies.precision, [&]<class T>(T) {
        return Workload{[task, launch = forceLaunch(task.bodies, queue)] {
            launchPotentials(bodiesOf<T>(task.bodies), task.potentials.as<double>(), launch);
        }};
    });
}

} // namespace

Workload makeWorkload(const Task& task, const Queue& queue) {
    return std::visit([&](const auto& held) { return workload(held, queue); }, task);
}

} // namespace wg::cuda
