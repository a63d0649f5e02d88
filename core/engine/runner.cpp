#include "core/engine/runner.h"

#include "core/engine/block_trace.h"
#include "core/engine/endurance.h"
#include "core/engine/layer_sweep.h"
#include "core/engine/measure.h"
#include "core/engine/pilot.h"
#include "core/engine/stopwatch.h"
#include "core/health/ranges.h"
#include "core/health/reviews.h"
#include "core/health/verdict.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"

#include <algorithm>
#include <deque>
#include <future>
#include <thread>
#include <utility>

namespace wg {
namespace {

using Sizing = Series::Sizing;

constexpr double recoverySeconds = 1.5;

double enduranceSeconds(const Plan& plan) {
    return (plan.memory ? plan.memory->seconds : 0) + (plan.stress ? plan.stress->seconds : 0);
}

std::uint64_t pointsOf(const Plan& plan, std::size_t devices) {
    std::uint64_t points = 0;
    for (const Series& series : plan.series)
        points += series.points(devices);
    for (const std::optional<Endurance>& endurance : {plan.memory, plan.stress})
        points += endurance ? endurance->variants.size() : 0;
    return points;
}

/// The measurements of one device.
class DeviceRun {
public:
    /// `all` are the run's devices. `stages` has one for each stage of the plan if they work at once, and otherwise
    /// none.
    DeviceRun(const DeviceInfo& info, const std::vector<DeviceInfo>& all, const Hardware& hardware, EventSink sink,
              std::deque<Lockstep>& stages)
        : m_info(info),
          m_all(all),
          m_hardware(hardware),
          m_sink(std::move(sink)),
          m_stages(stages),
          m_sensors(hardware.openSensors(info.key)) {}

    /// However it ends, nobody is left waiting for it.
    ~DeviceRun() {
        while (others())
            nextStage();
    }

    /// `secondsAfter` is what the devices still to come will take.
    void run(const Plan& plan, std::vector<Finding> findings, double secondsAfter) {
        m_together = plan.together;
        m_progress.total = pointsOf(plan, m_all.size());
        const unsigned programs = m_sensors->processes();
        m_othersAtStart = std::max(programs, m_sensors->busyShare().value_or(0) > 0.3 ? 1U : 0U);
        if (programs > 0)
            m_sink(Notice{i18n("Another program is using {}", m_info.name),
                          i18n("It shares the device with these measurements, so they may be low.")});
        const auto find = [&](std::optional<Finding> finding) {
            if (finding)
                m_sink(findings.emplace_back(std::move(*finding)));
        };
        const double stressSeconds = plan.stress ? plan.stress->seconds : 0;
        bool alive = true;
        for (const Series& series : plan.series) {
            if (plan.memory || plan.stress)
                m_progress.secondsLeft = secondsAfter + enduranceSeconds(plan);
            const std::uint64_t after = m_progress.total - m_progress.done - series.points(m_all.size());
            alive = alive && attempt(series, plan.lesson);
            m_progress.total = m_progress.done + after;
            nextStage();
        }
        m_partners.clear();
        find(reviewFigures(m_info, m_results));
        if (alive && plan.memory) {
            alive = endure(memoryTest(), *plan.memory, secondsAfter + stressSeconds, testMemory);
            find(reviewMemory(m_info, m_results));
        }
        nextStage();
        if (alive && plan.stress) {
            endure(stressTest(), *plan.stress, secondsAfter, stress);
            find(reviewStress(m_info, m_results, m_trace));
        }
        m_sink(judge(m_info, m_results, findings, plan.acceptance));
    }

private:
    Lockstep* others() const { return m_stage < m_stages.size() ? &m_stages[m_stage] : nullptr; }

    void nextStage() {
        if (Lockstep* stage = others())
            stage->leave();
        ++m_stage;
    }

    /// Calls `work` with the device open, and reports what it throws. False if the device is lost.
    bool guarded(const std::function<void()>& work) {
        try {
            if (!m_device) {
                m_device = m_hardware.openDevice(m_info);
                wake(*m_device);
            }
            work();
        } catch (const Unsupported& refusal) {
            report({.status = Status::Unsupported, .reason = refusal.what()});
        } catch (const DeviceError& error) {
            report({.status = Status::Failed, .reason = error.what()});
            return false;
        }
        return true;
    }

    bool attempt(Series series, const Lesson& lesson) {
        announce(series, series.sizing == Sizing::Headline ? series.sizes.back() : series.sizes.front(), 0);
        return guarded([&] {
            if (!admit(series))
                return;
            const SeriesLog log{[&](const Size& size) { announce(series, size, 0); },
                                [&](Result result) { report(std::move(result)); }, m_sink, others()};
            const Recipe& recipe = series.variant->recipe;
            if (const auto* train = std::get_if<TrainRecipe>(&recipe); train && train->wholeLesson)
                teach(*m_device, *m_sensors, lesson, log);
            else if (const auto* network = std::get_if<ConvRecipe>(&recipe))
                measureNetwork(series, *network, log);
            else if (std::holds_alternative<PeerRecipe>(recipe))
                measurePairs(series);
            else
                series.sizing == Sizing::Headline ? measureLargest(series) : measureEach(series);
        });
    }

