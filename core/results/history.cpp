#include "core/results/history.h"

#include "core/model/errors.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace wg {
namespace {

namespace fs = std::filesystem;

Run labelOf(const Run& run) {
    Run label{.date = run.date,
              .settings = run.settings,
              .origin = run.origin,
              .source = run.source,
              .name = run.name,
              .notes = run.notes};
    for (const DeviceInfo& device : run.devices)
        label.devices.push_back({.id = device.id,
                                 .key = device.key,
                                 .name = device.name,
                                 .api = device.api,
                                 .gpu = device.gpu,
                                 .price = device.price});
    return label;
}

std::optional<Run> readLabel(const fs::path& path) {
    try {
        return parseRunFile(readFile(path, largestInput));
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

} // namespace

fs::path dataFolder() {
    // The specification has a relative path ignored.
    if (const char* folder = std::getenv("XDG_DATA_HOME"); folder && *folder == '/')
        return fs::path(folder) / "warpgauge";
    const char* home = std::getenv("HOME");
    return fs::path(home ? home : "/") / ".local/share/warpgauge";
}

void applyLabel(const fs::path& path, Run& run) {
    if (const std::optional<Run> label = readLabel(fs::path(path).replace_extension(".label"));
        label && label->date == run.date) {
        run.name = label->name;
        run.notes = label->notes;
        for (DeviceInfo& device : run.devices)
            device.price = label->findDevice(device.id) ? label->findDevice(device.id)->price : std::nullopt;
    }
}

History::History() : m_folder(dataFolder() / "runs") {}

std::string History::newId(const Run& run) {
    std::string date = run.date;
    std::erase_if(date, [](char c) { return (c < '0' || c > '9') && c != 'T'; });
    return fmt::format("{}-{:08x}", date, std::random_device()());
}

std::vector<History::Entry> History::list() const {
    std::vector<Entry> entries;
    std::error_code error;
    for (fs::directory_iterator file(m_folder, error); !error && file != fs::directory_iterator();
         file.increment(error)) {
        if (file->path().extension() != ".json")
            continue;
        Entry& entry = entries.emplace_back(Entry{file->path().stem()});
        try {
            const std::optional<Run> label = readLabel(labelPathOf(entry.id));
            entry.label = label ? *label : labelOf(load(entry.id));
        } catch (const UsageError& fault) {
            entry.fault = fault.what();
        }
    }
    // An id starts with the time at which it was made, and a log has no other date.
    std::ranges::sort(entries, std::greater(), &Entry::id);
    return entries;
}

Run History::load(const std::string& id) const {
    try {
        Run run = parseRunFile(readFile(pathOf(id), largestInput));
        applyLabel(pathOf(id), run);
        return run;
    } catch (const UsageError& error) {
        throw UsageError(i18n("Cannot read '{}'. {}", pathOf(id).string(), error.what()));
    }
}

void History::save(const std::string& id, const Run& run) const {
    fs::create_directories(m_folder);
    saveFile(pathOf(id), toRunFile(run));
    // Other machines' devices arrive one by one.
    if (const std::optional<Run> label = readLabel(labelPathOf(id));
        label && label->devices.size() >= run.devices.size())
        return;
    Run fuller = labelOf(run);
    applyLabel(pathOf(id), fuller);
    relabel(id, fuller);
}

void History::relabel(const std::string& id, const Run& run) const {
    saveFile(labelPathOf(id), toRunFile(labelOf(run)));
}

void History::remove(const std::string& id) const {
    fs::remove(pathOf(id));
    fs::remove(labelPathOf(id));
}

} // namespace wg
