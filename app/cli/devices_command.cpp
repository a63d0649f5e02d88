#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/model/json.h"

#include <fmt/core.h>

namespace wg::cli {

Exit showDevices(Output output) {
    Run run = discover();
    run.complete = true;
    switch (output) {
    case Output::Json:
        print(toRunFile(run));
        break;
    case Output::Events:
        print(toLine(run) + "\n" + toLine(Finished{}) + "\n");
        break;
    case Output::Table:
        for (const Notice& notice : run.notices)
            printNotice(notice);
        for (const auto& card : run.cards()) {
            print(card.front()->name + "\n");
            for (const DeviceInfo* device : card)
                print(fmt::format("\n{} ({})\n{}", device->id, device->api, describe(device->properties)));
            print("\n");
        }
    }
    return Exit::Fine;
}

} // namespace wg::cli
