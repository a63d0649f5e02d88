#include "ui/runs/galaxy_driver.h"

#include "core/engine/pace.h"
#include "core/engine/stopwatch.h"
#include "core/model/errors.h"

#include <algorithm>

namespace wg::ui {

GalaxyDriver::GalaxyDriver(DeviceOpener opener, QObject* parent) : QObject(parent), m_opener(std::move(opener)) {
    m_onThread.moveToThread(&m_thread);
    m_thread.start();
    m_sinceStep.start();
    m_nextStep.setSingleShot(true);
    m_nextStep.setTimerType(Qt::PreciseTimer);
    connect(&m_nextStep, &QTimer::timeout, this, [this] {
        m_sinceStep.restart();
        post([this] {
            const Stopwatch watch;
            m_world->simulation.advance();
            m_world->stepSeconds = watch.seconds();
        });
    });
}

GalaxyDriver::~GalaxyDriver() {
    ++m_generation;
    m_thread.quit();
    m_thread.wait();
}

void GalaxyDriver::start(const DeviceInfo& device, const SceneKind& scene, std::optional<std::uint64_t> bodies) {
    ++m_generation;
    Q_EMIT deviceHeld(true);
    post([this, device, &scene, bodies] {
        m_world.reset();
        if (!m_device || m_device->info().id != device.id) {
            m_device.reset();
            std::unique_ptr<Device> opened = m_opener(device);
            m_smoothBodies = bodiesForSmoothMotion(*opened);
            m_device = std::move(opened);
        }
        Simulation::checkFits(*m_device, bodies.value_or(m_smoothBodies));
        Scene made = scene.make(bodies.value_or(m_smoothBodies), 1);
        // NOLINTNEXTLINE(modernize-make-unique): a Simulation cannot be moved into place.
        m_world.reset(new World{m_device.get(), Simulation(*m_device, made.system), std::move(made.populations),
                                made.radius, m_smoothBodies});
    });
}

void GalaxyDriver::stop() {
    m_nextStep.stop();
    m_idle = false;
    QMetaObject::invokeMethod(&m_onThread, [this, generation = ++m_generation] {
        m_world.reset();
        m_device.reset();
        QMetaObject::invokeMethod(this, [this, generation] {
            if (generation == m_generation)
                Q_EMIT deviceHeld(false);
        });
    });
}

void GalaxyDriver::setPaused(bool paused) {
    m_paused = paused;
    scheduleStep();
}

void GalaxyDriver::scheduleStep() {
    constexpr qint64 frameMilliseconds = 16;
    if (m_idle && !m_paused)
        m_nextStep.start(static_cast<int>(std::max<qint64>(0, frameMilliseconds - m_sinceStep.elapsed())));
    else
        m_nextStep.stop();
}

void GalaxyDriver::post(const std::function<void()>& work) {
    m_nextStep.stop();
    m_idle = false;
    QMetaObject::invokeMethod(&m_onThread, [this, work, generation = m_generation.load()] {
        const auto reply = [&](const std::function<void()>& action) {
            QMetaObject::invokeMethod(this, [this, generation, action] {
                if (generation == m_generation)
                    action();
            });
        };
        if (generation != m_generation)
            return;
        try {
            work();
            reply([this] {
                m_idle = true;
                Q_EMIT frameReady(*m_world);
                scheduleStep();
            });
        } catch (const std::exception& error) {
            reply([this, reason = QString(error.what()), lost = dynamic_cast<const DeviceError*>(&error) != nullptr] {
                Q_EMIT failed(reason, lost);
            });
        }
    });
}

} // namespace wg::ui
