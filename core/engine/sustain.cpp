#include "core/engine/sustain.h"

#include "core/engine/stopwatch.h"

#include <thread>

namespace wg {
namespace {

constexpr double settlingSeconds = 0.25;
constexpr double measuringSeconds = 0.4;

/// The energy counter at the moment that it moved.
struct Tick {
    double seconds, joules;
};

} // namespace

std::optional<Sustained> sustain(const std::function<double()>& batch, Sensors& sensors) {
    if (!sensors.joules())
        return std::nullopt;
    for (const Stopwatch watch; watch.seconds() < settlingSeconds;)
        batch();

    // Read at any other moment, the counter is stale by up to a step. Asking takes milliseconds, and the device must
    // not idle meanwhile, so another thread asks.
    const Stopwatch watch;
    std::vector<Tick> ticks;
    double work = 0;
    double seconds = 0;
    {
        const std::jthread meter([&](const std::stop_token& stop) {
            for (std::optional<double> before = sensors.joules(); !stop.stop_requested();) {
                const std::optional<double> now = sensors.joules();
                if (now && before && *now > *before)
                    ticks.push_back({watch.seconds(), *now});
                before = now;
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        });
        while (seconds < measuringSeconds) {
            work += batch();
            seconds = watch.seconds();
        }
    }
    if (ticks.size() < 2)
        return std::nullopt;
    return Sustained{work / seconds,
                     (ticks.back().joules - ticks.front().joules) / (ticks.back().seconds - ticks.front().seconds)};
}

} // namespace wg
