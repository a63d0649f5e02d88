#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/result_table.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/backends/examine.h"
#include "core/engine/runner.h"
#include "core/health/doctor.h"
#include "core/model/errors.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json.h"
#include "core/model/overloaded.h"
#include "core/model/text.h"
#include "core/results/history.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace wg::cli {
namespace {

/// Turns the event stream into the table or the document, and the saved file.
class Reporter {
public:
    Reporter(Output output, const RunOptions& options)
        : m_output(output), m_file(options.file), m_remembered(options.remembered) {}

    void take(const Event& event) {
        const std::scoped_lock lock(m_mutex);
        if (m_closed)
            return;
        record(event, m_run);
        // Saved at every point, so that even SIGKILL keeps the finished ones.
        if (std::holds_alternative<Result>(event) && m_file && !isStream(*m_file))
            save();
        if (std::holds_alternative<Result>(event) || std::holds_alternative<Verdict>(event) ||
            std::holds_alternative<Finished>(event))
            remember();
        if (m_output == Output::Events)
            print(toLine(event) + "\n");
        else
            show(event);
    }

    /// Writes what there is, once. Later events are dropped.
    Exit close() noexcept {
        const std::scoped_lock lock(m_mutex);
        if (std::exchange(m_closed, true))
            return Exit::CouldNotRun;
        clearProgress();
        try {
            if (!m_run.complete)
                remember();
            if (m_file && !m_run.results.empty())
                save();
            if (m_output == Output::Json)
                print(toRunFile(m_run));
        } catch (const std::exception& error) {
            m_outputError = error.what();
        }
        if (!m_outputError.empty())
            printError(m_outputError);
        const auto any = [&](Status status) { return std::ranges::count(m_run.results, status, &Result::status) > 0; };
        if (any(Status::Wrong) || std::ranges::count(m_run.verdicts, Verdict::Level::Fail, &Verdict::level) > 0)
            return Exit::Wrong;
        return any(Status::Ok) && !any(Status::Failed) && m_outputError.empty() ? Exit::Fine : Exit::CouldNotRun;
    }

private:
    /// A full disk does not stop the measurements, which are still printed.
    void save() {
        try {
            saveFile(m_file.value_or(""), toRunFile(m_run));
            m_outputError.clear();
        } catch (const std::system_error& error) {
            m_outputError = error.what();
        }
    }

    /// A history that cannot be written is said once, and stops nothing.
    void remember() {
        if (!m_remembered ||
            std::ranges::count(m_run.results, Status::Unsupported, &Result::status) == std::ssize(m_run.results))
            return;
        try {
            History().save(m_id, m_run);
        } catch (const std::system_error& error) {
            const Notice notice{i18n("This run is not being kept in the history"), withoutIdentity(error.what()) + "."};
            if (!std::exchange(m_historyFailed, true))
                m_output == Output::Events ? print(toLine(notice) + "\n") : printNotice(notice);
        }
    }

    void show(const Event& event) const {
        const bool table = m_output == Output::Table;
        // Only an acceptance run has several findings to sum up. In any other, the verdict says the same.
        const bool staged = table && !m_run.findings.empty() && m_run.findings.front().check == "doctor";
        std::visit(
            Overloaded{[&](const Run& start) {
                           for (const Notice& notice : start.notices)
                               if (!staged || notice.topic.empty())
                                   printNotice(notice);
                           for (const Finding& finding : start.findings)
                               print(staged ? findingLines(finding) + (&finding == &start.findings.back() ? "\n" : "")
                                            : "");
                       },
                       [](const Notice& notice) { printNotice(notice); },
                       [](const Progress& progress) {
                           const std::string place = progress.secondsLeft
                                                         ? i18n("{} left", formatDuration(*progress.secondsLeft))
                                                         : i18n("{} of {}", progress.done + 1, progress.total);
                           showProgress(static_cast<double>(progress.done) / static_cast<double>(progress.total),
                                        place + " · " + describe(progress.point));
                       },
                       [](const Milestone& at) {
                           showProgress(static_cast<double>(at.step) / static_cast<double>(at.steps),
                                        i18n("step {} of {} · loss {:.3f} · {:.1f}% right", formatCount(at.step),
                                             formatCount(at.steps), at.loss, 100 * at.accuracy));
                       },
                       [&](const Finding& finding) { print(staged ? findingLines(finding) : ""); },
                       [&](const Result&) { print(table ? tableLines(m_run) : ""); },
                       [&](const Verdict& verdict) { print(table ? verdictLines(verdict) : ""); }, [](const auto&) {}},
            event);
    }

    Output m_output;
    std::optional<std::string> m_file;
    bool m_remembered;
    bool m_historyFailed = false;
    std::string m_id = History::newId(Run::begin());
    std::mutex m_mutex;
    Run m_run = Run::begin();
    std::string m_outputError;
    bool m_closed = false;
};

} // namespace

Exit runBenchmarks(const RunOptions& options, Output output) {
    const Plan planned = plan(options.request);
    if (options.file)
        checkWritable(*options.file);
    // The doctor looks at the whole machine.
    Run start = discover(planned.acceptance ? std::vector<std::string>() : options.request.devices);
    if (planned.acceptance)
        start.findings = diagnose(examine(start));
    // A card that was asked for may be missing for the reason that a notice gives.
    try {
        start.devices = chooseDevices(options.request.devices, start);
    } catch (const UsageError& error) {
        const auto why = std::ranges::find(start.notices, "cuda", &Notice::topic);
        throw UsageError(error.what() + (why == start.notices.end() ? "" : " " + why->title + ". " + why->detail));
    }
    start.settings = options.request;
    start.name = options.name;

    Reporter reporter(output, options);
    const InterruptGuard guard([&] { reporter.close(); });
    try {
        execute(start, planned, {openDevice, openSensors}, [&](const Event& event) { reporter.take(event); });
    } catch (...) {
        reporter.close();
        throw;
    }
    return reporter.close();
}

} // namespace wg::cli
