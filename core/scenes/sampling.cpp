#include "core/scenes/sampling.h"

#include <cmath>
#include <numbers>

namespace wg {

Vector Dice::onSphere(double radius) {
    const double z = (2 * uniform()) - 1;
    const double angle = 2 * std::numbers::pi * uniform();
    const double across = radius * std::sqrt(1 - (z * z));
    return {across * std::cos(angle), across * std::sin(angle), radius * z};
}

void recentre(std::vector<Body>& bodies) {
    Body total;
    for (const Body& body : bodies) {
        total.mass += body.mass;
        for (int axis = 0; axis < 3; ++axis) {
            total.position[axis] += body.mass * body.position[axis];
            total.velocity[axis] += body.mass * body.velocity[axis];
        }
    }
    for (Body& body : bodies) {
        for (int axis = 0; axis < 3; ++axis) {
            body.position[axis] -= total.position[axis] / total.mass;
            body.velocity[axis] -= total.velocity[axis] / total.mass;
        }
    }
}

} // namespace wg
