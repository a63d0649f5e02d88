#pragma once

#include "ui/widgets/measure_panel.h"

class QLabel;

namespace wg::ui {

class JobStatus;
class PairMap;

/// A heat map for each variant of `peer`, over all the cards of the chosen device's machine.
class PairPanel : public MeasurePanel {
public:
    explicit PairPanel(Workbench& workbench);

    QString action() const override;
    void start() override;
    void refresh() override;
    std::vector<JobKey> jobs() const override;

private:
    Workbench& m_workbench;
    JobStatus* m_status;
    QLabel* m_remark;
    std::vector<PairMap*> m_maps;
};

} // namespace wg::ui
