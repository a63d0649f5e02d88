#pragma once

#include "core/render/camera.h"
#include "core/scenes/scenes.h"

#include <memory>
#include <span>

namespace wg {

/// Draws bodies as points of light: summed in high dynamic range, given a glow, and tone-mapped.
/// It needs an OpenGL 3.3 core context, current for every call and for its destruction. Throws Unsupported.
class StarRenderer {
public:
    StarRenderer();
    ~StarRenderer();

    /// Replaces the position buffer's storage, so any link to it must be gone.
    void setBodies(std::span<const Population> populations, double sceneRadius);
    /// Four floats for each body.
    unsigned positionBuffer() const;
    void uploadPositions(std::span<const std::byte> positions);

    void draw(const Camera& camera, unsigned framebuffer, int width, int height);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace wg
