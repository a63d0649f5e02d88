#pragma once

#include "core/model/catalogue.h"
#include "core/model/run.h"

namespace wg {

/// Work of which one run would take longer is refused.
constexpr double longestRunSeconds = 120;

/// One variant at a list of sizes.
struct Series {
    enum class Sizing {
        Sweep,    ///< Upwards, until a run would take longer than `seconds`.
        Chosen,   ///< By the user. One that would take longer than `seconds` is reported as unsupported.
        Headline, ///< Only the largest that fits and takes at most `seconds`.
    };

    const Benchmark* benchmark;
    const Variant* variant;
    Sizing sizing;
    std::vector<Size> sizes;
    double seconds;
    bool perWatt = false;
    /// Where the device does not support the variant, the first of these that it does is measured instead.
    std::vector<const Variant*> standIns;

    std::uint64_t points() const { return sizing == Sizing::Headline ? 1 : sizes.size(); }
    bool operator==(const Series&) const = default;
};

/// What a request measures on each device. Throws UsageError.
std::vector<Series> plan(const Request& request);

/// The devices that `ids` name, or the best one. Throws UsageError.
std::vector<DeviceInfo> chooseDevices(const std::vector<std::string>& ids, const Run& discovered);

} // namespace wg
