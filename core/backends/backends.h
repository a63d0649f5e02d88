#pragma once

#include "core/engine/device.h"
#include "core/model/run.h"

namespace wg {

/// This machine's devices, the best first and the processor last, as a run with no results.
Run discover();

std::unique_ptr<Device> openDevice(const DeviceInfo& info);

/// Opens no device. Where there are no sensors, every reading is empty.
std::unique_ptr<Sensors> openSensors(const std::string& key);

} // namespace wg
