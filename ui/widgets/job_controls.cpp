#include "ui/widgets/job_controls.h"

#include "core/health/verdict.h"
#include "core/model/catalogue.h"
#include "ui/text.h"
#include "ui/widgets/parts.h"

#include <QProgressBar>

#include <algorithm>

namespace wg::ui {

RunButton::RunButton(Workbench& workbench, const std::function<void()>& start, QWidget* parent)
    : QPushButton(parent), m_workbench(workbench) {
    setObjectName("primary");
    styleButton(*this);
    connect(&workbench, &Workbench::jobsChanged, this, &RunButton::refresh);
    connect(this, &QPushButton::clicked, this,
            [&workbench, start] { workbench.active() ? workbench.stop() : start(); });
}

void RunButton::setLabel(const QString& label) {
    m_label = label;
    refresh();
}

void RunButton::refresh() {
    setText(m_workbench.active() ? qi18n("Stop") : m_label);
    setShortcut(m_workbench.active() ? Qt::Key_Escape : Qt::Key_F5);
    setToolTip(shortcut().toString(QKeySequence::NativeText));
    setEnabled(m_workbench.device() != nullptr);
}

JobStatus::JobStatus(QWidget* parent) : QWidget(parent), m_text(makeShrinkingLabel("small")), m_bar(new QProgressBar) {
    m_bar->setTextVisible(false);
    m_bar->setRange(0, 1000);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_text);
    column->addWidget(m_bar);
}

void JobStatus::setJob(const Workbench& workbench, const JobKey& key) {
    const Job& job = workbench.job(key);
    const auto points = std::ranges::count(job.run.results, Status::Ok, &Result::status);
    const bool running = job.state == Job::State::Running;
    if (running)
        m_text->setText(progressText(job));
    else if (workbench.active())
        m_text->setText(qi18n("Another measurement is running"));
    else if (job.state == Job::State::Empty)
        m_text->setText(qi18n("Ready"));
    else if (job.state != Job::State::Done)
        m_text->setText(qi18n("Stopped · finished points kept: {}", points));
    else
        m_text->setText(qi18n("Finished · points verified: {}", points));
    const Progress progress = running ? job.progress.value_or(Progress{}) : Progress{};
    m_bar->setValue(progress.total > 0 ? static_cast<int>(1000 * progress.done / progress.total) : 0);
}

QString progressText(const Job& job) {
    if (!job.progress)
        return qi18n("Starting…");
    return qi18n("Measuring {} · {} of {}", describe(job.progress->point), job.progress->done + 1, job.progress->total);
}

std::optional<Verdict> troubleOf(const Job& job, const Run& machine) {
    const std::vector<Result>& results = job.run.results;
    const auto any = [&](Status status) { return std::ranges::count(results, status, &Result::status) > 0; };
    if (!any(Status::Wrong) && job.state == Job::State::Failed)
        return Verdict{.level = Verdict::Level::Warn,
                       .title = i18n("The measurement did not finish"),
                       .detail = job.failure.toStdString() +
                                 (any(Status::Ok) ? " " + i18n("Finished points are kept.") : "")};
    if (any(Status::Wrong) || any(Status::Failed))
        return judge({}, results);
    for (const Notice& notice : job.run.notices)
        if (notice.topic.empty() &&
            std::ranges::find(machine.notices, notice.detail, &Notice::detail) == machine.notices.end())
            return Verdict{.level = Verdict::Level::Warn, .title = notice.title, .detail = notice.detail};
    return std::nullopt;
}

} // namespace wg::ui
