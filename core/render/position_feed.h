#pragma once

#include "core/engine/device.h"
#include "core/render/star_renderer.h"

namespace wg {

/// Brings positions from a device into a renderer: by interop where the drivers allow it, and otherwise through
/// pinned host memory. The renderer's context is current for every call, and the device is idle.
class PositionFeed {
public:
    enum class Path { Interop, HostCopy };

    /// The renderer has been given these bodies.
    PositionFeed(Device& device, const Region& positions, StarRenderer& renderer, Path wanted = Path::Interop);

    void present();

    Path path() const { return m_link ? Path::Interop : Path::HostCopy; }
    /// Why interop is not in use.
    const std::string& refusal() const { return m_refusal; }

private:
    Region m_positions;
    StarRenderer& m_renderer;
    std::unique_ptr<GlLink> m_link;
    std::unique_ptr<Buffer> m_staging;
    std::string m_refusal;
};

} // namespace wg
