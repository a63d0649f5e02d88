#pragma once

#include "core/model/body.h"

#include <cstdint>
#include <random>

namespace wg {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_engine(seed) {}

    /// Above 0 and below 1.
    double uniform() { return (static_cast<double>(m_engine() >> 12) + 0.5) * 0x1p-52; }
    double normal() { return m_normal(m_engine); }
    Vector onSphere(double radius);

private:
    std::mt19937_64 m_engine;
    std::normal_distribution<double> m_normal;
};

/// Moves the centre of mass to the origin, and brings it to rest.
void recentre(std::vector<Body>& bodies);

} // namespace wg
