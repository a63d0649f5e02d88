#include "core/engine/device.h"

#include "core/engine/stopwatch.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"

namespace wg {

bool Device::admits(const Recipe& recipe) {
    try {
        admit(recipe);
        return true;
    } catch (const Unsupported&) {
        return false;
    }
}

double Device::time(const Workload& workload, int repeats) {
    const Stopwatch watch;
    for (int run = 0; run < repeats; ++run)
        workload.launch();
    finish();
    return watch.seconds();
}

std::unique_ptr<GlLink> Device::linkToGl(unsigned /*glBuffer*/) {
    throw Unsupported(i18n("This device shares no memory with OpenGL."));
}

std::unique_ptr<VulkanLink> Device::linkToVulkan(VulkanExports& /*exports*/) {
    throw Unsupported(i18n("Warpgauge shares memory with Vulkan only through CUDA."));
}

} // namespace wg
