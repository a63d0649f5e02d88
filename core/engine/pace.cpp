#include "core/engine/pace.h"

#include "core/engine/pilot.h"
#include "core/engine/plan.h"
#include "core/engine/simulation.h"

namespace wg {
namespace {

Pilot stepPilot(Device& device) {
    const Benchmark& nbody = *findBenchmark("nbody");
    const Variant& pairwise = *nbody.findVariant("pairwise-mixed");
    return {device, nbody, device.admits(pairwise.recipe) ? pairwise : *nbody.findVariant("classic")};
}

} // namespace

std::uint64_t bodiesForSmoothMotion(Device& device) {
    constexpr double stepSeconds = 0.011;
    Pilot pilot = stepPilot(device);
    std::uint64_t bodies = 1024;
    for (std::uint64_t power = bodies;; power *= 2) {
        for (const std::uint64_t next : {power * 5 / 4, power * 3 / 2, power * 2}) {
            const double seconds = pilot.predict(next, stepSeconds);
            // With no timing at all, even the smallest pilot was refused, and the simulation will say why.
            if (seconds > stepSeconds || seconds == 0)
                return bodies;
            bodies = next;
        }
    }
}

void checkBodyCount(Device& device, std::uint64_t bodies) {
    Simulation::checkFits(device, bodies);
    checkDuration(stepPilot(device).predict(bodies, longestRunSeconds), longestRunSeconds);
}

} // namespace wg
