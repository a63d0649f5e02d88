#pragma once

#include "kernels/peak.h"

namespace wg::cpu {

void arithmeticPeak(const float* table, float* out, std::uint64_t lanes);
void arithmeticPeak(const double* table, double* out, std::uint64_t lanes);
void arithmeticPeak(const std::uint32_t* table, std::uint32_t* out, std::uint64_t lanes);

} // namespace wg::cpu
