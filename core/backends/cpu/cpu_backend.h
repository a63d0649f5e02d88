#pragma once

#include "core/backends/backend.h"

namespace wg {

Backend cpuBackend();

std::string processorKey();

} // namespace wg
