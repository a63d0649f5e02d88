#pragma once

#include "core/backends/cuda/cuda_calls.h"
#include "core/model/device_info.h"

namespace wg::cuda {

/// Creates no context. `count` is the number of cards, for peer access.
DeviceInfo describeCard(int ordinal, int count);

} // namespace wg::cuda
