#include "core/backends/cuda/cuda_graph.h"

#include "core/backends/cuda/cuda_calls.h"

namespace wg::cuda {

std::function<void()> recordAsGraph(cudaStream_t stream, const std::function<void()>& launch) {
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    std::exception_ptr failure;
    try {
        launch();
        check(cudaGetLastError());
    } catch (...) {
        // The stream is of no use until its capture has ended.
        failure = std::current_exception();
    }
    cudaGraph_t captured = nullptr;
    const cudaError_t ended = cudaStreamEndCapture(stream, &captured);
    const Owned<cudaGraph_t, cudaGraphDestroy> graph(captured);
    if (failure)
        std::rethrow_exception(failure);
    check(ended);
    const std::shared_ptr ready =
        create<Owned<cudaGraphExec_t, cudaGraphExecDestroy>>(cudaGraphInstantiateWithFlags, graph.get(), 0ULL);
    return [=] { check(cudaGraphLaunch(ready.get(), stream)); };
}

} // namespace wg::cuda
