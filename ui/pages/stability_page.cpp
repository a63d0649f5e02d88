#include "ui/pages/stability_page.h"

#include "core/health/verdict.h"
#include "core/model/catalogue.h"
#include "ui/models/stress_traces.h"
#include "ui/text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/export_button.h"
#include "ui/widgets/finding_list.h"
#include "ui/widgets/job_controls.h"
#include "ui/widgets/trace_chart.h"

#include <QComboBox>

#include <algorithm>

namespace wg::ui {

StabilityPage::StabilityPage(Workbench& bench)
    : Page(bench),
      m_what(new QComboBox),
      m_length(new QComboBox),
      m_export(new ExportButton([this] { return qt(shortName(*workbench().device()) + " " + key().name); })),
      m_banner(new Banner),
      m_stages(new FindingList) {
    setHeading(qi18n("Stability"), qi18n("Does it stay right when it is full, hot and busy?"));
    m_what->addItem(qi18n("All tests"), acceptanceKey);
    for (const StabilityTest* test : {&memoryTest(), &stressTest()})
        m_what->addItem(qt(test->title), qt(test->key));
    m_length->addItem(qi18n("Short"));
    for (const int seconds : {300, 1800, 4 * 3600})
        m_length->addItem(qi18n("{} each", formatDuration(seconds)), seconds);
    styleChoices(*m_what, qi18n("Tests"));
    styleChoices(*m_length, qi18n("Length"));
    connect(m_what, &QComboBox::activated, this, &StabilityPage::refresh);
    m_export->addRunAndReportFormats([this] { return workbench().job(key()).run; });
    auto* run = new RunButton(bench, [this] {
        const QVariant seconds = m_length->currentData();
        workbench().start({key()}, {.seconds = seconds.isNull() ? std::nullopt : std::optional(seconds.toDouble())});
    });
    run->setLabel(qi18n("Start"));
    for (QWidget* control : std::initializer_list<QWidget*>{m_what, m_length, m_export, run})
        addControl(control);
    column()->addWidget(m_banner);

    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    makeCard(row, 4)->addWidget(m_stages);
    auto* grid = new QGridLayout;
    grid->setSpacing(16);
    const std::array titles{qi18n("Speed"), qi18n("Clock"), qi18n("Power"), qi18n("Temperature")};
    for (int index = 0; index < 4; ++index)
        grid->addWidget(m_charts.at(index) = new TraceChart(titles.at(index)), index / 2, index % 2);
    row->addLayout(grid, 7);
    column()->addLayout(row, 1);
}

JobKey StabilityPage::key() const {
    return workbench().keyFor(m_what->currentData().toString().toStdString());
}

void StabilityPage::refresh() {
    const Job& job = workbench().job(key());
    m_export->setEnabled(!job.run.results.empty() || !job.run.verdicts.empty());
    for (QComboBox* box : {m_what, m_length})
        box->setEnabled(job.state != Job::State::Running);
    refreshBanner(job);
    m_stages->setFindings(stagesOf(job));
    const DeviceInfo* device = workbench().device();
    auto traces = stressTraces(device ? *device : DeviceInfo(), job.run);
    for (std::size_t index = 0; index < traces.size(); ++index)
        m_charts.at(index)->setTrace(std::move(traces.at(index)));
}

void StabilityPage::refreshBanner(const Job& job) {
    using enum Verdict::Level;
    if (!job.run.verdicts.empty()) {
        const Verdict& verdict = job.run.verdicts.front();
        const QString word = verdict.level == Fail ? qi18n("Fail") : qi18n("Warning");
        m_banner->setMessage(verdict.level,
                             verdict.level == Pass ? qtr(verdict.title) : word + ": " + qtr(verdict.title),
                             qtr(verdict.detail));
    } else if (job.state == Job::State::Failed) {
        m_banner->setMessage(Fail, qi18n("The test did not finish"), qtr(job.failure));
    } else if (job.state == Job::State::Stopped) {
        m_banner->setMessage({}, qi18n("The test was stopped"), qi18n("What it found so far is kept."));
    } else if (job.state == Job::State::Running && job.progress) {
        m_banner->setMessage(
            {}, qi18n("Testing, with about {} left", formatDuration(job.progress->secondsLeft.value_or(0))),
            qt(describe(job.progress->point)));
    } else if (job.state == Job::State::Running) {
        m_banner->setMessage({}, qi18n("Starting…"), qi18n("Opening the device."));
    } else {
        m_banner->setMessage({}, qi18n("Ready to test"),
                             qi18n("The short run takes about a minute. The card will draw its full power, and the "
                                   "test stops before it overheats."));
    }
}

std::vector<Finding> StabilityPage::stagesOf(const Job& job) const {
    const std::string name = key().name;
    const std::vector<Finding>& findings = job.run.findings;
    std::vector<Finding> stages;
    const auto add = [&](const std::string& check, const std::string& title, const std::string& summary) {
        const auto found = std::ranges::find(findings, check, &Finding::check);
        if (found == findings.end()) {
            stages.push_back({.title = title, .evidence = summary});
        } else if (check == "doctor") {
            std::vector<Finding> steps = findings;
            std::erase_if(steps, [&](const Finding& finding) { return finding.check != check; });
            const Verdict verdict = translated(judgeSetup(steps));
            stages.push_back({.level = verdict.level, .title = verdict.title, .evidence = verdict.detail});
        } else {
            stages.push_back(translated(*found));
        }
    };
    if (name == acceptanceKey) {
        add("doctor", i18n("Set-up"), i18n("From the PCI bus to a real kernel."));
        add("figures", quickCheck().title, i18n("Whether each headline figure is normal for this card."));
    }
    for (const StabilityTest* test : {&memoryTest(), &stressTest()}) {
        if (name == acceptanceKey || name == test->key)
            add(test->key, test->title, test->summary);
    }
    if (!job.run.verdicts.empty() && !job.run.verdicts.front().untested.empty()) {
        Finding& untested = stages.emplace_back(Finding{.title = i18n("Not tested")});
        for (const std::string& line : job.run.verdicts.front().untested)
            untested.evidence += (untested.evidence.empty() ? "• " : "\n• ") + translated(line);
    }
    return stages;
}

} // namespace wg::ui
