#include "core/backends/backends.h"
#include "core/engine/simulation.h"
#include "core/scenes/scenes.h"
#include "tests/support/device_tests.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace wg;

class ScenesTest : public QObject {
    Q_OBJECT

    static double length(const Vector& v) { return std::hypot(v[0], v[1], v[2]); }

private Q_SLOTS:
    void anyCountGivesThatManyBodiesAtRest() {
        for (const SceneKind& kind : sceneKinds()) {
            for (const std::uint64_t count : {1, 2, 3, 11, 1000}) {
                const Scene scene = kind.make(count, 7);
                QCOMPARE(scene.system.bodies.size(), count);
                QCOMPARE(scene.populations.size(), count);
                QVERIFY(
                    std::ranges::is_partitioned(scene.populations, [](auto p) { return p != Population::DarkMatter; }));
                Vector momentum{};
                for (const Body& body : scene.system.bodies)
                    for (int axis = 0; axis < 3; ++axis)
                        momentum[axis] += body.mass * body.velocity[axis];
                QVERIFY(length(momentum) < 1e-12);
            }
        }
    }

    void theSeedDecidesTheScene() {
        for (const SceneKind& kind : sceneKinds()) {
            QCOMPARE(kind.make(50, 1).system.bodies[9].position, kind.make(50, 1).system.bodies[9].position);
            QVERIFY(kind.make(50, 1).system.bodies[9].position != kind.make(50, 2).system.bodies[9].position);
        }
    }

    void scenesStartInVirialBalance() {
        const std::unique_ptr<Device> device = openDevice(test::processorInfo());
        for (const auto make : {makeGalaxy, makePlummerSphere}) {
            const System system = make(8000, 1).system;
            double kinetic = 0;
            for (const Body& body : system.bodies)
                kinetic += body.mass * std::pow(length(body.velocity), 2) / 2;
            // In equilibrium the total energy is minus the kinetic.
            const double ratio = -Simulation(*device, system).energy() / kinetic;
            QVERIFY2(std::abs(ratio - 1) < 0.1, qPrintable(QString::number(ratio)));
        }
    }
};

QTEST_GUILESS_MAIN(ScenesTest)
#include "scenes_test.moc"
