#include "ui/widgets/galaxy_view.h"

#include "core/model/errors.h"
#include "ui/text.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wg::ui {
namespace {

QSurfaceFormat coreFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

} // namespace

GalaxyView::GalaxyView(QWidget* parent) : QOpenGLWidget(parent) {
    setFormat(coreFormat());
    setAccessibleName(qi18n("Galaxy"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    m_sinceFrame.start();
}

GalaxyView::~GalaxyView() {
    releaseGl();
}

bool GalaxyView::isSupported() {
    QOpenGLContext probe;
    probe.setFormat(coreFormat());
    return probe.create() && !probe.isOpenGLES() && probe.format().version() >= std::pair(3, 3);
}

void GalaxyView::present(const World& world) {
    if (!isValid())
        throw Unsupported(i18n("This display gave the window no OpenGL context."));
    makeCurrent();
    if (!m_renderer) {
        m_renderer = std::make_unique<StarRenderer>();
        // Qt replaces the context when the window changes. Everything is then made again on the next frame.
        m_contextWatch = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GalaxyView::releaseGl);
    }
    if (!m_feed) {
        m_renderer->setBodies(world.populations, world.radius);
        m_feed = std::make_unique<PositionFeed>(*world.device, world.simulation.positions(), *m_renderer);
    }
    m_feed->present();
    doneCurrent();
    update();
}

void GalaxyView::detach() {
    makeCurrent();
    m_feed.reset();
    doneCurrent();
}

void GalaxyView::releaseGl() {
    disconnect(m_contextWatch);
    makeCurrent();
    m_feed.reset();
    m_renderer.reset();
    doneCurrent();
}

void GalaxyView::resetCamera() {
    m_camera = {};
    update();
}

void GalaxyView::paintGL() {
    if (m_camera.glide(std::min(static_cast<double>(m_sinceFrame.restart()) / 1e3, 0.05)))
        update();
    const QSize pixels = size() * devicePixelRatioF();
    if (m_renderer) {
        m_renderer->draw(m_camera, defaultFramebufferObject(), pixels.width(), pixels.height());
    } else {
        context()->functions()->glClearColor(0, 0, 0, 1);
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    }
}

void GalaxyView::mousePressEvent(QMouseEvent* event) {
    m_dragFrom = event->position();
}

void GalaxyView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - std::exchange(m_dragFrom, event->position());
    m_camera.orbit(-0.006 * moved.x(), 0.006 * moved.y());
    update();
}

void GalaxyView::wheelEvent(QWheelEvent* event) {
    m_camera.zoom(std::pow(1.15, event->angleDelta().y() / 120.0));
    update();
}

void GalaxyView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        m_camera.orbit(key == Qt::Key_Left ? 0.12 : -0.12, 0);
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        m_camera.orbit(0, key == Qt::Key_Up ? 0.12 : -0.12);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        m_camera.zoom(key == Qt::Key_Minus ? 1 / 1.15 : 1.15);
    else
        event->ignore();
    update();
}

} // namespace wg::ui
