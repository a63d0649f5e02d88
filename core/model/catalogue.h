#pragma once

#include "core/model/device_info.h"
#include "core/model/recipes.h"
#include "core/model/result.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wg {

/// What bounds a variant: one of the device's peaks, times `factor`.
struct Ceiling {
    std::string peak;
    std::string title;
    double factor = 1;
};

struct Variant {
    std::string key;
    std::string title;
    Recipe recipe;
    Ceiling ceiling;

    std::optional<double> peakOn(const DeviceInfo& device) const;
};

struct Benchmark {
    enum class Axis { WorkingSet, Bytes, Count };

    std::string key;
    std::string page; ///< Benchmarks with the same page are its tabs.
    std::string title;
    std::string summary;
    Unit unit;
    Axis axis;
    std::string axisTitle;
    std::vector<std::uint64_t> sizes;
    std::vector<Variant> variants;
    /// The bytes, operations or interactions of one run.
    double (*work)(const Recipe& recipe, std::uint64_t size);

    const Variant* findVariant(std::string_view variantKey) const;
    std::string formatSize(std::uint64_t size) const;
};

/// A figure of the quick check. It is taken at `size`, or at the largest size below that runs within `seconds`.
struct Headline {
    std::string title;
    const Benchmark* benchmark;
    const Variant* variant;
    std::uint64_t size;
    double seconds;
};

const std::vector<Benchmark>& catalogue();
const Benchmark* findBenchmark(std::string_view key);
const std::vector<Headline>& headlines();

/// Null if this version does not know it.
const Variant* variantOf(const Point& point);
std::optional<double> shareOfPeak(const Result& result, const DeviceInfo& device);
/// "Read, 512 MiB"
std::string describe(const Point& point);

} // namespace wg
