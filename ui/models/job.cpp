#include "ui/models/job.h"

#include "core/model/catalogue.h"
#include "core/model/overloaded.h"
#include "ui/text.h"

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

} // namespace wg::ui
