#pragma once

#include "ui/models/workbench.h"

#include <QComboBox>

namespace wg::ui {

/// Chooses the card that every page is about.
class DevicePicker : public QComboBox {
public:
    explicit DevicePicker(Workbench& workbench, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Workbench& m_workbench;
};

/// Chooses how the card is reached, where there is more than one way.
class ApiSwitch : public QWidget {
public:
    /// Tab reaches it after the picker.
    ApiSwitch(Workbench& workbench, DevicePicker& picker);

private:
    std::string m_card;
};

} // namespace wg::ui
