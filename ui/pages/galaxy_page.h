#pragma once

#include "ui/pages/page.h"
#include "ui/runs/galaxy_driver.h"

#include <set>

class QComboBox;

namespace wg::ui {

class Banner;
class GalaxyView;

/// The n-body viewport. It holds a device only while it is on show and no benchmark is running.
class GalaxyPage : public Page {
public:
    GalaxyPage(Workbench& bench, DeviceOpener opener);
    ~GalaxyPage() override;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void refresh() override;
    /// Null if nothing should be running.
    const DeviceInfo* wantedDevice() const;
    void restart();
    void halt();
    void showFrame(const World& world);
    void offerBodyCounts(const World& world);
    void fail(const QString& reason, bool deviceLost);
    void tell(const QString& message);

    GalaxyDriver m_driver;
    std::string m_running; ///< The id of the device, if any.
    std::set<std::string> m_givenUp;
    std::optional<std::uint64_t> m_bodies;
    QComboBox* m_scene;
    QComboBox* m_count;
    QPushButton* m_pause;
    std::vector<QWidget*> m_controls;
    Banner* m_trouble;
    QVBoxLayout* m_card;
    QLabel* m_message;
    QLabel* m_figures;
    QLabel* m_path;
    GalaxyView* m_view = nullptr;
    QElapsedTimer m_sinceFigures;
    int m_frames = 0;
};

} // namespace wg::ui
