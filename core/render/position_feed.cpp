#include "core/render/position_feed.h"

#include "core/model/errors.h"

namespace wg {

PositionFeed::PositionFeed(Device& device, const Region& positions, StarRenderer& renderer, Path wanted)
    : m_positions(positions), m_renderer(renderer) {
    try {
        if (wanted == Path::Interop)
            m_link = device.linkToGl(renderer.positionBuffer());
    } catch (const Unsupported& refusal) {
        m_refusal = refusal.what();
    }
    if (!m_link)
        m_staging = device.allocate(positions.bytes, Place::Pinned);
}

void PositionFeed::present() {
    if (m_link) {
        m_link->fillFrom(m_positions);
        return;
    }
    const std::span staged(m_staging->address(), m_positions.bytes);
    m_positions.buffer->read(m_positions.offset, staged);
    m_renderer.uploadPositions(staged);
}

} // namespace wg
