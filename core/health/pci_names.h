#pragma once

#include <optional>
#include <string>

namespace wg {

/// From the system's list. It is read here, since conda-forge has no libpci.
std::optional<std::string> pciName(unsigned vendor, unsigned device);

} // namespace wg
