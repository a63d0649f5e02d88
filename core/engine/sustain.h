#pragma once

#include "core/engine/device.h"

namespace wg {

/// Calls `batch`, which does some work and returns how much, until the power has settled and then for a while longer.
/// Returns the rate and the power over that while, or nothing if the sensors count no energy.
std::optional<Sustained> sustain(const std::function<double()>& batch, Sensors& sensors);

} // namespace wg
