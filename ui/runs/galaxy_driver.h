#pragma once

#include "core/engine/simulation.h"
#include "core/scenes/scenes.h"

#include <QElapsedTimer>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace wg::ui {

using DeviceOpener = std::function<std::unique_ptr<Device>(const DeviceInfo&)>;

/// A scene in motion on a device.
struct World {
    Device* device;
    Simulation simulation;
    std::vector<Population> populations;
    double radius;
    /// How many bodies this device can move smoothly.
    std::uint64_t smoothBodies;
    double stepSeconds = 0;
};

/// Runs a simulation on a thread of its own, up to 60 steps a second. The two threads take turns: `frameReady` comes
/// while the simulation is idle, and the next step starts only after its listeners return.
class GalaxyDriver : public QObject {
    Q_OBJECT
public:
    explicit GalaxyDriver(DeviceOpener opener, QObject* parent = nullptr);
    ~GalaxyDriver() override;

    // Before either of these, listeners let go of the last world.

    /// With no count, as many bodies as move smoothly.
    void start(const DeviceInfo& device, const SceneKind& scene, std::optional<std::uint64_t> bodies);
    void stop();

    void setPaused(bool paused);

Q_SIGNALS:
    void frameReady(const wg::ui::World& world);
    /// If the device is lost, this process cannot use it again.
    void failed(const QString& reason, bool deviceLost);
    /// From a start until the device is free again.
    void deviceHeld(bool held);

private:
    /// Does `work` on the simulation's thread, then shows a frame, unless a start or stop came in between.
    void post(const std::function<void()>& work);
    void scheduleStep();

    // The simulation's thread owns these three.
    std::unique_ptr<Device> m_device;
    std::unique_ptr<World> m_world;
    std::uint64_t m_smoothBodies = 0;

    DeviceOpener m_opener;
    QThread m_thread;
    QObject m_onThread;
    QTimer m_nextStep;
    QElapsedTimer m_sinceStep;
    std::atomic<std::uint64_t> m_generation = 0;
    bool m_idle = false; ///< There is a world, and no work on it is pending.
    bool m_paused = false;
};

} // namespace wg::ui
