#pragma once

#include "kernels/chase.h"

namespace wg::cpu {

/// Follows the links from node `position`, and leaves there the node that it reaches.
void chaseLinks(const std::uint32_t* nodes, std::uint64_t& position);

} // namespace wg::cpu
