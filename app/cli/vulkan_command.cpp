#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/engine/plan.h"
#include "core/model/errors.h"
#include "core/wave/sharing_trial.h"
#include "core/wave/vulkan_painter.h"

namespace wg::cli {

Exit tryVulkan(const std::string& deviceId) {
    const std::unique_ptr<Device> device = openDevice(chooseDevices({deviceId}, discover({deviceId})).front());
    try {
        print(toText(trySharing([&](WavePainter::Path path) { return makeVulkanPainter(*device, path); })));
    } catch (const Unsupported& absence) {
        print(toText({.refusal = absence.what()}));
    }
    return Exit::Fine;
}

} // namespace wg::cli
