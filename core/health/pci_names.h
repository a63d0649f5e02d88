#pragma once

#include <optional>
#include <string>

namespace wg {

/// From the system's list. Nothing if that lacks it, or this build has no libpci.
std::optional<std::string> pciName(unsigned vendor, unsigned device);

} // namespace wg
