// WARPGAUGE_REQUIRE_INTEROP=1 turns the skip of the interop test into a failure.

#include "core/backends/backends.h"
#include "core/model/errors.h"
#include "tests/support/device_tests.h"
#include "tests/support/tampered_device.h"
#include "tests/support/window_robot.h"
#include "ui/widgets/galaxy_view.h"

#include <QComboBox>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>

#include <atomic>

using namespace wg;
using namespace wg::ui;
using test::WindowRobot;

class ViewportTest : public QObject {
    Q_OBJECT

    static int litPixels(const QImage& image) {
        int count = 0;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                count += qGray(image.pixel(x, y)) > 48 ? 1 : 0;
        return count;
    }

    static bool openGalaxy(const WindowRobot& robot) {
        robot.bench().chooseDevice(test::currentInfo().id);
        return robot.click("Galaxy") && robot.sees("steps a second");
    }

    static QImage settledPicture(const WindowRobot& robot) {
        QImage picture;
        for (QImage before; picture.isNull() || picture != before;
             picture = robot.find<GalaxyView>()->grabFramebuffer()) {
            before = picture;
            QTest::qWait(300);
        }
        return picture;
    }

private Q_SLOTS:
    void initTestCase_data() { test::addDeviceRows(); }

    void interopAndHostCopyDrawTheSamePicture() {
        QOpenGLContext context;
        context.setFormat(GalaxyView().format());
        QOffscreenSurface surface;
        surface.create();
        QVERIFY(context.create() && context.makeCurrent(&surface));
        test::TamperedDevice device(openDevice(test::currentInfo()));
        const Scene scene = makeGalaxy(20'001, 1);
        Simulation simulation(device, scene.system);
        simulation.advance(3);

        const auto draw = [&](PositionFeed::Path wanted) {
            const QOpenGLFramebufferObject target(640, 400);
            StarRenderer renderer;
            renderer.setBodies(scene.populations, scene.radius);
            PositionFeed feed(device, simulation.positions(), renderer, wanted);
            device.bytesRead = 0;
            feed.present();
            renderer.draw({}, target.handle(), target.width(), target.height());
            return std::tuple(target.toImage(), device.bytesRead, feed.refusal());
        };
        const auto [copied, copiedBytes, none] = draw(PositionFeed::Path::HostCopy);
        QVERIFY(litPixels(copied) > 10'000);
        QVERIFY(qGray(copied.pixel(320, 200)) > 200 && qGray(copied.pixel(2, 2)) < 30);
        QCOMPARE(copiedBytes, 16U * 20'001);

        const auto [shared, sharedBytes, refusal] = draw(PositionFeed::Path::Interop);
        QCOMPARE(shared, copied);
        if (!refusal.empty() && qEnvironmentVariableIsEmpty("WARPGAUGE_REQUIRE_INTEROP"))
            QSKIP(("The host copy stood in for interop. " + refusal).c_str());
        QCOMPARE(refusal, "");
        QCOMPARE(sharedBytes, 0U);
    }

    void theGalaxyTurnsAndObeysItsControls() {
        const WindowRobot robot({test::builtFile("warpgauge-cli")}, openDevice);
        QVERIFY(openGalaxy(robot));
        auto* view = robot.find<GalaxyView>();
        QVERIFY(robot.sees(view->feed()->path() == PositionFeed::Path::Interop ? "interop" : "through the host"));
        const QImage first = view->grabFramebuffer();
        QVERIFY(litPixels(first) > 10'000);
        QTRY_VERIFY(view->grabFramebuffer() != first);

        QVERIFY(robot.click("Pause"));
        const QImage paused = settledPicture(robot);
        QTest::keyClick(view, Qt::Key_Up);
        const QImage orbited = settledPicture(robot);
        QVERIFY(orbited != paused);
        for (int press = 0; press < 8; ++press)
            QTest::keyClick(view, Qt::Key_Minus);
        QVERIFY(litPixels(settledPicture(robot)) < litPixels(orbited) / 2);

        auto* count = robot.find<QComboBox>([](auto& box) { return box.accessibleName() == "Bodies"; });
        QTest::keyClick(count, Qt::Key_Home);
        QVERIFY(robot.click("Reset") && robot.sees("1,024 bodies"));
        const QImage start = settledPicture(robot);
        QVERIFY(robot.click("Resume"));
        QTRY_VERIFY(view->grabFramebuffer() != start);
        QVERIFY(robot.click("Pause") && robot.click("Reset") && robot.sees("1,024 bodies"));
        QCOMPARE(settledPicture(robot), start);
    }

    void theDeviceIsHeldOnlyWhileThePageIsOpen() {
        std::atomic<int> open = 0;
        const WindowRobot robot({test::builtFile("warpgauge-cli")}, [&](const DeviceInfo& info) {
            auto device = std::make_unique<test::TamperedDevice>(openDevice(info));
            ++open;
            const std::shared_ptr<void> closer(nullptr, [&](void*) { --open; });
            device->tamper = [closer](const Task&, const auto& launch) { launch(); };
            return device;
        });
        QCOMPARE(open, 0);
        QVERIFY(openGalaxy(robot));
        QCOMPARE(open, 1);
        QVERIFY(robot.click("Matrix multiply") && robot.click("Run sweep") && robot.sees("Measuring"));
        QCOMPARE(open, 0);
        for (const Notice& notice : robot.bench().job(robot.bench().keyFor("matmul")).run.notices)
            QVERIFY(!notice.title.starts_with("Another program"));
        QVERIFY(robot.click("Galaxy") && robot.sees("when the measurement has finished"));
        robot.bench().stop();
        QVERIFY(robot.sees("steps a second"));
    }

    void afterAFatalErrorItGoesOnOnTheProcessor() {
        std::atomic<bool> broken = false;
        const WindowRobot robot({test::builtFile("fake-worker"), {"none"}}, [&](const DeviceInfo& info) {
            const bool gpu = info.id != "cpu";
            auto device = std::make_unique<test::TamperedDevice>(openDevice(test::processorInfo()), info);
            device->tamper = [&broken, gpu](const Task&, const auto& launch) {
                if (gpu && broken)
                    throw DeviceError("An illegal address.");
                launch();
            };
            return device;
        });
        QVERIFY(robot.click("Galaxy") && robot.sees("steps a second"));
        broken = true;
        QVERIFY(robot.sees("An illegal address."));
        QVERIFY(robot.sees("Test Processor · copied through the host") && robot.sees("steps a second"));
        QVERIFY(robot.find<QAbstractButton>([](auto& button) { return button.text() == "Restart Warpgauge"; }));
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    ViewportTest suite;
    return test::runOnDevices(suite);
}

#include "viewport_test.moc"
