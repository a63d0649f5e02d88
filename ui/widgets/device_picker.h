#pragma once

#include "ui/models/workbench.h"

#include <QComboBox>

namespace wg::ui {

/// Chooses the device that every page is about.
class DevicePicker : public QComboBox {
public:
    explicit DevicePicker(Workbench& workbench, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Workbench& m_workbench;
};

} // namespace wg::ui
