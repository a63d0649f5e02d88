#pragma once

#include "core/model/size.h"
#include "core/model/units.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace wg {

struct PcieLink {
    std::uint64_t generation = 0;
    std::uint64_t lanes = 0;

    bool operator==(const PcieLink&) const = default;
};

/// "Gen 5 ×16"
std::string describe(const PcieLink& link);

/// What a device's sensors said at one moment. Any of them may be absent.
struct Readings {
    std::optional<double> clockHertz;
    std::optional<double> powerWatts;
    std::optional<double> temperatureCelsius;
    std::optional<std::uint64_t> memoryUsedBytes;
    std::optional<std::vector<std::string>> throttleReasons;
    std::optional<PcieLink> link;

    bool throttled() const { return throttleReasons && !throttleReasons->empty(); }
    bool operator==(const Readings&) const = default;
};

/// One place on one curve.
struct Point {
    std::string device;
    std::string benchmark;
    std::string variant;
    Size size;

    bool operator==(const Point&) const = default;
};

enum class Status { Ok, Unsupported, Wrong, Failed };

/// The status as files spell it: "ok".
const char* symbol(Status status);

/// For people: "✓ Verified", "✕ Wrong".
std::string statusText(Status status);

using Parameters = std::map<std::string, std::variant<std::uint64_t, std::string>>;

/// The same work kept up until the power has settled.
struct Sustained {
    double value = 0;
    double watts = 0;

    bool operator==(const Sustained&) const = default;
};

/// What exists only for a point whose answer was right.
struct Measurement {
    double value = 0;
    double spread = 0; ///< As a fraction of the value.
    std::uint64_t samples = 0;
    std::optional<std::uint64_t> throttledSamples;
    std::optional<double> error; ///< Relative, against the FP64 reference.
    std::optional<Sustained> sustained;

    bool operator==(const Measurement&) const = default;
};

struct Result {
    Point point;
    Status status = Status::Failed;
    Unit unit = Unit::Seconds;
    std::optional<Measurement> measurement; ///< Present exactly when the status is Ok.
    std::string reason;                     ///< Why it is not.
    Parameters parameters;
    Readings sensors;

    bool operator==(const Result&) const = default;
};

} // namespace wg
