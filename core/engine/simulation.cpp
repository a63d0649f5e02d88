#include "core/engine/simulation.h"

#include "core/engine/rows.h"

#include <algorithm>

namespace wg {
namespace {

double rowBytes(std::uint64_t bodies, Precision precision) {
    return 4 * static_cast<double>(bodies) * static_cast<double>(formatOf(precision).bytes);
}

/// The bodies' places `time` from now, were they to coast.
std::vector<Row> drifted(const std::vector<Body>& bodies, double time) {
    std::vector<Row> rows;
    rows.reserve(bodies.size());
    for (const auto& [x, v, mass] : bodies)
        rows.push_back({x[0] + (v[0] * time), x[1] + (v[1] * time), x[2] + (v[2] * time), mass});
    return rows;
}

GravityTask upload(const System& system, const SimulationOptions& options, Workspace& workspace) {
    const std::vector<Body>& bodies = system.bodies;
    const double bytes = rowBytes(bodies.size(), options.precision);
    const std::vector<Region> regions = workspace.allocate({{bytes}, {bytes}});
    writeRows(regions[0], options.precision, drifted(bodies, system.timeStep / 2));
    std::vector<Row> velocities;
    velocities.reserve(bodies.size());
    for (const Body& body : bodies)
        velocities.push_back({body.velocity[0], body.velocity[1], body.velocity[2]});
    writeRows(regions[1], options.precision, velocities);

    const bool equal = std::ranges::all_of(bodies, [&](const Body& body) { return body.mass == bodies[0].mass; });
    GravityRecipe recipe{options.kernel.value_or(GravityRecipe::Pairwise), options.precision, equal};
    if (!options.kernel && !workspace.device().admits(recipe))
        recipe.kernel = GravityRecipe::Classic;
    workspace.device().admit(recipe);
    return {.recipe = recipe,
            .bodies = {options.precision, bodies.size(), system.softening, regions[0],
                       options.launchSeconds.value_or(workspace.device().launchSeconds())},
            .timeStep = system.timeStep,
            .velocities = regions[1]};
}

} // namespace

Simulation::Simulation(Device& device, const System& system, const SimulationOptions& options)
    : m_workspace(device), m_task(upload(system, options, m_workspace)), m_step(device.prepare(m_task)) {}

void Simulation::checkFits(Device& device, std::uint64_t bodies, Precision precision) {
    // Positions, velocities, accelerations and the copy for energy(); on the host, the scene and that of bodies().
    Workspace(device).checkFits({{4.5 * rowBytes(bodies, precision)}},
                                static_cast<double>(bodies) * ((2 * sizeof(Body)) + (3 * sizeof(Row))));
}

void Simulation::advance(std::uint64_t steps) {
    for (std::uint64_t step = 0; step < steps; ++step)
        m_step.launch();
    m_workspace.device().finish();
}

std::vector<Body> Simulation::bodies() const {
    const std::vector<Row> positions = readRows(m_task.bodies.positions, m_task.recipe.precision);
    const std::vector<Row> velocities = readRows(m_task.velocities, m_task.recipe.precision);
    std::vector<Body> bodies(positions.size());
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        bodies[index].mass = positions[index][3];
        for (int axis = 0; axis < 3; ++axis) {
            bodies[index].velocity[axis] = velocities[index][axis];
            bodies[index].position[axis] = positions[index][axis] - (velocities[index][axis] * m_task.timeStep / 2);
        }
    }
    return bodies;
}

double Simulation::energy() const {
    const std::vector<Body> now = bodies();
    Workspace scratch(m_workspace.device());
    const std::vector<Region> regions = scratch.allocate(
        {{static_cast<double>(positions().bytes)}, {static_cast<double>(now.size() * sizeof(double))}});
    PotentialTask task{m_task.bodies, regions[1]};
    task.bodies.positions = regions[0];
    writeRows(regions[0], task.bodies.precision, drifted(now, 0));
    task.potentials.fill({});
    const Workload workload = scratch.device().prepare(task);
    workload.launch();

    const std::vector<double> potentials = task.potentials.read<double>(0, now.size());
    double energy = 0;
    for (std::size_t index = 0; index < now.size(); ++index) {
        const Vector& v = now[index].velocity;
        energy += now[index].mass * ((v[0] * v[0]) + (v[1] * v[1]) + (v[2] * v[2]) - potentials[index]) / 2;
    }
    return energy;
}

} // namespace wg
