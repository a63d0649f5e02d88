#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/orders.h"
#include "app/cli/run_view.h"
#include "app/cli/terminal.h"
#include "core/engine/stopwatch.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json.h"
#include "core/model/text.h"
#include "core/results/history.h"
#include "core/results/lab.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace wg::cli {
namespace {

/// Turns the event stream into the table or the document, and the saved file.
class Reporter {
public:
    Reporter(Output output, const RunOptions& options, const Reach& reach)
        : m_output(output), m_options(options), m_view(m_run, reach, output == Output::Table) {}

    void take(const Event& event) {
        const std::scoped_lock lock(m_mutex);
        if (m_closed)
            return;
        if (const auto* start = std::get_if<Run>(&event)) {
            Run named = *start;
            named.name = m_options.name;
            return pass(named);
        }
        if (std::holds_alternative<Finished>(event))
            judgeTwins();
        pass(event);
    }

    /// Writes what there is, once. Later events are dropped.
    Exit close() noexcept {
        const std::scoped_lock lock(m_mutex);
        if (std::exchange(m_closed, true) || m_run.date.empty())
            return Exit::CouldNotRun;
        clearProgress();
        try {
            remember();
            if (m_options.file && (!m_run.results.empty() || !m_run.machines.empty()))
                save();
            m_view.close();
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
        const bool whole = !any(Status::Failed) && !anyMachineFailed(m_run) && m_outputError.empty();
        return any(Status::Ok) && whole ? Exit::Fine : Exit::CouldNotRun;
    }

private:
    void pass(const Event& event) {
        record(event, m_run);
        m_unsaved = m_unsaved || std::holds_alternative<Result>(event) || std::holds_alternative<Verdict>(event) ||
                    std::holds_alternative<Finished>(event);
        // Saved at every point, so that even SIGKILL keeps the finished ones. A whole lab's file takes long to write,
        // so that gets a tenth of the time.
        if (m_unsaved &&
            (m_run.complete || m_run.machines.size() < 2 || m_sinceSaving.seconds() > 10 * m_savingSeconds)) {
            const Stopwatch watch;
            if (m_options.file && !isStream(*m_options.file))
                save();
            remember();
            m_unsaved = false;
            m_savingSeconds = watch.seconds();
            m_sinceSaving = {};
        }
        if (m_output == Output::Events)
            print(toLine(event) + "\n");
        else
            m_view.show(event);
    }

    void judgeTwins() {
        const Lab lab = surveyLab(m_run);
        if (lab.compared == 0 && m_run.machines.size() < 2)
            return;
        for (const Finding& trouble : lab.troubles)
            if (trouble.check == "twins")
                pass(trouble);
        pass(lab.verdict());
    }

    /// A full disk does not stop the measurements, which are still printed.
    void save() {
        try {
            saveFile(m_options.file.value_or(""), toRunFile(m_run));
            m_outputError.clear();
        } catch (const std::system_error& error) {
            m_outputError = error.what();
        }
    }

    /// A history that cannot be written is said once, and stops nothing.
    void remember() {
        if (!m_options.remembered ||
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

    Output m_output;
    const RunOptions& m_options;
    bool m_historyFailed = false;
    std::string m_id = History::newId(Run::begin());
    std::mutex m_mutex;
    Run m_run;
    RunView m_view;
    bool m_unsaved = false;
    Stopwatch m_sinceSaving;
    double m_savingSeconds = 0;
    std::string m_outputError;
    bool m_closed = false;
};

} // namespace

Exit runBenchmarks(const RunOptions& options, const Reach& reach, Output output) {
    if (options.file)
        checkWritable(*options.file);
    Reporter reporter(output, options, reach);
    const InterruptGuard guard([&] { reporter.close(); });
    try {
        carryOut({Order::Kind::Run, options.request}, reach, [&](const Event& event) { reporter.take(event); });
    } catch (...) {
        reporter.close();
        throw;
    }
    return reporter.close();
}

} // namespace wg::cli
