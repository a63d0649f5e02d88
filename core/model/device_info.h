#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wg {

/// One line of a device's description, ready to show.
struct Property {
    std::string group;
    std::string name;
    std::string value;

    bool operator==(const Property&) const = default;
};

struct DeviceInfo {
    std::string id;
    std::string key;
    std::string name;
    std::string api;
    std::string summary;
    std::optional<std::string> computeCapability;
    std::optional<std::uint64_t> computeUnits;
    std::optional<std::uint64_t> memoryBytes;
    std::optional<std::uint64_t> cacheBytes; ///< The last level.
    std::string cacheName;
    bool watchdog = false;
    /// Theoretical rates in base units, by the keys that the catalogue's ceilings use. Unknown ones are absent.
    std::map<std::string, double> peaks;
    std::vector<Property> properties;

    bool operator==(const DeviceInfo&) const = default;
};

/// A key that is the same for the same identity, and too short to give a UUID away.
std::string deviceKey(std::string_view identity);

/// The name without NVIDIA's brands or trademark signs: "H100 80GB HBM3".
std::string shortName(const DeviceInfo& device);

/// Properties as aligned plain text under their group headings.
std::string describe(const std::vector<Property>& properties);

} // namespace wg
