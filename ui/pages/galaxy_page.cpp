#include "ui/pages/galaxy_page.h"

#include "core/model/errors.h"
#include "ui/text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/galaxy_view.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QHideEvent>
#include <QProcess>

#include <cmath>
#include <utility>

namespace wg::ui {
namespace {

void restartApplication() {
    if (QProcess::startDetached(QCoreApplication::applicationFilePath(), QCoreApplication::arguments().mid(1)))
        QCoreApplication::quit();
}

} // namespace

GalaxyPage::GalaxyPage(Workbench& bench, DeviceOpener opener)
    : Page(bench),
      m_driver(std::move(opener)),
      m_scene(new QComboBox),
      m_count(new QComboBox),
      m_pause(makeButton("primary", qi18n("Pause"))),
      m_trouble(new Banner),
      m_message(makeLabel("muted")),
      m_figures(makeShrinkingLabel("small")),
      m_path(makeLabel("small")) {
    setHeading(qi18n("Galaxy"), qi18n("Every star pulls on every other. Drag to orbit, scroll to zoom."));
    for (const SceneKind& kind : sceneKinds())
        m_scene->addItem(qt(kind.title));
    styleChoices(*m_scene, qi18n("Scene"));
    styleChoices(*m_count, qi18n("Bodies"));
    m_count->setPlaceholderText(qi18n("Bodies"));
    m_count->setMinimumWidth(164);
    QPushButton* reset = makeButton("", qi18n("Reset"));
    m_pause->setShortcut(Qt::Key_Space);
    m_pause->setCheckable(true);
    m_controls = {m_scene, m_count, reset, m_pause};
    for (QWidget* control : m_controls)
        addControl(control);
    m_trouble->hide();
    column()->addWidget(m_trouble);

    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    auto* status = new QHBoxLayout;
    status->setContentsMargins(13, 4, 13, 4);
    status->addWidget(m_figures, 1);
    status->addWidget(m_path);
    m_card = makeCard(column(), 1);
    m_card->setContentsMargins(8, 8, 8, 8);
    m_card->addWidget(m_message, 1);
    m_card->addLayout(status);

    connect(m_scene, &QComboBox::activated, this, &GalaxyPage::restart);
    connect(m_count, &QComboBox::activated, this, [this] {
        m_bodies = m_count->currentData().toULongLong();
        restart();
    });
    connect(reset, &QPushButton::clicked, this, [this] {
        if (m_view)
            m_view->resetCamera();
        restart();
    });
    connect(m_pause, &QPushButton::toggled, this, [this](bool paused) {
        m_pause->setText(paused ? qi18n("Resume") : qi18n("Pause"));
        m_pause->setShortcut(Qt::Key_Space);
        m_driver.setPaused(paused || !isVisible());
        m_sinceFigures.invalidate();
    });
    connect(m_trouble, &Banner::actionClicked, this, restartApplication);
    connect(&m_driver, &GalaxyDriver::frameReady, this, &GalaxyPage::showFrame);
    connect(&m_driver, &GalaxyDriver::failed, this, &GalaxyPage::fail);
    connect(&m_driver, &GalaxyDriver::deviceHeld, &bench, &Workbench::setDeviceHeld);
}

GalaxyPage::~GalaxyPage() {
    // It holds on to the driver's device.
    delete m_view;
}

void GalaxyPage::hideEvent(QHideEvent* event) {
    // A minimised window keeps its galaxy.
    if (event->spontaneous())
        m_driver.setPaused(true);
    else
        halt();
}

const DeviceInfo* GalaxyPage::wantedDevice() const {
    const DeviceInfo* device = workbench().device();
    if (!device || workbench().active())
        return nullptr;
    if (m_givenUp.contains(device->id))
        device = workbench().processor();
    return m_givenUp.contains(device->id) ? nullptr : device;
}

void GalaxyPage::refresh() {
    m_driver.setPaused(m_pause->isChecked());
    const DeviceInfo* device = wantedDevice();
    if (!device || device->id != m_running)
        restart();
}

void GalaxyPage::restart() {
    const DeviceInfo* device = wantedDevice();
    if (!device || !isVisible()) {
        halt();
        tell(workbench().active()
                 ? qi18n("The galaxy starts when the measurement has finished, so as not to disturb it.")
                 : qi18n("There is no device to run it on."));
        return;
    }
    if (!m_view) {
        if (!GalaxyView::isSupported()) {
            tell(qi18n(
                "The galaxy needs OpenGL 3.3, which this display does not offer. The other pages work without it."));
            return;
        }
        // Qt makes the native window anew for its first OpenGL widget, which cannot happen inside a show event.
        QTimer::singleShot(0, this, [this] {
            if (!m_view)
                m_card->insertWidget(0, m_view = new GalaxyView, 1);
            restart();
        });
        return;
    }
    m_view->detach();
    tell({});
    m_figures->setText(qi18n("Placing the stars…"));
    if (!m_running.empty() && m_running != device->id)
        m_bodies.reset();
    m_running = device->id;
    m_driver.start(*device, sceneKinds().at(m_scene->currentIndex()), m_bodies);
}

void GalaxyPage::halt() {
    if (std::exchange(m_running, {}).empty())
        return;
    m_view->detach();
    m_driver.stop();
    m_bodies.reset();
}

void GalaxyPage::tell(const QString& message) {
    m_message->setText(message);
    m_message->setVisible(!message.isEmpty());
    if (m_view)
        m_view->setVisible(message.isEmpty());
    for (QWidget* control : m_controls)
        control->setEnabled(message.isEmpty());
    m_figures->clear();
    m_path->clear();
}

void GalaxyPage::showFrame(const World& world) {
    const bool first = m_view->feed() == nullptr;
    try {
        m_view->present(world);
    } catch (const std::exception& error) {
        fail(error.what(), dynamic_cast<const DeviceError*>(&error) != nullptr);
        return;
    }
    const std::uint64_t bodies = world.populations.size();
    if (first) {
        offerBodyCounts(world);
        const DeviceInfo& device = world.device->info();
        const bool interop = m_view->feed()->path() == PositionFeed::Path::Interop;
        m_path->setText(interop ? qi18n("{} · {}–OpenGL interop", shortName(device), device.api)
                                : qi18n("{} · copied through the host", shortName(device)));
        m_path->setToolTip(plainTip(qt(m_view->feed()->refusal())));
        m_figures->setText(qi18n("{} bodies", formatCount(bodies)));
    }
    if (first || !m_sinceFigures.isValid()) {
        m_sinceFigures.start();
        m_frames = 0;
    } else if (++m_frames; m_sinceFigures.elapsed() >= 500) {
        const double perSecond = 1e3 * std::exchange(m_frames, 0) / static_cast<double>(m_sinceFigures.restart());
        const double rate = std::pow(static_cast<double>(bodies), 2) / world.stepSeconds;
        m_figures->setText(qi18n("{} bodies · {:.0f} steps a second · {}", formatCount(bodies), perSecond,
                                 formatValue(rate, Unit::InteractionsPerSecond)));
    }
}

void GalaxyPage::offerBodyCounts(const World& world) {
    // Six times the bodies is 36 times the work: a step in under half a second.
    std::set<std::uint64_t> counts{world.smoothBodies, world.populations.size()};
    for (std::uint64_t count = 1024; count <= 6 * world.smoothBodies; count *= 2)
        counts.insert(count);
    m_count->clear();
    for (const std::uint64_t count : counts)
        m_count->addItem(qi18n("{} bodies", formatCount(count)), static_cast<qulonglong>(count));
    m_count->setCurrentIndex(m_count->findData(static_cast<qulonglong>(world.populations.size())));
}

void GalaxyPage::fail(const QString& reason, bool deviceLost) {
    const bool onProcessor = m_running == processorId;
    m_givenUp.insert(m_running);
    m_trouble->setMessage(Verdict::Level::Unknown,
                          onProcessor  ? qi18n("The galaxy cannot run")
                          : deviceLost ? qi18n("The GPU failed, so the galaxy goes on on the processor")
                                       : qi18n("The GPU cannot run the galaxy, so it goes on on the processor"),
                          reason + " " + qi18n("Benchmarks are not affected."), qi18n("Restart Warpgauge"));
    m_trouble->show();
    restart();
}

} // namespace wg::ui
