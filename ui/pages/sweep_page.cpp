#include "ui/pages/sweep_page.h"

#include "ui/models/sweep_chart.h"
#include "ui/text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chart_panel.h"
#include "ui/widgets/export_button.h"
#include "ui/widgets/job_controls.h"

#include <QComboBox>

namespace wg::ui {

SweepPage::SweepPage(Workbench& bench, const std::vector<const Benchmark*>& benchmarks)
    : Page(bench),
      m_benchmark(benchmarks.front()),
      m_export(new ExportButton([this] { return qt(shortName(*workbench().device()) + " " + m_benchmark->key); })),
      m_trouble(new Banner),
      m_status(new JobStatus),
      m_scale(new QComboBox),
      m_chart(new ChartPanel) {
    m_export->addFormat(qi18n("Picture (PNG)"), "png", [this] { return m_chart->toPng(); });
    m_export->addFormat(qi18n("Drawing (SVG)"), "svg", [this] { return m_chart->toSvg(); });
    m_export->addRunFormats([this] { return workbench().job(key()).run; });
    addControl(m_export);
    addControl(new RunButton(bench, qi18n("Run sweep"), [this] { return std::vector{key()}; }));
    if (benchmarks.size() > 1)
        addTabs(benchmarks);
    column()->addWidget(m_trouble);

    m_scale->setObjectName("quiet");
    m_scale->setAccessibleName(qi18n("Scale"));
    m_scale->setFocusPolicy(Qt::TabFocus);
    m_scale->addItems({qi18n("Linear scale"), qi18n("Logarithmic scale"), qi18n("Share of peak")});
    connect(m_scale, &QComboBox::currentIndexChanged, this, &SweepPage::refresh);
    auto* top = new QHBoxLayout;
    top->setSpacing(16);
    top->addWidget(m_status, 1);
    top->addWidget(m_scale);
    QVBoxLayout* card = makeCard(column(), 1);
    card->addLayout(top);
    card->addWidget(m_chart, 1);
}

void SweepPage::addTabs(const std::vector<const Benchmark*>& benchmarks) {
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    column()->addLayout(row);
    for (const Benchmark* benchmark : benchmarks) {
        QPushButton* tab = makeButton("tab", qt(benchmark->title));
        row->addWidget(tab);
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        tab->setChecked(benchmark == m_benchmark);
        connect(tab, &QPushButton::clicked, this, [this, benchmark] {
            m_benchmark = benchmark;
            refresh();
        });
    }
    row->addStretch();
}

void SweepPage::refresh() {
    const Job& job = workbench().job(key());
    setHeading(qt(m_benchmark->page), qt(m_benchmark->summary));
    m_export->setEnabled(!job.run.results.empty());
    m_status->setJob(workbench(), key());
    const std::optional<Verdict> trouble = troubleOf(job, workbench().discovery().run);
    m_trouble->setVisible(trouble.has_value());
    if (trouble)
        m_trouble->setMessage(trouble->level, qt(trouble->title), qt(trouble->detail));
    const DeviceInfo* device = workbench().device();
    m_chart->setChart(sweepChart(*m_benchmark, device ? *device : DeviceInfo(), job,
                                 static_cast<ChartScale>(m_scale->currentIndex())));
}

} // namespace wg::ui
