#include "ui/models/workbench.h"

#include "core/model/catalogue.h"
#include "core/model/overloaded.h"
#include "ui/text.h"

#include <algorithm>

namespace wg::ui {

namespace {

QStringList argumentsFor(const JobKey& key, const Request& request) {
    if (key.name == Workbench::doctorName)
        return {Workbench::doctorName, "--events"};
    QStringList arguments{"run", qt(request.benchmarks.empty() ? key.name : request.benchmarks.front()), "--device",
                          qt(key.device), "--events"};
    const auto add = [&](const char* option, const std::vector<std::string>& values) {
        for (const std::string& value : values)
            if (!value.empty())
                arguments << option + qt(value);
    };
    add("--variant=", request.variants);
    add("--size=", request.sizes);
    add("--data=", {request.data});
    add("--weights=", {request.weights});
    if (request.seconds)
        arguments << "--seconds=" + QString::number(*request.seconds);
    return arguments;
}

} // namespace

void Job::take(const Event& event) {
    record(event, run);
    std::visit(Overloaded{[this](const Progress& next) { progress = next; },
                          [this](const Specimens& shown) { specimens = shown; },
                          [this](const BlockTrace& trace) { traces.push_back(trace); }, [](const auto&) {}},
               event);
}

Workbench::Workbench(const WorkerCommand& command, QObject* parent)
    : QObject(parent), m_discoverer(command), m_measurer(command), m_monitor(command) {
    connect(&m_discoverer, &Worker::received, this, [this](const Event& event) {
        record(event, m_discovery.run);
        if (std::holds_alternative<Finished>(event) && processor()) {
            m_discovery.state = Job::State::Done;
            chooseDevice(devices().front().id);
        }
    });
    connect(&m_discoverer, &Worker::ended, this, [this](const QString& failure) {
        if (m_discovery.state == Job::State::Done)
            return;
        m_discovery = {.state = Job::State::Failed, .failure = failure};
        Q_EMIT deviceChanged();
    });
    connect(&m_measurer, &Worker::received, this, &Workbench::take);
    connect(&m_measurer, &Worker::ended, this, &Workbench::end);
    connect(&m_monitor, &Worker::received, this, [this](const Event& event) {
        if (const auto* readings = std::get_if<Readings>(&event))
            Q_EMIT sensorsRead(*readings);
    });
    // Stale figures must not pass for live ones.
    connect(&m_monitor, &Worker::ended, this, [this] { Q_EMIT sensorsRead({}); });
}

void Workbench::discover() {
    m_discovery = {.state = Job::State::Running};
    Q_EMIT deviceChanged();
    m_discoverer.start({"devices", "--events"});
}

const DeviceInfo* Workbench::device() const {
    return m_discovery.run.findDevice(m_chosen);
}

void Workbench::chooseDevice(const std::string& id) {
    m_chosen = id;
    if (const DeviceInfo* chosen = device())
        m_monitor.start({"sensors", qt(chosen->key)});
    Q_EMIT deviceChanged();
    Q_EMIT jobsChanged();
}

const Job& Workbench::job(const JobKey& key) const {
    static const Job empty;
    const auto found = m_jobs.find(key);
    return found == m_jobs.end() ? empty : found->second;
}

JobKey Workbench::keyFor(const std::string& name) const {
    return {m_chosen, name};
}

std::optional<JobKey> Workbench::active() const {
    return m_queue.empty() ? std::nullopt : std::optional(m_queue.front().first);
}

void Workbench::start(const std::vector<JobKey>& keys, const Request& settings) {
    stop();
    for (const JobKey& key : keys) {
        // Figures from an earlier start must not be set beside the new ones.
        m_jobs.erase(key);
        m_queue.emplace_back(key, settings);
    }
    startNext();
}

void Workbench::append(const JobKey& key) {
    if (std::ranges::any_of(m_queue, [&](const auto& queued) { return queued.first == key; }))
        return;
    m_jobs[key] = {};
    m_queue.emplace_back(key, Request());
    if (m_queue.size() == 1)
        startNext();
    else
        Q_EMIT jobsChanged();
}

void Workbench::stop() {
    m_measurer.stop();
    m_measuring = false;
    if (!m_queue.empty())
        m_jobs[m_queue.front().first].state = Job::State::Stopped;
    m_queue.clear();
    Q_EMIT jobsChanged();
}

void Workbench::setDeviceHeld(bool held) {
    m_deviceHeld = held;
    if (!m_measuring && !m_queue.empty())
        startNext();
}

void Workbench::startNext() {
    if (!m_queue.empty()) {
        const auto [key, settings] = m_queue.front();
        m_jobs[key] = {.state = Job::State::Running, .run = {.settings = settings}};
        m_measuring = !m_deviceHeld;
        if (m_measuring)
            m_measurer.start(argumentsFor(key, settings));
    }
    Q_EMIT jobsChanged();
}

void Workbench::take(const Event& event) {
    m_jobs[m_queue.front().first].take(event);
    Q_EMIT jobsChanged();
}

void Workbench::end(const QString& failure) {
    Job& job = m_jobs[m_queue.front().first];
    job.state = failure.isEmpty() ? Job::State::Done : Job::State::Failed;
    job.failure = failure;
    const Point inFlight = job.progress.value_or(Progress{}).point;
    if (!failure.isEmpty() && job.progress && (job.run.results.empty() || job.run.results.back().point != inFlight))
        job.run.results.push_back(
            {.point = inFlight, .status = Status::Failed, .unit = unitOf(inFlight), .reason = failure.toStdString()});
    m_measuring = false;
    m_queue.pop_front();
    startNext();
}

} // namespace wg::ui
