#include "core/results/machine_book.h"

#include "core/model/errors.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json_text.h"
#include "core/model/text.h"
#include "core/results/history.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace wg {
namespace {

constexpr int bookFormat = 1;

std::filesystem::path bookPath() {
    return dataFolder() / "machines.json";
}

} // namespace

MachineBook MachineBook::load() {
    if (std::error_code unknown; !std::filesystem::exists(bookPath(), unknown))
        return {};
    const auto refusal = [](const std::string& why) {
        return UsageError(i18n("Cannot read '{}'. {}", bookPath().string(), why));
    };
    try {
        const nlohmann::json json = nlohmann::json::parse(readFile(bookPath(), mib));
        if (json.at("format") != bookFormat)
            throw UsageError(i18n("It is from a newer Warpgauge."));
        MachineBook book;
        json.at("hosts").get_to(book.hosts);
        json.at("labels").get_to(book.labels);
        return book;
    } catch (const nlohmann::json::exception&) {
        throw refusal(i18n("It is damaged. Mend it, or delete it to start afresh."));
    } catch (const UsageError& error) {
        throw refusal(error.what());
    }
}

MachineBook MachineBook::update(const std::function<void(MachineBook&)>& change) {
    MachineBook book = load();
    change(book);
    std::filesystem::create_directories(dataFolder());
    const nlohmann::json json{{"format", bookFormat}, {"hosts", book.hosts}, {"labels", book.labels}};
    saveFile(bookPath(), indented(json));
    return book;
}

std::string MachineBook::labelOf(const std::string& machine) const {
    const auto found = labels.find(machine);
    return found == labels.end() ? machine : found->second;
}

void MachineBook::setLabel(const std::string& machine, const std::string& label) {
    const std::string plain(trimmed(oneLine(label)));
    for (const auto& [other, taken] : labels)
        if (other != machine && taken == plain)
            throw UsageError(i18n("Another machine has the label '{}'.", excerpt(plain)));
    labels.erase(machine);
    if (!plain.empty() && plain != machine)
        labels[machine] = plain;
}

Run MachineBook::labelled(Run run) const {
    for (Machine& machine : run.machines) {
        // Only what ssh or srun said can name the machine, and that follows a sentence of ours.
        std::string& detail = machine.detail;
        const std::string label = labelOf(machine.name);
        const auto inWord = [&](std::size_t at) {
            return at < detail.size() && std::isalnum(static_cast<unsigned char>(detail[at])) != 0;
        };
        std::size_t at = std::min(detail.find(". "), detail.find(": "));
        while (!machine.name.empty() && (at = detail.find(machine.name, at)) != std::string::npos) {
            const bool whole = !inWord(at - 1) && !inWord(at + machine.name.size());
            if (whole)
                detail.replace(at, machine.name.size(), label);
            at += whole ? label.size() : 1;
        }
    }
    // A label may be another machine's plain name, and the two must not become one.
    std::map<std::string, std::string> given;
    std::set<std::string> taken;
    renameMachines(run, [&](const std::string& machine) {
        const auto [entry, added] = given.try_emplace(machine, labelOf(machine));
        for (int number = 2; added && !taken.insert(entry->second).second; ++number)
            entry->second = fmt::format("{} ({})", labelOf(machine), number);
        return entry->second;
    });
    return run;
}

} // namespace wg
