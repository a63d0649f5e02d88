#include "core/model/run.h"

#include "core/model/i18n.h"
#include "core/model/overloaded.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>

namespace wg {

const char* programVersion() {
    return WARPGAUGE_VERSION;
}

const char* markOf(Verdict::Level level) {
    return std::array{"✓", "?", "!", "✕"}.at(static_cast<std::size_t>(level));
}

const char* symbol(Run::Origin origin) {
    return std::array{"measured", "imported", "published", "theoretical"}.at(static_cast<std::size_t>(origin));
}

std::string originText(const Run& run) {
    return std::array{i18n("measured"), i18n("imported"), i18n("published"), i18n("theoretical")}.at(
        static_cast<std::size_t>(run.originOrMeasured()));
}

Run Run::begin() {
    return {.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
            .versions = {{"warpgauge", programVersion()}}};
}

const DeviceInfo* Run::findDevice(std::string_view id) const {
    const auto found = std::ranges::find(devices, id, &DeviceInfo::id);
    return found == devices.end() ? nullptr : &*found;
}

std::vector<std::vector<const DeviceInfo*>> Run::cards() const {
    std::vector<std::vector<const DeviceInfo*>> groups;
    for (const DeviceInfo& device : devices) {
        const auto same = std::ranges::find(groups, device.key, [](const auto& group) { return group.front()->key; });
        (same == groups.end() ? groups.emplace_back() : *same).push_back(&device);
    }
    return groups;
}

Run joined(const std::vector<const Run*>& runs) {
    Run all;
    for (const Run* run : runs) {
        if (all.devices.empty()) {
            all = *run;
            continue;
        }
        const auto append = [&](auto list) {
            (all.*list).insert((all.*list).end(), (run->*list).begin(), (run->*list).end());
        };
        std::apply(
            [&](auto... lists) { (append(lists), ...); },
            std::tuple(&Run::devices, &Run::results, &Run::verdicts, &Run::findings, &Run::trace, &Run::learning));
        all.settings.devices.insert(all.settings.devices.end(), run->settings.devices.begin(),
                                    run->settings.devices.end());
        all.versions.insert(run->versions.begin(), run->versions.end());
        all.complete = all.complete && run->complete;
    }
    return all;
}

void record(const Event& event, Run& run) {
    std::visit(Overloaded{[&](const Run& start) { run = start; },
                          [&](const Result& result) { run.results.push_back(result); },
                          [&](const Notice& notice) { run.notices.push_back(notice); },
                          [&](const Verdict& verdict) { run.verdicts.push_back(verdict); },
                          [&](const Finding& finding) { run.findings.push_back(finding); },
                          [&](const Moment& moment) { run.trace.push_back(moment); },
                          [&](const Milestone& milestone) { run.learning.push_back(milestone); },
                          [&](const Finished&) { run.complete = true; }, [](const auto&) {}},
               event);
}

} // namespace wg
