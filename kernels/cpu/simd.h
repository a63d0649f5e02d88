#pragma once

namespace wg::cpu {

/// The instruction set that the kernels use on this processor, such as "AVX2".
const char* instructionSet();
int threadCount();

} // namespace wg::cpu
