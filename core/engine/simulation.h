#pragma once

#include "core/engine/workspace.h"
#include "core/model/body.h"

namespace wg {

struct SimulationOptions {
    /// By default, the fastest that the device has.
    std::optional<GravityRecipe::Kernel> kernel;
    Precision precision = Precision::Fp32;
    /// How long one launch may hold the device, if not the device's own limit.
    std::optional<double> launchSeconds;
};

/// Bodies moving under their own gravity on a device, by drift-kick-drift leapfrog.
/// The device holds positions half a step ahead of velocities, which joins the two drifts into one.
class Simulation {
public:
    Simulation(Device& device, const System& system, const SimulationOptions& options = {});

    /// Throws OutOfMemory if this many bodies cannot be simulated, before any are made.
    static void checkFits(Device& device, std::uint64_t bodies, Precision precision = Precision::Fp32);

    /// Returns when the steps are done.
    void advance(std::uint64_t steps = 1);
    /// With positions and velocities at the same instant.
    std::vector<Body> bodies() const;
    /// Kinetic plus softened potential energy.
    double energy() const;
    /// Rows of x, y, z and mass on the device, for drawing.
    const Region& positions() const { return m_task.bodies.positions; }

private:
    Workspace m_workspace;
    GravityTask m_task;
    Workload m_step;
};

} // namespace wg
