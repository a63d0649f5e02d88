#include "app/cli/commands.h"
#include "app/cli/orders.h"

namespace wg::cli {

Exit streamSensors(const std::string& deviceKey, const Reach& reach) {
    gather({.kind = Order::Kind::Sensors, .deviceKey = deviceKey}, reach, true);
    return Exit::CouldNotRun;
}

} // namespace wg::cli
