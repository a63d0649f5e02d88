#pragma once

#include "core/engine/device.h"

namespace wg {

std::unique_ptr<Device> openProcessor(const DeviceInfo& info);

/// With the kernels that it chose for this processor: "OpenBLAS 0.3.21 (Haswell)".
std::string blasVersion();

} // namespace wg
