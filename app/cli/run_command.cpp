#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/result_table.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/engine/runner.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json.h"
#include "core/model/overloaded.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace wg::cli {
namespace {

/// Turns the event stream into the table or the document, and the saved file.
class Reporter {
public:
    Reporter(Output output, std::optional<std::string> file) : m_output(output), m_file(std::move(file)) {}

    void take(const Event& event) {
        const std::scoped_lock lock(m_mutex);
        if (m_closed)
            return;
        record(event, m_run);
        // Saved at every point, so that even SIGKILL keeps the finished ones.
        if (std::holds_alternative<Result>(event) && m_file && !isStream(*m_file))
            save();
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
        if (any(Status::Wrong))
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

    void show(const Event& event) const {
        const bool table = m_output == Output::Table;
        std::visit(Overloaded{[](const Run& start) { std::ranges::for_each(start.notices, printNotice); },
                              [](const Notice& notice) { printNotice(notice); },
                              [](const Progress& progress) {
                                  showProgress(static_cast<double>(progress.done) / static_cast<double>(progress.total),
                                               i18n("{} of {} · {}", progress.done + 1, progress.total,
                                                    describe(progress.point)));
                              },
                              [&](const Result&) { print(table ? tableLines(m_run) : ""); },
                              [&](const Verdict& verdict) { print(table ? verdictLines(verdict) : ""); },
                              [](const auto&) {}},
                   event);
    }

    Output m_output;
    std::optional<std::string> m_file;
    std::mutex m_mutex;
    Run m_run = Run::begin();
    std::string m_outputError;
    bool m_closed = false;
};

} // namespace

Exit runBenchmarks(const RunOptions& options, Output output) {
    const std::vector<Series> series = plan(options.request);
    if (options.file)
        checkWritable(*options.file);
    Run start = discover(options.request.devices);
    start.devices = chooseDevices(options.request.devices, start);
    start.settings = options.request;

    Reporter reporter(output, options.file);
    const InterruptGuard guard([&] { reporter.close(); });
    try {
        execute(start, series, {openDevice, openSensors}, [&](const Event& event) { reporter.take(event); });
    } catch (...) {
        reporter.close();
        throw;
    }
    return reporter.close();
}

} // namespace wg::cli
