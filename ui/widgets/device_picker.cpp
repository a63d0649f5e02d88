#include "ui/widgets/device_picker.h"

#include "ui/text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QStylePainter>

namespace wg::ui {

DevicePicker::DevicePicker(Workbench& workbench, QWidget* parent) : QComboBox(parent), m_workbench(workbench) {
    setAccessibleName(qi18n("Device"));
    setObjectName("picker");
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&workbench, &Workbench::deviceChanged, this, &DevicePicker::refresh);
    connect(this, &QComboBox::activated, this,
            [this](int index) { m_workbench.chooseDevice(itemData(index).toString().toStdString()); });
    refresh();
}

void DevicePicker::refresh() {
    clear();
    for (const DeviceInfo& device : m_workbench.devices()) {
        addItem(qt(shortName(device) + "  ·  " + device.id), qt(device.id));
        if (&device == m_workbench.device())
            setCurrentIndex(count() - 1);
    }
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 40);
    setEnabled(count() > 0);
}

void DevicePicker::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    const DeviceInfo* device = m_workbench.device();
    const QRect inside = rect().adjusted(13, 10, -26, -10);
    useText(painter, 13, Theme::current().text, QFont::DemiBold);
    const QString name = device ? qt(shortName(*device)) : qi18n("No device yet");
    painter.drawText(inside, Qt::AlignTop, painter.fontMetrics().elidedText(name, Qt::ElideRight, inside.width()));
    useText(painter, 12, Theme::current().muted);
    painter.drawText(inside, Qt::AlignBottom, device ? qi18n("{} · this machine", device->api) : QString());
}

} // namespace wg::ui
