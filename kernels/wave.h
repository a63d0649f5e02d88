#pragma once

#include "kernels/shared.h"

#include <cmath>
#include <cstdint>

namespace wg::wave {

/// x and y run from -1 to 1, and z is the height. The colour's bytes are red, green, blue and alpha.
struct alignas(16) Vertex {
    float x, y, z;
    std::uint32_t colour;
};

/// The pattern repeats after this many seconds.
constexpr double period = 2 * 3.14159265358979323846;

/// A lit sine-wave surface, deep blue in its troughs and gold on its crests.
WG_SHARED Vertex vertexAt(float x, float y, float time) {
    constexpr float waves = 6;
    constexpr float height = 0.16F;
    const float across = (waves * x) + time;
    const float along = (waves * y) + time;
    const float level = sinf(across) * cosf(along);
    const float slopeX = height * waves * cosf(across) * cosf(along);
    const float slopeY = -height * waves * sinf(across) * sinf(along);
    const float facing = (0.8F + (0.42F * (slopeX + slopeY))) / sqrtf(1 + (slopeX * slopeX) + (slopeY * slopeY));
    const float light = 0.3F + (0.7F * fmaxf(facing, 0));
    const auto channel = [&](float trough, float middle, float crest) {
        return static_cast<std::uint32_t>(light * (middle + (fabsf(level) * ((level < 0 ? trough : crest) - middle))));
    };
    return {x, y, height * level,
            channel(30, 50, 255) | (channel(50, 180, 214) << 8) | (channel(170, 225, 120) << 16) | 0xff000000};
}

/// Of a square grid, row by row.
WG_SHARED Vertex gridVertex(std::uint64_t index, std::uint64_t side, float time) {
    const auto place = [&](std::uint64_t at) {
        return (2 * static_cast<float>(at) / static_cast<float>(side - 1)) - 1;
    };
    return vertexAt(place(index % side), place(index / side), time);
}

} // namespace wg::wave
