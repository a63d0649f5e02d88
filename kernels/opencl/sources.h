#pragma once

#include <string>

namespace wg::opencl {

enum class Source { Stream, Latency, Peak, Matmul, Nbody, Scan, Learn };

/// Work items in every work group.
constexpr unsigned group = 256;
/// Vectors that each work item of the read kernel loads.
constexpr unsigned readsPerItem = 4;

/// OpenCL C 1.2, with `Number` standing for the type that is named. Matmul also needs PATCH defined, and Nbody
/// POTENTIAL.
std::string textOf(Source source, const std::string& number);

} // namespace wg::opencl
