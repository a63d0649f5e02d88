#pragma once

#include "core/render/position_feed.h"
#include "ui/runs/galaxy_driver.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>

namespace wg::ui {

/// Shows a simulation. Drag or the arrow keys orbit; the wheel or +/- zoom.
class GalaxyView : public QOpenGLWidget {
    Q_OBJECT
public:
    explicit GalaxyView(QWidget* parent = nullptr);
    ~GalaxyView() override;

    /// Whether this display offers the OpenGL that the view needs. Ask before making one: without it, a QOpenGLWidget
    /// blanks its whole window.
    static bool isSupported();

    /// Takes the positions as they are now. The simulation is idle. Throws as Device does.
    void present(const World& world);
    /// Lets go of the world's device, and keeps the last picture.
    void detach();
    /// Null while no world is attached.
    const PositionFeed* feed() const { return m_feed.get(); }
    void resetCamera();

protected:
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void releaseGl();

    std::unique_ptr<StarRenderer> m_renderer;
    std::unique_ptr<PositionFeed> m_feed;
    QMetaObject::Connection m_contextWatch;
    Camera m_camera;
    QElapsedTimer m_sinceFrame;
    QPointF m_dragFrom;
};

} // namespace wg::ui
