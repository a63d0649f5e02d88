// Each thread takes one run of the array, the same every time, so that it stays in that thread's cache or on its
// NUMA node. Memory is the only limit.

#include "kernels/cpu/stream.h"

#include <omp.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/stream.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wg::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// out[i] = value(d, i), a vector at a time where one fits.
template <class T, class Value>
HWY_INLINE void fill(T* out, std::uint64_t at, std::uint64_t end, bool beyondCache, Value value) {
    const hn::ScalableTag<T> d;
    const hn::CappedTag<T, 1> one;
    const std::uint64_t lanes = hn::Lanes(d);
    if (beyondCache) {
        for (; at + lanes <= end; at += lanes)
            hn::Stream(value(d, at), d, out + at);
        hwy::FlushStream();
    }
    for (; at + lanes <= end; at += lanes)
        hn::Store(value(d, at), d, out + at);
    for (; at < end; ++at)
        hn::StoreU(value(one, at), one, out + at);
}

std::uint32_t sumRun(const std::uint32_t* in, std::uint64_t at, std::uint64_t end) {
    const hn::ScalableTag<std::uint32_t> d;
    const std::uint64_t lanes = hn::Lanes(d);
    auto even = hn::Zero(d);
    auto odd = hn::Zero(d);
    for (; at + (2 * lanes) <= end; at += 2 * lanes) {
        even = hn::Add(even, hn::Load(d, in + at));
        odd = hn::Add(odd, hn::Load(d, in + at + lanes));
    }
    // GCC's own reduction is signed, and this sum is meant to wrap.
    HWY_ALIGN std::array<std::uint32_t, hn::MaxLanes(d)> parts{};
    hn::Store(hn::Add(even, odd), d, parts.data());
    std::uint32_t total = std::reduce(parts.begin(), parts.end());
    for (; at < end; ++at)
        total += in[at];
    return total;
}

void writeRun(std::uint32_t* out, std::uint32_t multiplier, std::uint64_t begin, std::uint64_t end, bool beyondCache) {
    fill(out, begin, end, beyondCache, [=](auto d, std::uint64_t at) HWY_ATTR {
        const auto steps = hn::Mul(hn::Iota(d, 0), hn::Set(d, multiplier));
        return hn::Add(steps, hn::Set(d, static_cast<std::uint32_t>(at) * multiplier));
    });
}

void copyRun(std::uint32_t* out, const std::uint32_t* in, std::uint64_t begin, std::uint64_t end, bool beyondCache) {
    fill(out, begin, end, beyondCache, [=](auto d, std::uint64_t at) HWY_ATTR { return hn::LoadU(d, in + at); });
}

void triadRun(float* out, const float* a, const float* b, float scalar, std::uint64_t begin, std::uint64_t end,
              bool beyondCache) {
    fill(out, begin, end, beyondCache, [=](auto d, std::uint64_t at) HWY_ATTR {
        return hn::MulAdd(hn::Set(d, scalar), hn::LoadU(d, b + at), hn::LoadU(d, a + at));
    });
}

} // namespace wg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wg::cpu {
namespace {

HWY_EXPORT(sumRun);
HWY_EXPORT(writeRun);
HWY_EXPORT(copyRun);
HWY_EXPORT(triadRun);

void onEachThread(std::uint64_t count, const auto& run) {
    constexpr std::uint64_t alignment = 64;
#pragma omp parallel
    {
        const std::uint64_t share = ((count / omp_get_num_threads() / alignment) + 1) * alignment;
        const std::uint64_t begin = std::min(count, share * omp_get_thread_num());
        run(begin, std::min(count, begin + share));
    }
}

} // namespace

std::uint32_t sum(const std::uint32_t* in, Pass pass) {
    std::atomic<std::uint32_t> total = 0;
    onEachThread(pass.count, [&](auto begin, auto end) { total += HWY_DYNAMIC_DISPATCH(sumRun)(in, begin, end); });
    return total;
}

void write(std::uint32_t* out, std::uint32_t multiplier, Pass pass) {
    onEachThread(pass.count, [&](auto begin, auto end) {
        HWY_DYNAMIC_DISPATCH(writeRun)(out, multiplier, begin, end, pass.beyondCache);
    });
}

void copy(std::uint32_t* out, const std::uint32_t* in, Pass pass) {
    onEachThread(pass.count,
                 [&](auto begin, auto end) { HWY_DYNAMIC_DISPATCH(copyRun)(out, in, begin, end, pass.beyondCache); });
}

void triad(float* out, const float* a, const float* b, float scalar, Pass pass) {
    onEachThread(pass.count, [&](auto begin, auto end) {
        HWY_DYNAMIC_DISPATCH(triadRun)(out, a, b, scalar, begin, end, pass.beyondCache);
    });
}

void evict(const std::byte* bytes, std::uint64_t count) {
    onEachThread(count, [&](auto begin, auto end) {
        for (auto at = begin; at < end; at += 64)
            hwy::FlushCacheline(bytes + at);
        hwy::FlushStream();
    });
}

} // namespace wg::cpu
#endif
