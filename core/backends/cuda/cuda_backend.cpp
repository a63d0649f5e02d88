#include "core/backends/cuda/cuda_backend.h"

#include "core/backends/cuda/cuda_device.h"
#include "core/backends/cuda/cuda_properties.h"
#include "core/backends/cuda/nvml_sensors.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"

namespace wg {
namespace {

Notice explain(cudaError_t error, int driver) {
    if (driver == 0)
        return {i18n("No NVIDIA driver was found"),
                i18n("If this machine has an NVIDIA GPU, install its driver. In a container, pass the GPU in.")};
    if (error == cudaErrorInsufficientDriver)
        return {
            i18n("The NVIDIA driver is too old for this build"),
            i18n("It supports CUDA {} and the build uses {}. Update it, or rebuild with 'packaging/quickstart run'.",
                 cuda::versionText(driver), cuda::versionText(CUDART_VERSION))};
    if (error == cudaSuccess || error == cudaErrorNoDevice)
        return {i18n("The NVIDIA driver shows no GPU"),
                i18n("See whether nvidia-smi lists the card, and whether CUDA_VISIBLE_DEVICES hides it.")};
    return {i18n("CUDA did not start"),
            i18n("It said: {} (error {}). After a driver update or a suspend, a restart often cures this.",
                 cudaGetErrorString(error), static_cast<int>(error))};
}

void discoverCards(Run& run) {
    int driver = 0;
    int count = 0;
    cudaDriverGetVersion(&driver);
    const cudaError_t error = cudaGetDeviceCount(&count);
    run.versions["cuda_runtime"] = cuda::versionText(CUDART_VERSION);
    if (driver > 0)
        run.versions["cuda_driver"] = cuda::versionText(driver);
    if (const std::optional<std::string> version = nvml::driverVersion())
        run.versions["nvidia_driver"] = *version;
    if (error != cudaSuccess || count == 0) {
        run.notices.push_back(explain(error, driver));
        return;
    }
    // CUDA numbers the fastest card first.
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        try {
            run.devices.push_back(cuda::describeCard(ordinal, count));
        } catch (const std::runtime_error& failure) {
            run.notices.push_back({i18n("cuda:{} does not answer", ordinal), failure.what()});
        }
    }
}

} // namespace

Backend cudaBackend() {
    return {"cuda", discoverCards, cuda::openCard, nvml::watch};
}

} // namespace wg
