#pragma once

#include "core/backends/opencl/opencl_context.h"

#include <memory>

namespace wg::opencl {

std::unique_ptr<Buffer> makeBuffer(std::uint64_t bytes, Place place, const Context& context);

} // namespace wg::opencl
