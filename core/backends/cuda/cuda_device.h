#pragma once

#include "core/engine/device.h"

namespace wg::cuda {

/// Closing it frees the card completely, so a process has each card open only once at a time.
std::unique_ptr<Device> openCard(const DeviceInfo& info);

} // namespace wg::cuda
