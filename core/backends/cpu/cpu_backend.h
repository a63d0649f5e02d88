#pragma once

#include "core/backends/backend.h"

namespace wg {

Backend cpuBackend();

} // namespace wg
