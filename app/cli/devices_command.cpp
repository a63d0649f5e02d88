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
        for (const DeviceInfo& device : run.devices)
            print(fmt::format("{}  {}\n{}\n", device.id, device.name, describe(device.properties)));
    }
    return Exit::Fine;
}

} // namespace wg::cli
