// A spiral galaxy: an exponential disc inside a bulge and a dark halo, both Hernquist spheres. Lengths are in disc
// scale lengths. Velocities come from the Jeans equations, so the parts start near equilibrium; the disc is cool enough
// to keep raising spiral arms of its own after the two that it starts with have wound up.

#include "core/scenes/sampling.h"
#include "core/scenes/scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wg {
namespace {

using std::numbers::pi;

constexpr double discMass = 1;
constexpr double discEdge = 6;
constexpr double discHeight = 0.08;
constexpr double toomreQ = 1.15;
constexpr double softening = 0.07;

struct Sphere {
    double mass; ///< Inside the edge.
    double scale;
    double edge;

    double share(double r) const { return std::pow(r / (r + scale), 2); }
    double massWithin(double r) const { return mass * share(std::min(r, edge)) / share(edge); }
    double density(double r) const { return r < edge ? 1 / (r * std::pow(r + scale, 3)) : 0; }
    double drawRadius(Dice& dice) const {
        const double root = std::sqrt(dice.uniform() * share(edge));
        return scale * root / (1 - root);
    }
};

constexpr Sphere bulge{0.4, 0.3, 4};
constexpr Sphere halo{7, 6, 18};

/// A function of radius, tabulated on a logarithmic grid.
class Profile {
public:
    static constexpr int points = 400;
    static double radiusAt(double index) { return innermost * std::exp(index * step); }

    explicit Profile(const auto& function) {
        for (int index = 0; index < points; ++index)
            m_values.at(index) = function(radiusAt(index));
    }

    double operator()(double r) const {
        const double at = std::clamp(std::log(r / innermost) / step, 0.0, points - 1.001);
        const auto below = static_cast<std::size_t>(at);
        return std::lerp(m_values.at(below), m_values.at(below + 1), at - std::floor(at));
    }

private:
    static constexpr double innermost = 1e-3;
    static constexpr double step = 0.025;
    std::array<double, points> m_values{};
};

double softenedPull(double mass, double r) {
    return mass * r / std::pow((r * r) + (softening * softening), 1.5);
}

/// With the disc's mass taken as a sphere.
double inwardPull(double r) {
    return softenedPull(bulge.massWithin(r) + halo.massWithin(r) + (discMass * (1 - ((1 + r) * std::exp(-r)))), r);
}

double outwardIntegral(double from, const auto& function) {
    constexpr double ratio = 1.03;
    double sum = 0;
    double r = from;
    while (r < halo.edge) {
        sum += function(r * std::sqrt(ratio)) * r * (ratio - 1);
        r *= ratio;
    }
    return sum;
}

/// In the plane, with Freeman's formula for the disc. Thickness and softening weaken the disc's pull near the centre.
double circularSpeedSquared(double r) {
    const double y = r / 2;
    const double thin =
        2 * discMass * y * y *
        ((std::cyl_bessel_i(0, y) * std::cyl_bessel_k(0, y)) - (std::cyl_bessel_i(1, y) * std::cyl_bessel_k(1, y)));
    return (thin * r / (r + softening + (discHeight / 2))) +
           (r * softenedPull(bulge.massWithin(r) + halo.massWithin(r), r));
}

void addSphere(Scene& scene, const Sphere& sphere, std::uint64_t count, Population population, Dice& dice) {
    const Profile dispersion([&](double r) {
        const double pressure = outwardIntegral(r, [&](double s) { return sphere.density(s) * inwardPull(s); });
        return pressure > 0 ? std::sqrt(pressure / sphere.density(r)) : 0;
    });
    for (std::uint64_t index = 0; index < count; ++index) {
        const double r = sphere.drawRadius(dice);
        const double sigma = dispersion(r);
        scene.system.bodies.push_back({dice.onSphere(r),
                                       {sigma * dice.normal(), sigma * dice.normal(), sigma * dice.normal()},
                                       sphere.mass / static_cast<double>(count)});
        scene.populations.push_back(population);
    }
}

/// The angle of a star that crowds towards two trailing arms, as strongly as `contrast` says.
double drawAngle(double r, double contrast, Dice& dice) {
    constexpr double winding = 2.9;
    for (;;) {
        const double angle = 2 * pi * dice.uniform();
        const double offArm = std::cos(2 * (angle + (winding * std::log(r + 0.4)))) - 1;
        if (dice.uniform() < std::exp(contrast * offArm * r * r / ((r * r) + 0.5)))
            return angle;
    }
}

void addDisc(Scene& scene, std::uint64_t count, Dice& dice) {
    const Profile speedSquared(circularSpeedSquared);
    const Profile epicycleSquared([&](double r) {
        const double slope = (circularSpeedSquared(r * 1.01) - circularSpeedSquared(r / 1.01)) / (2 * std::log(1.01));
        return (slope + (2 * circularSpeedSquared(r))) / (r * r);
    });
    for (std::uint64_t index = 0; index < count; ++index) {
        const Population population = index % 64 == 1  ? Population::Nebula
                                      : index % 4 == 3 ? Population::YoungStar
                                                       : Population::DiscStar;
        // Young stars and the gas that they light keep to the arms and to the outer disc, on nearly circular orbits.
        const bool young = population != Population::DiscStar;
        double r = discEdge;
        while (r >= discEdge || (young && dice.uniform() > r * r / 2))
            r = -std::log(dice.uniform() * dice.uniform());
        const double warmth = young ? 0.4 : 1;
        const double surface = discMass * std::exp(-r) / (2 * pi);
        const double radial = warmth * toomreQ * 3.36 * surface / std::sqrt(epicycleSquared(r));
        const double ratio = epicycleSquared(r) * r * r / (4 * speedSquared(r));
        const double mean = std::sqrt(std::max(0.0, speedSquared(r) + (radial * radial * (1 - ratio - (2 * r)))));
        const double outward = radial * dice.normal();
        const double along = mean + (radial * std::sqrt(ratio) * dice.normal());
        const double angle = drawAngle(r, young ? 3 : 0.45, dice);
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        scene.system.bodies.push_back(
            {{r * cosine, r * sine, warmth * discHeight * std::atanh((2 * dice.uniform()) - 1)},
             {(outward * cosine) - (along * sine), (outward * sine) + (along * cosine),
              warmth * std::sqrt(pi * surface * discHeight) * dice.normal()},
             discMass / static_cast<double>(count)});
        scene.populations.push_back(population);
    }
}

} // namespace

Scene makeGalaxy(std::uint64_t bodies, std::uint64_t seed) {
    Dice dice(seed);
    Scene scene{.system = {.softening = softening, .timeStep = 1.0 / 64}, .radius = 5};
    const std::uint64_t inHalo = bodies * 3 / 10;
    const std::uint64_t inBulge = bodies / 10;
    addDisc(scene, bodies - inHalo - inBulge, dice);
    addSphere(scene, bulge, inBulge, Population::OldStar, dice);
    addSphere(scene, halo, inHalo, Population::DarkMatter, dice);
    recentre(scene.system.bodies);
    return scene;
}

} // namespace wg
