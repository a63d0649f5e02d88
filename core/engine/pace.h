#pragma once

#include "core/engine/device.h"

namespace wg {

/// The most bodies that the device can move 60 times a second, with time left to draw them.
std::uint64_t bodiesForSmoothMotion(Device& device);

/// Throws Unsupported, before any body is made, if this many do not fit or one step would pass longestRunSeconds.
void checkBodyCount(Device& device, std::uint64_t bodies);

} // namespace wg
