#pragma once

#include "core/engine/device.h"
#include "core/model/catalogue.h"

namespace wg {

/// Predicts how long a size will take on a device, from brief runs at smaller ones.
class Pilot {
public:
    Pilot(Device& device, const Benchmark& benchmark, const Variant& variant)
        : m_device(device), m_benchmark(benchmark), m_variant(variant) {}

    /// Seconds for one run. It climbs the benchmark's sizes only as far as it must to tell the answer from `limit`;
    /// an answer below the limit may be far too high.
    double predict(std::uint64_t size, double limit);
    void learn(std::uint64_t size, double seconds);

private:
    double work(std::uint64_t size) const { return m_benchmark.work(m_variant.recipe, size); }

    Device& m_device;
    const Benchmark& m_benchmark;
    const Variant& m_variant;
    std::uint64_t m_size = 0;
    double m_seconds = 0;
    bool m_settled = false; ///< A larger pilot would say the same.
};

/// Throws Unsupported if a run that is expected to take `seconds` would pass the limit.
void checkDuration(double seconds, double limit);

} // namespace wg
