#include "core/backends/cpu/cpu_device.h"

#include <cblas.h>
#include <fmt/format.h>

#include <cstdlib>

// Only a build of OpenBLAS for many processors has these.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] void gotoblas_dynamic_quit();
extern "C" [[gnu::weak]] void gotoblas_dynamic_init();
// NOLINTEND(readability-identifier-naming)

namespace wg {
namespace {

#ifdef __x86_64__
/// OpenBLAS gives a processor that is newer than itself the Pentium 4's kernels, which are several times slower.
/// This runs before any thread does, since it changes the environment.
[[gnu::constructor]] void chooseKernelsByInstructionSet() {
    __builtin_cpu_init();
    if (std::string_view(openblas_get_corename()) != "Prescott" || !gotoblas_dynamic_init || !gotoblas_dynamic_quit ||
        !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return;
    constexpr const char* choice = "OPENBLAS_CORETYPE";
    setenv(choice, __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell", 1);
    gotoblas_dynamic_quit();
    gotoblas_dynamic_init();
    // Slurm would pass it on to other machines.
    unsetenv(choice);
}
#endif

} // namespace

std::string blasVersion() {
    // The configuration starts "OpenBLAS 0.3.21 " and goes on with build options.
    const std::string_view configuration = openblas_get_config();
    return fmt::format("{} ({})", configuration.substr(0, configuration.find(' ', configuration.find(' ') + 1)),
                       openblas_get_corename());
}

} // namespace wg
