#pragma once

#include "ui/main_window.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

namespace wg::test {

/// The main window, worked as a user would: by what is on show.
class WindowRobot {
public:
    static constexpr int patience = 120'000;

    WindowRobot(const ui::WorkerCommand& worker, const DeviceOpener& opener) {
        QCoreApplication::setOrganizationName("warpgauge");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
        // Run by hand, a test must not touch the developer's own history and machines.
        static const QTemporaryDir data;
        if (!qEnvironmentVariable("XDG_DATA_HOME").contains(QRegularExpression("^" + QDir::tempPath() + "|/Testing/")))
            qputenv("XDG_DATA_HOME", data.path().toUtf8());
        m_window = std::make_unique<ui::MainWindow>(worker, opener);
        m_window->show();
        m_ready = QTest::qWaitForWindowExposed(m_window.get()) &&
                  QTest::qWaitFor([this] { return bench().discovery().state != ui::Job::State::Running; }, patience);
    }

    bool isReady() const { return m_ready; }
    ui::MainWindow& window() const { return *m_window; }
    ui::Workbench& bench() const { return m_window->workbench(); }
    QString scratchFile(const QString& name) const { return m_folder.filePath(name); }

    template <class Widget>
    Widget* find(const std::function<bool(Widget&)>& wanted = [](Widget&) { return true; }) const {
        for (QWidget* child : m_window->findChildren<QWidget*>())
            if (auto* widget = dynamic_cast<Widget*>(child); widget && widget->isVisible() && wanted(*widget))
                return widget;
        return nullptr;
    }

    /// Waits for the button to be there and enabled.
    bool click(const QString& text) const {
        const auto button = [&] {
            return find<QAbstractButton>([&](auto& b) { return b.isEnabled() && b.text().endsWith(text); });
        };
        if (!QTest::qWaitFor(button, patience))
            return false;
        QTest::mouseClick(button(), Qt::LeftButton);
        return true;
    }

    /// Waits for the words to be in a label, or in what a painted widget tells a screen reader.
    bool sees(const QString& words) const {
        const auto says = [&](QWidget& widget) {
            const auto* label = qobject_cast<QLabel*>(&widget);
            return (label ? label->text() : widget.accessibleDescription()).contains(words);
        };
        return QTest::qWaitFor([&] { return find<QWidget>(says) != nullptr; }, patience);
    }

private:
    QTemporaryDir m_folder;
    std::unique_ptr<ui::MainWindow> m_window;
    bool m_ready = false;
};

} // namespace wg::test
