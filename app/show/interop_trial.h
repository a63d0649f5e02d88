#pragma once

#include "app/show/options.h"

namespace wg::show {

/// For the doctor. With no window on screen, passes numbers from the device to OpenGL, and prints how it went,
/// as toText writes a trial. With no display it prints nothing.
Exit tryInterop(const Options& options);

} // namespace wg::show
