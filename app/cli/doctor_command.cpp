#include "app/cli/commands.h"
#include "app/cli/orders.h"
#include "app/cli/result_table.h"
#include "app/cli/terminal.h"
#include "core/model/json.h"

#include <algorithm>

namespace wg::cli {

Exit runDoctor(const Reach& reach, Output output) {
    const Run run = gather({Order::Kind::Doctor}, reach, output == Output::Events);
    if (output == Output::Json)
        print(toRunFile(run));
    for (const Verdict& verdict : output == Output::Table ? run.verdicts : std::vector<Verdict>()) {
        const std::string machine = machineOf(verdict.device);
        print(machine.empty() ? "" : machine + "\n\n");
        for (const Finding& finding : run.findings)
            print(machineOf(finding.device) == machine ? findingLines(finding) : "");
        print(verdictLines({.level = verdict.level, .title = verdict.title}));
    }
    if (std::ranges::count(run.verdicts, Verdict::Level::Fail, &Verdict::level) > 0)
        return Exit::Wrong;
    return anyMachineFailed(run) ? Exit::CouldNotRun : Exit::Fine;
}

} // namespace wg::cli
