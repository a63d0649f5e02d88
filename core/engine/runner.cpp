#include "core/engine/runner.h"

#include "core/engine/pilot.h"
#include "core/engine/sampler.h"
#include "core/engine/trial.h"
#include "core/health/verdict.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"

#include <utility>

namespace wg {
namespace {

using Sizing = Series::Sizing;

// An idle GPU takes this long to reach its working clock.
constexpr double wakeSeconds = 0.1;

/// The measurements of one device.
class DeviceRun {
public:
    DeviceRun(const DeviceInfo& info, const Hardware& hardware, const EventSink& sink, Progress& progress)
        : m_info(info),
          m_hardware(hardware),
          m_sink(sink),
          m_progress(progress),
          m_sensors(hardware.openSensors(info.key)) {}

    void run(const std::vector<Series>& all) {
        if (m_sensors->processes() > 0)
            m_sink(Notice{i18n("Another program is using {}", m_info.name),
                          i18n("It shares the device with these measurements, so they may be low.")});
        bool alive = true;
        for (const Series& series : all) {
            const std::uint64_t planned = m_progress.done + series.points();
            alive = alive && attempt(series);
            m_progress.total -= planned - m_progress.done;
        }
        m_sink(judge(m_info, m_results));
    }

private:
    /// False if the device is lost.
    bool attempt(const Series& series) {
        try {
            announce(series, series.sizing == Sizing::Headline ? series.sizes.back() : series.sizes.front(), 0);
            if (!m_device)
                m_device = m_hardware.openDevice(m_info);
            m_device->admit(series.variant->recipe);
            series.sizing == Sizing::Headline ? measureLargest(series) : measureEach(series);
        } catch (const Unsupported& refusal) {
            report(series, {.status = Status::Unsupported, .reason = refusal.what()});
        } catch (const DeviceError& error) {
            report(series, {.status = Status::Failed, .reason = error.what()});
            return false;
        }
        return true;
    }

    /// A display's watchdog kills a long launch. Only n-body steps are sliced to stay clear of it.
    double limitFor(const Series& series) const {
        if (!m_info.watchdog || std::holds_alternative<GravityRecipe>(series.variant->recipe))
            return series.seconds;
        return std::min(series.seconds, series.sizing == Sizing::Chosen ? 0.5 : 0.1);
    }

    void measureEach(const Series& series) {
        Pilot pilot(*m_device, *series.benchmark, *series.variant);
        const double limit = limitFor(series);
        for (const std::uint64_t size : series.sizes) {
            const double expected = pilot.predict(size, limit);
            if (expected > limit && series.sizing == Sizing::Sweep)
                return;
            announce(series, size, std::min(expected, limit));
            try {
                checkDuration(expected, limit);
                measure(series, size, pilot);
            } catch (const Unsupported& refusal) {
                report(series, {.status = Status::Unsupported, .reason = refusal.what()});
            }
        }
    }

    void measureLargest(const Series& series) {
        Pilot pilot(*m_device, *series.benchmark, *series.variant);
        const double limit = limitFor(series);
        // However slow the memory, its headline is never taken from the cache.
        const std::uint64_t beyondCache =
            series.benchmark->axis == Benchmark::Axis::WorkingSet ? 8 * m_info.cacheBytes.value_or(0) : 0;
        for (std::size_t index = series.sizes.size(); index-- > 0;) {
            const bool smallest = index == 0 || series.sizes[index - 1] < beyondCache;
            const double expected = pilot.predict(series.sizes[index], limit);
            if (expected > limit && !smallest)
                continue;
            announce(series, series.sizes[index], expected);
            try {
                measure(series, series.sizes[index], pilot);
                return;
            } catch (const OutOfMemory&) {
                if (smallest)
                    throw;
            }
        }
    }

    void measure(const Series& series, std::uint64_t size, Pilot& pilot) {
        Trial trial(*m_device, series.variant->recipe, size);
        const Check check = trial.verify();
        if (!check.fault.empty()) {
            report(series, {.status = Status::Wrong, .reason = check.fault, .parameters = trial.parameters()});
            return;
        }
        Sampling sampling{.warmSeconds = std::exchange(m_cold, false) ? wakeSeconds : 0};
        if (series.sizing != Sizing::Sweep)
            sampling.capSeconds = 0.3;
        std::optional<std::uint64_t> throttled;
        const auto markThrottled = [&] {
            if (const std::optional<bool> slowed = m_sensors->throttled())
                throttled = throttled.value_or(0) + (*slowed ? 1 : 0);
        };
        const Statistics timing = sample([&](int repeats) { return trial.time(repeats); }, sampling, markThrottled);
        pilot.learn(size, timing.median);
        const double rate = series.benchmark->work(series.variant->recipe, size) / timing.median;
        report(series, {.status = Status::Ok,
                        .measurement = Measurement{rate, timing.spread, timing.samples, throttled, check.error},
                        .parameters = trial.parameters(),
                        .sensors = m_sensors->read()});
    }

    void announce(const Series& series, std::uint64_t size, double expectedSeconds) {
        m_progress.point = {m_info.id, series.benchmark->key, series.variant->key, size};
        m_progress.expectedSeconds = expectedSeconds;
        m_sink(m_progress);
    }

    void report(const Series& series, Result result) {
        result.point = m_progress.point;
        result.unit = series.benchmark->unit;
        ++m_progress.done;
        m_sink(m_results.emplace_back(std::move(result)));
    }

    const DeviceInfo& m_info;
    const Hardware& m_hardware;
    const EventSink& m_sink;
    Progress& m_progress;
    std::unique_ptr<Sensors> m_sensors;
    std::unique_ptr<Device> m_device;
    std::vector<Result> m_results;
    bool m_cold = true;
};

} // namespace

void execute(const Run& start, const std::vector<Series>& series, const Hardware& hardware, const EventSink& sink) {
    sink(start);
    Progress progress;
    for (const Series& each : series)
        progress.total += each.points() * start.devices.size();
    for (const DeviceInfo& info : start.devices)
        DeviceRun(info, hardware, sink, progress).run(series);
    sink(Finished{});
}

} // namespace wg
