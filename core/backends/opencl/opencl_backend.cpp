#include "core/backends/opencl/opencl_backend.h"

#include "core/backends/opencl/isolation.h"
#include "core/backends/opencl/opencl_device.h"
#include "core/backends/opencl/opencl_properties.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "core/model/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace wg {
namespace {

namespace fs = std::filesystem;

/// Names a folder of drivers, or with the loader that Linux distributions ship, one of them.
constexpr const char* driverVariable = "OCL_ICD_VENDORS";

/// The loader starts every installed driver at once, and one that crashes or hangs takes the process with it.
std::optional<Run> survey(const std::string& driver) {
    const auto work = [&] {
        if (!driver.empty())
            setenv(driverVariable, driver.c_str(), 1);
        Run found;
        for (auto& [device, info] : opencl::findDevices(found.notices)) {
            info.driver = driver;
            found.devices.push_back(info);
        }
        return toLine(found);
    };
    const std::optional<Event> event = parseEvent(runIsolated(work, std::chrono::seconds(8)).value_or(""));
    return event ? std::optional(std::get<Run>(*event)) : std::nullopt;
}

Run surveyEachDriver() {
    const char* folder = std::getenv(driverVariable);
    std::error_code error;
    std::set<fs::path> drivers(fs::directory_iterator(folder ? folder : "/etc/OpenCL/vendors", error), {});
    std::erase_if(drivers, [](const fs::path& path) { return path.extension() != ".icd"; });
    Run all;
    for (const fs::path& driver : drivers) {
        if (const std::optional<Run> found = survey(driver)) {
            all.devices.insert(all.devices.end(), found->devices.begin(), found->devices.end());
            all.notices.insert(all.notices.end(), found->notices.begin(), found->notices.end());
        } else {
            all.notices.push_back(
                {i18n("An OpenCL driver is broken, and was left out"),
                 i18n("The one that {} names crashed or hung. Reinstall or remove it.", driver.string())});
        }
    }
    if (all.devices.empty() && all.notices.empty())
        all.notices.push_back(
            {i18n("OpenCL crashed or hung, and was left out"), i18n("See whether clinfo does the same.")});
    return all;
}

void discoverDevices(Run& run) {
    const std::optional<Run> together = survey({});
    Run found = together ? *together : surveyEachDriver();
    // Cards come first, and the larger before the smaller.
    std::ranges::stable_sort(found.devices, std::greater(), [](const DeviceInfo& device) {
        return std::pair(device.gpu, device.computeUnits.value_or(0));
    });
    for (int index = 0; DeviceInfo & device : found.devices) {
        device.id = fmt::format("opencl:{}", index++);
        run.devices.push_back(device);
    }
    run.notices.insert(run.notices.end(), found.notices.begin(), found.notices.end());
}

std::unique_ptr<Device> open(const DeviceInfo& wanted) {
    if (!wanted.driver.empty())
        setenv(driverVariable, wanted.driver.c_str(), 1);
    std::vector<Notice> ignored;
    for (const auto& [device, info] : opencl::findDevices(ignored))
        if (info.key == wanted.key && info.summary == wanted.summary)
            return opencl::openDevice(device, wanted);
    throw DeviceError(
        i18n("OpenCL no longer shows {}. Beside a broken driver, measure one device at a time.", wanted.id));
}

} // namespace

Backend openclBackend() {
    // OpenCL has no sensors. A card that another backend knows by the same key has that one's.
    return {"opencl", discoverDevices, open, [](const std::string&) { return std::unique_ptr<Sensors>(); }};
}

} // namespace wg
