#include "ui/widgets/job_controls.h"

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

} // namespace wg::ui
