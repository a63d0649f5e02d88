#include "ui/pages/overview_page.h"

#include "ui/text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/bar_list.h"
#include "ui/widgets/export_button.h"
#include "ui/widgets/job_controls.h"
#include "ui/widgets/metric_card.h"

#include <QComboBox>

namespace wg::ui {
namespace {

constexpr const char* quick = "quick";

bool belongsTo(const Point& point, const Headline& headline) {
    return variantOf(point) == headline.variant;
}

const Result* resultFor(const Headline& headline, const Job& job) {
    const auto found =
        std::ranges::find_if(job.run.results, [&](const Result& result) { return belongsTo(result.point, headline); });
    return found == job.run.results.end() ? nullptr : &*found;
}

double valueFor(const Headline& headline, const Job& job) {
    const Result* result = resultFor(headline, job);
    return result && result->measurement ? result->measurement->value : 0;
}

} // namespace

OverviewPage::OverviewPage(Workbench& bench)
    : Page(bench),
      m_export(new ExportButton([&bench] { return qt(shortName(*bench.device())) + " quick"; })),
      m_banner(new Banner),
      m_compared(new QComboBox),
      m_bars(new BarList) {
    m_export->addRunFormats([&bench] { return bench.job(bench.keyFor(quick)).run; });
    addControl(m_export);
    addControl(new RunButton(bench, qi18n("Quick check"), [this] { return quickJobs(); }));
    column()->addWidget(m_banner);
    connect(m_banner, &Banner::actionClicked, &bench, &Workbench::discover);

    auto* grid = new QGridLayout;
    grid->setSpacing(16);
    for (const Headline& headline : headlines()) {
        const auto index = static_cast<int>(m_cards.size());
        grid->addWidget(m_cards.emplace_back(new MetricCard(headline)), index / 3, index % 3);
        m_compared->addItem(qt(headline.title));
    }
    column()->addLayout(grid, 5);

    m_compared->setObjectName("quiet");
    m_compared->setAccessibleName(qi18n("Figure to compare"));
    m_compared->setFocusPolicy(Qt::TabFocus);
    connect(m_compared, &QComboBox::activated, this, &OverviewPage::refreshComparison);
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel("subheading", qi18n("Beside other devices")), 1);
    heading->addWidget(m_compared);
    QVBoxLayout* card = makeCard(column(), 2);
    card->addLayout(heading);
    card->addWidget(m_bars, 1);
}

std::vector<JobKey> OverviewPage::quickJobs() const {
    std::vector jobs{workbench().keyFor(quick)};
    // A GPU's figures mean more beside the processor's.
    const JobKey processor{workbench().devices().back().id, quick};
    if (processor != jobs.front() && workbench().job(processor).state != Job::State::Done)
        jobs.push_back(processor);
    return jobs;
}

void OverviewPage::refresh() {
    const DeviceInfo* device = workbench().device();
    const Job& job = workbench().job(workbench().keyFor(quick));
    setHeading(device ? qt(device->name) : qi18n("Overview"), device ? qt(device->summary) : QString());
    m_export->setEnabled(!job.run.results.empty());
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        const Headline& headline = headlines()[index];
        const bool measuring =
            job.state == Job::State::Running && job.progress && belongsTo(job.progress->point, headline);
        m_cards[index]->setResult(device, resultFor(headline, job), measuring);
    }
    refreshBanner();
    refreshComparison();
}

void OverviewPage::refreshBanner() {
    const Job& discovery = workbench().discovery();
    const Job& job = workbench().job(workbench().keyFor(quick));
    const std::vector<Notice>& notices = discovery.run.notices;
    const auto tell = [this](const Verdict& verdict) {
        m_banner->setMessage(verdict.level, qt(verdict.title), qt(verdict.detail));
    };
    if (discovery.state == Job::State::Failed)
        m_banner->setMessage(Verdict::Level::Fail, qi18n("The devices could not be listed"), discovery.failure,
                             qi18n("Try again"));
    else if (!workbench().device())
        m_banner->setMessage({}, qi18n("Looking for devices…"),
                             qi18n("A sleeping GPU can take a few seconds to wake."));
    else if (const std::optional<Verdict> trouble = troubleOf(job, discovery.run))
        tell(*trouble);
    else if (job.state == Job::State::Running)
        m_banner->setMessage({}, qi18n("Checking…"), progressText(job));
    else if (job.state == Job::State::Stopped)
        m_banner->setMessage({}, qi18n("The check was stopped"), qi18n("Finished points are kept."));
    else if (!job.run.verdicts.empty())
        tell({.level = job.run.verdicts.front().level,
              .title = job.run.verdicts.front().title,
              .detail = job.run.verdicts.front().detail + (notices.empty() ? "" : " " + notices.front().title + ".")});
    else if (!notices.empty())
        tell({.title = notices.front().title, .detail = notices.front().detail});
    else
        m_banner->setMessage(
            {}, qi18n("Ready for a quick check"),
            qi18n("In a few seconds it measures memory, transfers and arithmetic, and checks every answer."));
}

void OverviewPage::refreshComparison() {
    const Headline& headline = headlines().at(m_compared->currentIndex());
    const double own = valueFor(headline, workbench().job(workbench().keyFor(quick)));
    std::vector<BarList::Bar> bars;
    for (const DeviceInfo& device : workbench().devices()) {
        const Job& job = workbench().job({device.id, quick});
        BarList::Bar& bar = bars.emplace_back(BarList::Bar{.name = qt(shortName(device)),
                                                           .length = valueFor(headline, job),
                                                           .highlighted = &device == workbench().device()});
        bar.figure = bar.length > 0                     ? qt(formatValue(bar.length, headline.benchmark->unit))
                     : resultFor(headline, job)         ? qi18n("not available")
                     : job.state == Job::State::Running ? qi18n("measuring…")
                                                        : qi18n("not checked yet");
        if (bar.highlighted)
            bar.note = qi18n("this device");
        else if (own > 0 && bar.length > 0)
            bar.note = bar.length < own ? qi18n("{}× slower", formatNumber(own / bar.length))
                                        : qi18n("{}× faster", formatNumber(bar.length / own));
    }
    if (bars.size() == 1)
        bars.push_back({.name = qi18n("GPU"), .figure = qi18n("none found")});
    m_bars->setBars(std::move(bars));
}

} // namespace wg::ui
