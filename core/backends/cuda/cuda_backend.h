#pragma once

#include "core/backends/backend.h"

namespace wg {

Backend cudaBackend();

} // namespace wg
