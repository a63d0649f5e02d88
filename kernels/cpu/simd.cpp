#include "kernels/cpu/simd.h"

#include <hwy/targets.h>
#include <omp.h>

#include <string_view>

namespace wg::cpu {

const char* instructionSet() {
    const char* name = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
    return std::string_view(name).starts_with("AVX3") ? "AVX-512" : name;
}

int threadCount() {
    return omp_get_max_threads();
}

} // namespace wg::cpu
