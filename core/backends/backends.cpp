#include "core/backends/backends.h"

#include "core/backends/cpu/cpu_backend.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"
#ifdef WARPGAUGE_CUDA
#include "core/backends/cuda/cuda_backend.h"
#endif

namespace wg {
namespace {

#ifndef WARPGAUGE_CUDA
Backend cudaBackend() {
    return {"cuda",
            [](Run& run) {
                run.notices.push_back({i18n("This build has no CUDA, so it cannot see NVIDIA GPUs"),
                                       i18n("Everything runs on the processor. On a machine with an NVIDIA GPU and its "
                                            "driver, 'packaging/quickstart run' builds with CUDA.")});
            },
            [](const DeviceInfo&) -> std::unique_ptr<Device> { throw DeviceError(i18n("This build has no CUDA.")); },
            [](const std::string&) { return std::unique_ptr<Sensors>(); }};
}
#endif

std::vector<Backend> backends() {
    return {cudaBackend(), cpuBackend()};
}

} // namespace

Run discover() {
    Run run = Run::begin();
    for (const Backend& backend : backends())
        backend.discover(run);
    return run;
}

std::unique_ptr<Device> openDevice(const DeviceInfo& info) {
    for (const Backend& backend : backends())
        if (info.id.starts_with(backend.prefix))
            return backend.open(info);
    throw DeviceError(i18n("This build cannot open '{}'.", info.id));
}

std::unique_ptr<Sensors> openSensors(const std::string& key) {
    for (const Backend& backend : backends())
        if (std::unique_ptr<Sensors> sensors = backend.watch(key))
            return sensors;
    return std::make_unique<Sensors>();
}

} // namespace wg
