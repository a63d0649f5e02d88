#include "core/model/units.h"

#include "core/model/i18n.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace wg {

const char* symbol(Unit unit) {
    static constexpr std::array symbols{"B/s", "FLOP/s", "OP/s", "interactions/s", "s"};
    return symbols.at(static_cast<std::size_t>(unit));
}

Scale scaleFor(double value, Unit unit) {
    switch (unit) {
    case Unit::BytesPerSecond:
        return {1e9, "GB/s"};
    case Unit::InteractionsPerSecond:
        return {1e9, i18n("G interactions/s")};
    case Unit::FlopsPerSecond:
    case Unit::OpsPerSecond:
        return value >= 1e12 ? Scale{1e12, std::string("T") + symbol(unit)}
                             : Scale{1e9, std::string("G") + symbol(unit)};
    case Unit::Seconds:
        break;
    }
    if (value < 1e-6)
        return {1e-9, "ns"};
    if (value < 1e-3)
        return {1e-6, "µs"};
    return value < 1 ? Scale{1e-3, "ms"} : Scale{1, "s"};
}

std::string formatCount(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, 1, ',');
    return digits;
}

std::string formatNumber(double value) {
    if (!(value > 0 && value < 1e18))
        return fmt::format("{:.3g}", value);
    if (value >= 99.95)
        return formatCount(static_cast<std::uint64_t>(std::llround(value)));
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(value * 1.0005)));
    return fmt::format("{:.{}f}", value, std::min(decimals, 9));
}

std::string formatValue(double value, Unit unit) {
    const Scale scale = scaleFor(value, unit);
    return formatNumber(value / scale.factor) + " " + scale.suffix;
}

std::string formatPerWatt(double value, double watts, Unit unit) {
    return i18n("{} per W", formatValue(value / watts, unit));
}

std::string formatBytes(double bytes) {
    static constexpr std::array suffixes{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t step = 0;
    for (; bytes >= 1024 && step + 1 < suffixes.size(); ++step)
        bytes /= 1024;
    return fmt::format("{:.{}g} {}", bytes, bytes >= 999.5 ? 4 : 3, suffixes.at(step));
}

std::string formatPercent(double fraction) {
    return fmt::format("{:.{}f}%", fraction * 100, fraction < 0.0995 ? 1 : 0);
}

std::string formatDuration(double seconds) {
    const long minutes = std::lround(seconds / 60);
    if (seconds < 100)
        return fmt::format("{:.0f} s", seconds);
    if (minutes < 60)
        return fmt::format("{} min", minutes);
    return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                             : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string formatClock(double hertz) {
    return formatCount(static_cast<std::uint64_t>(std::llround(hertz / 1e6))) + " MHz";
}

} // namespace wg
