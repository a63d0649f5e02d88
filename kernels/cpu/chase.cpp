// One thread, in which each load gives the address of the next. Latency is the only limit.

#include "kernels/cpu/chase.h"

namespace wg::cpu {

void chaseLinks(const std::uint32_t* nodes, std::uint64_t& position) {
    for (std::uint32_t step = 0; step < chase::steps; ++step)
        position = nodes[position * chase::nodeWords];
}

} // namespace wg::cpu
