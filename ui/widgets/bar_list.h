#pragma once

#include <QWidget>

namespace wg::ui {

/// Horizontal bars on one scale.
class BarList : public QWidget {
public:
    struct Bar {
        QString name;
        double length = 0; ///< With none, the figure stands alone as a remark.
        QString figure;
        QString note;
        bool highlighted = false;
    };

    using QWidget::QWidget;

    void setBars(std::vector<Bar> bars);
    const std::vector<Bar>& bars() const { return m_bars; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Bar> m_bars;
};

} // namespace wg::ui
