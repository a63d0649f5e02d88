// Plummer's sphere, drawn from its exact distribution function, with mass 1 and energy -1/4.

#include "core/scenes/sampling.h"
#include "core/scenes/scenes.h"

#include <cmath>
#include <numbers>

namespace wg {

Scene makePlummerSphere(std::uint64_t bodies, std::uint64_t seed) {
    constexpr double core = 3 * std::numbers::pi / 16;
    // The last thousandth of the mass would lie beyond 38 core radii.
    constexpr double massKept = 0.999;
    Dice dice(seed);
    Scene scene{.system = {.softening = 0.03, .timeStep = 1.0 / 128}, .radius = 2};
    for (std::uint64_t index = 0; index < bodies; ++index) {
        const double radius = core / std::sqrt(std::pow(massKept * dice.uniform(), -2.0 / 3) - 1);
        const double escapeSpeed = std::sqrt(2 / std::hypot(radius, core));
        // The share q of the escape speed has density q² (1 - q²)^3.5, which stays below 0.1.
        double q = dice.uniform();
        while (0.1 * dice.uniform() > q * q * std::pow(1 - (q * q), 3.5))
            q = dice.uniform();
        scene.system.bodies.push_back(
            {dice.onSphere(radius), dice.onSphere(q * escapeSpeed), 1 / static_cast<double>(bodies)});
        scene.populations.push_back(index % 16 == 0  ? Population::YoungStar
                                    : index % 3 == 0 ? Population::DiscStar
                                                     : Population::OldStar);
    }
    recentre(scene.system.bodies);
    return scene;
}

} // namespace wg