    bool endure(const StabilityTest& test, const Endurance& endurance, double secondsAfter,
                void (*perform)(Device&, Sensors&, const Endurance&, const EnduranceLog&)) {
        const auto begin = [&](const std::string& variant, std::uint64_t size, double secondsLeft) {
            m_progress.point = {m_info.id, test.key, variant, size};
            m_progress.expectedSeconds = 0;
            m_progress.secondsLeft = secondsAfter + secondsLeft;
            m_sink(m_progress);
        };
        const EnduranceLog log{begin, [&](Result result) { report(std::move(result)); },
                               [&](const Moment& moment) { m_sink(m_trace.emplace_back(moment)); }};
        const std::uint64_t after = m_progress.total - m_progress.done - endurance.variants.size();
        begin(endurance.variants.front(), 0, endurance.seconds);
        const bool alive = guarded([&] {
            if (Lockstep* stage = others())
                stage->meet();
            perform(*m_device, *m_sensors, endurance, log);
        });
        m_progress.total = m_progress.done + after;
        return alive;
    }

    /// Reports a variant that the device refuses, and puts a stand-in in its place if there is one.
    bool admit(Series& series) {
        try {
            m_device->admit(series.variant->recipe);
            return true;
        } catch (const Unsupported& refusal) {
            report({.status = Status::Unsupported, .reason = refusal.what()});
        }
        const auto standIn = std::ranges::find_if(
            series.standIns, [&](const Variant* variant) { return m_device->admits(variant->recipe); });
        if (standIn == series.standIns.end())
            return false;
        series.variant = *standIn;
        ++m_progress.total;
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
        for (std::size_t index = 0; index < series.sizes.size(); ++index) {
            const double expected = pilot.predict(series.sizes[index], limit);
            if (expected > limit && series.sizing == Sizing::Sweep)
                return;
            announce(series, series.sizes[index], std::min(expected, limit));
            try {
                checkDuration(expected, limit);
                measure(series, index, pilot);
            } catch (const Unsupported& refusal) {
                report({.status = Status::Unsupported, .reason = refusal.what()});
            }
        }
    }

    /// Null for the device itself. Throws Unsupported, since this device is not to blame.
    Device* partner(const DeviceInfo& other) {
        std::unique_ptr<Device>& opened = m_partners[other.id];
        try {
            if (!opened && other.id != m_info.id)
                opened = m_hardware.openDevice(other);
        } catch (const DeviceError& error) {
            throw Unsupported(i18n("The other card cannot be opened. {}", error.what()));
        }
        return opened.get();
    }

    void measurePairs(const Series& series) {
        for (const DeviceInfo& other : m_all) {
            for (const Size& size : other.api == m_info.api ? series.sizes : std::vector<Size>()) {
                announce(series, size, 0);
                Result result{.status = Status::Unsupported};
                try {
                    Trial trial(*m_device, series.variant->recipe, size, Workspace::defaultGuardBytes, partner(other));
                    result = measureTrial(trial, *m_sensors, {});
                } catch (const Unsupported& refusal) {
                    result.reason = refusal.what();
                }
                result.parameters["peer"] = other.id;
                report(result);
            }
        }
    }

    void measureNetwork(const Series& series, const ConvRecipe& recipe, const SeriesLog& log) {
        for (const Size& size : series.sizes) {
            recover();
            const bool chosen = series.sizing == Sizing::Chosen;
            measureLayers(*m_device, *m_sensors, recipe,
                          chosen ? size.value : batchThatFits(*m_device, recipe, size.value), log);
        }
    }

    void measureLargest(const Series& series) {
        Pilot pilot(*m_device, *series.benchmark, *series.variant);
        const double limit = limitFor(series);
        // However slow the memory, its headline is never taken from the cache.
        const std::uint64_t beyondCache =
            series.benchmark->axis == Benchmark::Axis::WorkingSet ? 8 * m_info.cacheBytes.value_or(0) : 0;
        for (std::size_t index = series.sizes.size(); index-- > 0;) {
            const bool smallest = index == 0 || series.sizes[index - 1].value < beyondCache;
            const double expected = pilot.predict(series.sizes[index], limit);
            if (expected > limit && !smallest)
                continue;
            announce(series, series.sizes[index], expected);
            try {
                measure(series, index, pilot);
                return;
            } catch (const OutOfMemory&) {
                if (smallest)
                    throw;
            }
        }
    }

