#pragma once

#include "core/model/catalogue.h"
#include "ui/pages/page.h"

class QComboBox;

namespace wg::ui {

class Banner;
class ChartPanel;
class ExportButton;
class JobStatus;

/// Benchmarks of the catalogue as live charts, a tab for each.
class SweepPage : public Page {
public:
    SweepPage(Workbench& bench, const std::vector<const Benchmark*>& benchmarks);

private:
    void refresh() override;
    void addTabs(const std::vector<const Benchmark*>& benchmarks);
    JobKey key() const { return workbench().keyFor(m_benchmark->key); }

    const Benchmark* m_benchmark;
    ExportButton* m_export;
    Banner* m_trouble;
    JobStatus* m_status;
    QComboBox* m_scale;
    ChartPanel* m_chart;
};

} // namespace wg::ui
