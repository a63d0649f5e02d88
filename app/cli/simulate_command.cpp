#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/engine/pace.h"
#include "core/engine/plan.h"
#include "core/engine/simulation.h"
#include "core/engine/stopwatch.h"
#include "core/model/i18n.h"
#include "core/scenes/scenes.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace wg::cli {
namespace {

/// Returns the seconds that the steps took. They go in batches, between which the bar moves.
double advance(Simulation& simulation, std::uint64_t steps) {
    const Stopwatch watch;
    for (std::uint64_t done = 0, batch = 1; done < steps;) {
        showProgress(static_cast<double>(done) / static_cast<double>(steps),
                     i18n("step {} of {}", formatCount(done), formatCount(steps)));
        simulation.advance(batch);
        done += batch;
        const auto perTenth = static_cast<std::uint64_t>(0.1 * static_cast<double>(done) / watch.seconds());
        batch = std::min(steps - done, perTenth + 1);
    }
    return watch.seconds();
}

} // namespace

Exit simulate(const SimulateOptions& options, Output output) {
    const SceneKind& kind = options.scene.empty() ? sceneKinds().front() : findScene(options.scene);
    const Run machine = discover(options.device);
    const DeviceInfo info = chooseDevices(options.device, machine).front();
    std::ranges::for_each(machine.notices, printNotice);
    const InterruptGuard guard(clearProgress);

    const std::unique_ptr<Device> device = openDevice(info);
    const std::uint64_t bodies = options.bodies ? *options.bodies : bodiesForSmoothMotion(*device);
    checkBodyCount(*device, bodies);
    const System system = kind.make(bodies, 1).system;
    double mass = 0;
    for (const Body& body : system.bodies)
        mass += body.mass;

    Simulation simulation(*device, system);
    const double before = simulation.energy();
    const double secondsPerStep = advance(simulation, options.steps) / static_cast<double>(options.steps);
    const double after = simulation.energy();
    if (!std::isfinite(after)) {
        printError(i18n("The device gave a wrong answer: the energy is no longer a number."));
        return Exit::Wrong;
    }
    const double drift = after == before ? 0 : std::abs((after - before) / before);

    if (output == Output::Json) {
        const nlohmann::ordered_json document{{"device", info.id},
                                              {"scene", kind.key},
                                              {"method", "direct"},
                                              {"bodies", bodies},
                                              {"steps", options.steps},
                                              {"time_step", system.timeStep},
                                              {"softening", system.softening},
                                              {"total_mass", mass},
                                              {"energy_drift", drift},
                                              {"seconds_per_step", secondsPerStep}};
        print(document.dump(2) + "\n");
        return Exit::Fine;
    }
    const double rate = std::pow(static_cast<double>(bodies), 2) / secondsPerStep;
    print(fmt::format("{}  {}\n", info.id, info.name) +
          describe({{kind.title, i18n("Bodies"), formatCount(bodies)},
                    {kind.title, i18n("Steps"), formatCount(options.steps)},
                    {kind.title, i18n("Total mass"), fmt::format("{:.6g}", mass)},
                    {kind.title, i18n("Energy drift"), fmt::format("{:.1e}", drift)},
                    {kind.title, i18n("Time for a step"), formatValue(secondsPerStep, Unit::Seconds)},
                    {kind.title, i18n("Speed"), formatValue(rate, Unit::InteractionsPerSecond)}}));
    return Exit::Fine;
}

} // namespace wg::cli
