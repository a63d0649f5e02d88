#pragma once

#include "core/engine/device.h"
#include "core/engine/plan.h"

namespace wg {

/// How the runner reaches the hardware.
struct Hardware {
    std::function<std::unique_ptr<Device>(const DeviceInfo&)> openDevice;
    std::function<std::unique_ptr<Sensors>(const std::string& key)> openSensors;
};

/// Measures every series on every device of `start`, and tells `sink` as it goes, from the Run to Finished.
/// A device that fails is left at that point, and the next one is measured.
void execute(const Run& start, const std::vector<Series>& series, const Hardware& hardware, const EventSink& sink);

} // namespace wg
