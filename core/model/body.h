#pragma once

#include <array>
#include <vector>

namespace wg {

using Vector = std::array<double, 3>;

/// In units where G is 1.
struct Body {
    Vector position{};
    Vector velocity{};
    double mass = 0;
};

/// Bodies, with a softening length and a time step that suit them.
struct System {
    std::vector<Body> bodies;
    double softening = 0;
    double timeStep = 0;
};

} // namespace wg
