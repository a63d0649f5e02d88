#include "core/model/text.h"
#include "core/results/lab.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace wg {
namespace {

/// Whether `machine` is known to have another card in the place of one of the run's own.
bool holdsOtherCards(const std::map<std::string, std::string>& keys, const std::string& machine, const Run& run) {
    return std::ranges::any_of(run.devices, [&](const DeviceInfo& device) {
        const auto known = keys.find(idOn(machine, device.id));
        return machineOf(device.id).empty() && known != keys.end() && known->second != device.key;
    });
}

} // namespace

Run mergeRuns(std::vector<std::pair<std::string, Run>> runs) {
    std::ranges::stable_sort(runs, std::greater(),
                             [](const auto& named) -> const std::string& { return named.second.date; });
    std::map<std::string, std::string> keys; // By id.
    std::set<std::string> machines;
    std::vector<const Run*> parts;
    std::set<std::string> stems;
    for (auto& [file, run] : runs) {
        const bool named = !run.name.empty() && run.machines.empty();
        const std::string name = oneLine(named ? run.name : std::filesystem::path(file).stem().string());
        std::string own = run.machines.empty() ? name : "";
        // Runs of one name that hold different cards are different machines. So are files of one name, always.
        const auto taken = [&] {
            return holdsOtherCards(keys, own, run) || (!named && run.machines.empty() && !stems.insert(own).second);
        };
        for (int number = 2; taken(); ++number)
            own = fmt::format("{} ({})", name, number);
        renameMachines(run, [&](const std::string& machine) { return machine.empty() ? own : machine; });
        const auto known = [&](const std::string& id) { return keys.contains(id); };
        std::erase_if(run.results, [&](const Result& result) { return known(result.point.device); });
        std::erase_if(run.devices, [&](const DeviceInfo& device) { return known(device.id); });
        const auto drop = [&](auto&... lists) {
            (std::erase_if(lists, [&](const auto& entry) { return known(entry.device); }), ...);
        };
        drop(run.verdicts, run.findings, run.trace, run.learning);
        std::erase_if(run.machines, [&](const Machine& machine) { return !machines.insert(machine.name).second; });
        for (const DeviceInfo& device : run.devices)
            keys[device.id] = device.key;
        parts.push_back(&run);
    }
    return joined(parts);
}

} // namespace wg
