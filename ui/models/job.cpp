#include "ui/models/job.h"

#include "core/health/verdict.h"
#include "core/model/catalogue.h"
#include "core/model/overloaded.h"
#include "ui/text.h"

#include <algorithm>

namespace wg::ui {

void Job::take(const Event& event) {
    record(event, run);
    std::visit(Overloaded{[this](const Progress& next) { progress = next; },
                          [this](const Specimens& shown) { specimens = shown; },
                          [this](const BlockTrace& trace) { traces.push_back(trace); }, [](const auto&) {}},
               event);
}

void Job::end(const QString& workerFailure) {
    failure = workerFailure.isEmpty() && run.machines.size() == 1 ? qt(run.machines.front().detail) : workerFailure;
    state = failure.isEmpty() ? State::Done : State::Failed;
    const Point inFlight = progress.value_or(Progress{}).point;
    if (state == State::Failed && progress && run.machines.size() < 2 &&
        (run.results.empty() || run.results.back().point != inFlight))
        run.results.push_back(
            {.point = inFlight, .status = Status::Failed, .unit = unitOf(inFlight), .reason = failure.toStdString()});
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
