#include "ui/widgets/device_picker.h"

#include "ui/text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QStylePainter>

#include <utility>

namespace wg::ui {

DevicePicker::DevicePicker(Workbench& workbench, QWidget* parent) : QComboBox(parent), m_workbench(workbench) {
    styleChoices(*this, qi18n("Device"));
    setObjectName("picker");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&workbench, &Workbench::deviceChanged, this, &DevicePicker::refresh);
    connect(this, &QComboBox::activated, this,
            [this](int index) { m_workbench.chooseDevice(itemData(index).toString().toStdString()); });
    refresh();
}

void DevicePicker::refresh() {
    clear();
    const DeviceInfo* chosen = m_workbench.device();
    for (const auto& card : m_workbench.discovery().run.cards()) {
        addItem(qt(shortName(*card.front()) + "  ·  " + card.front()->id), qt(card.front()->id));
        if (chosen && chosen->key == card.front()->key)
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

ApiSwitch::ApiSwitch(Workbench& workbench, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 6, 0, 0);
    row->setSpacing(4);
    hide();
    connect(&workbench, &Workbench::deviceChanged, this, [this, row, &workbench] {
        const DeviceInfo* chosen = workbench.device();
        // The button that was just pressed keeps the focus, so the row is made anew only for another card.
        if (!chosen || std::exchange(m_card, chosen->key) != chosen->key) {
            qDeleteAll(findChildren<QPushButton*>());
            for (const DeviceInfo& device : workbench.devices()) {
                if (!chosen || device.key != chosen->key)
                    continue;
                QPushButton* button = makeTab(row, qt(device.api), "api");
                button->setToolTip(plainTip(qt(device.id + " · " + device.summary)));
                button->setProperty("device", qt(device.id));
                connect(button, &QPushButton::clicked, this,
                        [&workbench, id = device.id] { workbench.chooseDevice(id); });
            }
        }
        for (QPushButton* button : findChildren<QPushButton*>())
            button->setChecked(button->property("device") == qt(workbench.keyFor({}).device));
        setVisible(row->count() > 1);
    });
}

} // namespace wg::ui
