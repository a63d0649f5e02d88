#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/backends/backends.h"
#include "core/model/json.h"

#include <thread>

namespace wg::cli {

Exit streamSensors(const std::string& deviceKey) {
    const std::unique_ptr<Sensors> sensors = openSensors(deviceKey);
    for (;;) {
        print(toLine(sensors->read()) + "\n");
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
}

} // namespace wg::cli
