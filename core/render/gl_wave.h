#pragma once

#include "core/wave/wave_painter.h"

namespace wg {

/// Draws off screen, in the OpenGL context that is current for as long as it lives.
std::unique_ptr<WavePainter> makeGlPainter(Device& device, WavePainter::Path wanted);

} // namespace wg
