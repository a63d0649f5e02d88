// compare and report, which take the same inputs.

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/model/errors.h"
#include "core/model/files.h"
#include "core/model/i18n.h"
#include "core/model/json_text.h"
#include "core/model/text.h"
#include "core/results/csv.h"
#include "core/results/history.h"
#include "core/results/import/import.h"
#include "core/results/lab_report.h"
#include "core/results/machine_book.h"
#include "core/results/references.h"
#include "core/results/report.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace wg::cli {
namespace {

Run runNamed(const std::string& name) {
    std::error_code error;
    if (std::filesystem::exists(name, error))
        return loadAnything(name);
    if (name.starts_with("ref:")) {
        const auto found = std::ranges::find(references(), name, &Reference::id);
        if (found == references().end())
            throw UsageError(i18n("There is no reference '{}'. 'warpgauge-cli history' lists them.", name));
        return *found->run;
    }
    const std::filesystem::path saved = History().pathOf(name);
    return loadAnything(std::filesystem::exists(saved, error) ? saved : std::filesystem::path(name));
}

using Inputs = std::vector<std::pair<std::string, Run>>;

Inputs inputsOf(const CompareOptions& options) {
    Inputs inputs;
    std::ranges::transform(options.inputs, std::back_inserter(inputs),
                           [](const std::string& name) { return std::pair(name, runNamed(name)); });
    return inputs;
}

std::vector<Entrant> entrantsFor(Inputs inputs, const CompareOptions& options) {
    std::vector<Entrant> entrants;
    for (auto& [name, loaded] : inputs) {
        const auto run = std::make_shared<Run>(
            loaded.machines.empty() ? std::move(loaded) : MachineBook::load().labelled(std::move(loaded)));
        if (run->devices.empty())
            throw UsageError(i18n("'{}' has no device. 'warpgauge-cli import' says what it has.", name));
        for (const Entrant& entrant : entrantsOf(run)) {
            if (entrants.size() == mostEntrants)
                throw UsageError(i18n("At most {} devices can be compared at once.", mostEntrants) + " " +
                                 i18n("'report --lab' takes any number."));
            if (entrants.size() < options.prices.size())
                run->devices.at(entrant.device - run->devices.data()).price = options.prices[entrants.size()];
            entrants.push_back(entrant);
        }
    }
    const bool priced = std::ranges::all_of(options.prices, [](double price) { return price > 0 && price < 1e15; });
    if (!options.prices.empty() && (options.prices.size() != entrants.size() || !priced))
        throw UsageError(i18n("Give --price, above 0, once for each of the {} devices.", entrants.size()));
    if (options.baseline < 1 || options.baseline > entrants.size())
        throw UsageError(i18n("--baseline takes a device's place, from 1 to {}.", entrants.size()));
    tellApart(entrants);
    return entrants;
}

std::string asJson(const std::vector<Entrant>& entrants, std::size_t baseline, const Scoreboard& board) {
    using Json = nlohmann::ordered_json;
    Json document{{"baseline", baseline},       {"devices", Json::array()}, {"rows", Json::array()},
                  {"warnings", board.warnings}, {"history", board.history}, {"regressed", board.regressed}};
    for (const Entrant& entrant : entrants)
        document["devices"].push_back({{"label", entrant.label},
                                       {"name", entrant.device->name},
                                       {"origin", symbol(entrant.run->originOrMeasured())}});
    for (const Scoreboard::Row& row : board.rows) {
        Json cells = Json::array();
        for (const Scoreboard::Cell& cell : row.cells) {
            Json& entry = cells.emplace_back(Json::object());
            if (cell.value)
                entry["value"] = *cell.value;
            if (cell.result && cell.result->point.size.value > 0)
                entry["size"] = cell.result->point.size.value;
            if (cell.ratio)
                entry.update({{"ratio", *cell.ratio}, {"clear", cell.clear}, {"like_for_like", cell.likeForLike}});
        }
        document["rows"].push_back({{"benchmark", row.benchmark->key},
                                    {"variant", row.variant->key},
                                    {"unit", symbol(unitOf(row.variant->recipe))},
                                    {"cells", cells}});
    }
    return indented(document);
}

std::string author() {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    const char* const user = std::getenv("USER");
    return i18n("By {} on {}.", user ? user : "?", host.data());
}

} // namespace

Exit compareRuns(const CompareOptions& options, Output output) {
    const std::vector<Entrant> entrants = entrantsFor(inputsOf(options), options);
    if (entrants.size() < 2)
        throw UsageError(i18n("There is only one device. Add another file, or a reference such as ref:h100."));
    const std::size_t baseline = options.baseline - 1;
    const Scoreboard board = compare(entrants, baseline,
                                     options.perWatt          ? Measure::PerWatt
                                     : options.prices.empty() ? Measure::Speed
                                                              : Measure::PerPrice);
    print(output == Output::Json ? asJson(entrants, baseline, board)
                                 : document::toPlainText(scoreboardBlocks(entrants, baseline, board)));
    return Exit::Fine;
}

Exit writeReport(const CompareOptions& options) {
    const std::string suffix = lowerCase(std::filesystem::path(options.file).extension().string());
    if (suffix != ".html" && suffix != ".md" && suffix != ".csv")
        throw UsageError(i18n("A report's name ends in .html, .md or .csv. The window also makes PDF."));
    checkWritable(options.file);
    // First, since the catalogue keeps its first wording. A table is the same in every language.
    if (suffix != ".csv")
        setLanguage(options.language.empty() ? systemLanguage() : options.language);
    static_cast<void>(suites());
    Inputs inputs = inputsOf(options);
    const auto write = [&](const document::Document& report, const std::function<std::string()>& csv) {
        saveFile(options.file, suffix == ".csv"  ? csv()
                               : suffix == ".md" ? document::toMarkdown(report)
                                                 : document::toHtml(report));
    };
    const std::string by = options.identify ? author() : "";
    const auto ofLab = [](const auto& input) {
        return input.second.machines.size() > 1 || input.second.devices.size() > mostEntrants;
    };
    if (options.lab || (options.prices.empty() && std::ranges::any_of(inputs, ofLab))) {
        const Run run = MachineBook::load().labelled(mergeRuns(std::move(inputs)));
        write(makeLabReport(surveyLab(run), run.date, by), [&] { return toCsv({run}); });
    } else {
        const std::vector<Entrant> entrants = entrantsFor(std::move(inputs), options);
        write(makeReport(entrants, options.baseline - 1, by), [&] { return reportCsv(entrants); });
    }
    return Exit::Fine;
}

} // namespace wg::cli
