#pragma once

#include "core/model/run.h"

namespace wg {

/// Whether the device's answers were right. `results` are that device's alone.
Verdict judge(const DeviceInfo& device, const std::vector<Result>& results);

} // namespace wg
