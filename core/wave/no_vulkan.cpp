#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "core/wave/vulkan_painter.h"

namespace wg {

std::unique_ptr<WavePainter> makeVulkanPainter(Device& /*device*/, WavePainter::Path /*wanted*/,
                                               const VulkanWindow* /*window*/) {
    throw Unsupported(i18n("This build has no Vulkan."));
}

} // namespace wg
