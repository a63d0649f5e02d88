#pragma once

#include "ui/runs/worker.h"

#include <deque>

namespace wg::ui {

/// One device's quick check, stability test, or sweep of one benchmark.
struct JobKey {
    std::string device;
    std::string name;

    auto operator<=>(const JobKey&) const = default;
};

struct Job {
    enum class State { Empty, Running, Done, Stopped, Failed };

    State state = State::Empty;
    Run run;
    std::optional<Progress> progress; ///< The point in flight.
    QString failure;
    // What a run file does not keep.
    Specimens specimens;
    std::vector<BlockTrace> traces;

    void take(const Event& event);
};

/// What the window knows: the devices, which one is chosen, and what has been measured on each.
/// Jobs run one at a time, so that they never disturb each other.
class Workbench : public QObject {
    Q_OBJECT
public:
    /// The name of the job that runs the doctor.
    static constexpr const char* doctorName = "doctor";

    explicit Workbench(const WorkerCommand& command, QObject* parent = nullptr);

    void discover();
    /// Its run lists the devices.
    const Job& discovery() const { return m_discovery; }
    const std::vector<DeviceInfo>& devices() const { return m_discovery.run.devices; }
    /// Null until there are devices.
    const DeviceInfo* device() const;
    const DeviceInfo* processor() const { return m_discovery.run.findDevice(processorId); }
    void chooseDevice(const std::string& id);

    const Job& job(const JobKey& key) const;
    /// For the chosen device.
    JobKey keyFor(const std::string& name) const;
    /// The job that is running or about to.
    std::optional<JobKey> active() const;
    /// Stops any job first. Unless the settings name benchmarks, each job's name is its benchmark.
    void start(const std::vector<JobKey>& keys, const Request& settings = {});
    /// Runs it after the jobs that there are.
    void append(const JobKey& key);
    void stop();
    /// While the viewport holds a device, jobs wait.
    void setDeviceHeld(bool held);

Q_SIGNALS:
    void deviceChanged();
    void jobsChanged();
    void sensorsRead(const wg::Readings& readings);

private:
    void startNext();
    void take(const Event& event);
    void end(const QString& failure);

    Worker m_discoverer;
    Worker m_measurer;
    Worker m_monitor;
    Job m_discovery;
    std::string m_chosen;
    std::map<JobKey, Job> m_jobs;
    std::deque<std::pair<JobKey, Request>> m_queue; ///< The active job first.
    bool m_measuring = false;
    bool m_deviceHeld = false;
};

} // namespace wg::ui
