// A lane of the benchmark is a lane of a vector. Eight chains cover two multiply-add units with a latency of four.

#include "kernels/cpu/peak.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/peak.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wg::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
void runPeriod(const T* table, T* out) {
    constexpr bool integer = std::is_integral_v<T>;
    constexpr std::size_t period = peak::period;
    const hn::ScalableTag<T> d;
    const auto factor = hn::Set(d, static_cast<T>(integer ? peak::integerFactor : peak::factor));
    for (std::size_t lane = 0; lane < period; lane += hn::Lanes(d)) {
        const auto addend = hn::Load(d, table + (peak::chains * period) + lane);
        hn::Vec<decltype(d)> x[peak::chains];
        for (int c = 0; c < peak::chains; ++c)
            x[c] = hn::Load(d, table + (c * period) + lane);
        for (int round = 0; round < peak::rounds; ++round) {
#pragma GCC unroll 8
            for (int c = 0; c < peak::chains; ++c) {
                if constexpr (integer)
                    x[c] = hn::Add(hn::Mul(x[c], factor), x[(c + 1) % peak::chains]);
                else
                    x[c] = hn::MulAdd(x[c], factor, addend);
            }
        }
        for (int c = 1; c < peak::chains; ++c)
            x[0] = hn::Add(x[0], x[c]);
        hn::Store(x[0], d, out + lane);
    }
}

constexpr auto& runFloats = runPeriod<float>;
constexpr auto& runDoubles = runPeriod<double>;
constexpr auto& runIntegers = runPeriod<std::uint32_t>;

} // namespace wg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wg::cpu {
namespace {

HWY_EXPORT(runFloats);
HWY_EXPORT(runDoubles);
HWY_EXPORT(runIntegers);

template <class T>
void forEachPeriod(const T* table, T* out, std::uint64_t lanes, const auto& run) {
#pragma omp parallel for schedule(dynamic)
    for (std::uint64_t first = 0; first < lanes; first += peak::period)
        run(table, out + first);
}

} // namespace

void arithmeticPeak(const float* table, float* out, std::uint64_t lanes) {
    forEachPeriod(table, out, lanes, HWY_DYNAMIC_DISPATCH(runFloats));
}

void arithmeticPeak(const double* table, double* out, std::uint64_t lanes) {
    forEachPeriod(table, out, lanes, HWY_DYNAMIC_DISPATCH(runDoubles));
}

void arithmeticPeak(const std::uint32_t* table, std::uint32_t* out, std::uint64_t lanes) {
    forEachPeriod(table, out, lanes, HWY_DYNAMIC_DISPATCH(runIntegers));
}

} // namespace wg::cpu
#endif
