#pragma once

#include "ui/models/lab_table.h"
#include "ui/pages/page.h"

#include <thread>

namespace wg::ui {

class Banner;
class ExportButton;
class FindingList;
class LabControls;

/// Checks every card of many machines, or opens such runs, and shows which are behind their twins.
class LabPage : public Page {
public:
    explicit LabPage(Workbench& bench);

    /// They are read on another thread.
    void open(const QStringList& files);

private:
    void refresh() override;
    void addExports();
    void refreshBanner(const Lab& lab);
    const Job& job() const;
    const Run& shownRun() const { return m_opened ? *m_opened : job().run; }

    std::shared_ptr<const Run> m_opened;
    QString m_unread;
    bool m_reading = false;
    LabTable m_table;
    QPushButton* m_open;
    ExportButton* m_export;
    LabControls* m_controls;
    Banner* m_banner;
    FindingList* m_troubles;
    QWidget* m_view = nullptr;
    QLabel* m_empty;
    std::jthread m_reader;
};

} // namespace wg::ui
