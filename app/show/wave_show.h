#pragma once

#include "app/show/options.h"

namespace wg::show {

/// Shows the sine wave through Vulkan, until the window is closed or the time is up.
Exit showWave(Options options);

} // namespace wg::show