    void measure(const Series& series, std::size_t index, Pilot& pilot) {
        const Recipe& recipe = series.variant->recipe;
        const Size& size = series.sizes[index];
        const bool sweep = series.sizing == Sizing::Sweep;
        recover();
        const std::unique_ptr<Trial> trial =
            sweep ? std::make_unique<Trial>(*m_device, recipe, size) : wellPlacedTrial(*m_device, recipe, size);
        Result result = measureTrial(*trial, *m_sensors, {.capSeconds = sweep ? 0.1 : 0.3}, others());
        if (result.measurement) {
            const double seconds = secondsOf(recipe, size, result.measurement->value);
            pilot.learn(size, seconds);
            const double limit = limitFor(series);
            const bool last = index + 1 == series.sizes.size();
            if (series.perWatt && (!sweep || last || pilot.predict(series.sizes[index + 1], limit) > limit)) {
                result.measurement->sustained = sustain(*trial, seconds, *m_sensors);
                // The next point of a sweep is too small to feel it.
                m_needsRest = result.measurement->sustained && !sweep;
            }
            if (!sweep)
                rate(result, series.rated);
            if (const auto* add = std::get_if<AddRecipe>(&recipe); add && !sweep) {
                const double clock = result.sensors.clockHertz.value_or(m_info.limits.clockHertz.value_or(1e9));
                if (std::optional<BlockTrace> trace = traceBlocks(*m_device, *add, size, clock))
                    m_sink(*trace);
            }
        }
        report(result);
    }

    void rate(Result& result, bool evenIfUnknown) const {
        result.point = m_progress.point;
        result.unit = unitOf(result.point);
        if (const unsigned programs = std::max(m_othersAtStart + 1, m_sensors->processes()) - 1; programs > 0)
            result.sensors.otherProcesses = programs;
        if (Assessment assessment = assess(m_info, result); evenIfUnknown || assessment.least)
            result.assessment = std::move(assessment);
        if (m_together && result.assessment && result.assessment->cause == "unexplained")
            std::tie(result.assessment->cause, result.assessment->evidence) =
                std::pair("shared", i18n("The machine's other cards were measured at the same time."));
    }

    /// A power limit holds the clock down for a moment after heavy work, and the next point must not pay for that.
    /// A card that is throttled even at rest is waited for only once.
    void recover() {
        if (std::exchange(m_needsRest, false))
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
        for (const Stopwatch watch; m_recovers && m_sensors->glance().throttled();) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            m_recovers = watch.seconds() < recoverySeconds;
        }
    }

    void announce(const Series& series, const Size& size, double expectedSeconds) {
        m_progress.point = {m_info.id, series.benchmark->key, series.variant->key, size};
        m_progress.expectedSeconds = expectedSeconds;
        m_sink(m_progress);
    }

    /// For the point that was last announced.
    void report(Result result) {
        result.point = m_progress.point;
        result.unit = unitOf(result.point);
        ++m_progress.done;
        m_sink(m_results.emplace_back(std::move(result)));
    }

    const DeviceInfo& m_info;
    const std::vector<DeviceInfo>& m_all;
    const Hardware& m_hardware;
    EventSink m_sink;
    std::deque<Lockstep>& m_stages;
    std::size_t m_stage = 0;
    bool m_together = false;
    Progress m_progress;
    std::unique_ptr<Sensors> m_sensors;
    std::unique_ptr<Device> m_device;
    std::map<std::string, std::unique_ptr<Device>> m_partners;
    std::vector<Result> m_results;
    std::vector<Moment> m_trace;
    unsigned m_othersAtStart = 0;
    bool m_needsRest = false;
    bool m_recovers = true;
};

} // namespace

void execute(const Run& start, const Plan& plan, const Hardware& hardware, const EventSink& sink) {
    sink(start);
    const std::vector<DeviceInfo>& devices = start.devices;
    std::mutex mutex;
    std::vector<Progress> shares(devices.size(), {.total = pointsOf(plan, devices.size())});
    const auto sinkFor = [&](std::size_t device) -> EventSink {
        return [&, device](const Event& event) {
            const std::scoped_lock lock(mutex);
            const auto* own = std::get_if<Progress>(&event);
            shares[device].done += std::holds_alternative<Result>(event) ? 1 : 0;
            if (std::holds_alternative<Verdict>(event))
                shares[device].total = shares[device].done;
            if (!own)
                return sink(event);
            Progress all = shares[device] = *own;
            all.done = all.total = 0;
            for (const Progress& share : shares) {
                all.done += share.done;
                all.total += share.total;
            }
            sink(all);
        };
    };
    std::deque<Lockstep> stages;
    while (plan.together && devices.size() > 1 && stages.size() < plan.series.size() + 2)
        stages.emplace_back(devices.size());

    // All are made first, so that none is waited for that then cannot start.
    std::vector<std::unique_ptr<DeviceRun>> runs(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index)
        runs[index] = std::make_unique<DeviceRun>(devices[index], devices, hardware, sinkFor(index), stages);
    std::vector<std::future<void>> working(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const double secondsAfter =
            stages.empty() ? static_cast<double>(devices.size() - 1 - index) * enduranceSeconds(plan) : 0;
        working[index] =
            std::async(stages.empty() ? std::launch::deferred : std::launch::async, [&, index, secondsAfter] {
                const std::unique_ptr<DeviceRun> own = std::move(runs[index]);
                own->run(plan, start.findings, secondsAfter);
            });
    }
    for (std::future<void>& work : working)
        work.get();
    sink(Finished{});
}

} // namespace wg
