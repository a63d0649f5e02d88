#include "core/results/lab.h"

#include "core/health/causes.h"
#include "core/model/catalogue.h"
#include "core/model/i18n.h"
#include "core/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace wg {
namespace {

using enum Verdict::Level;

/// Healthy cards differ by about 5%. Transfers vary more, with the slot and with the host's other work.
double allowedShortfall(const Headline& headline) {
    return headline.benchmark->key == "transfer" ? 0.2 : 0.08;
}

struct Member {
    const DeviceInfo* device;
    std::vector<const Result*> results = std::vector<const Result*>(quickCheck().headlines.size());
    const Verdict* verdict = nullptr;

    double value(std::size_t column) const {
        return results[column] ? results[column]->measurement.value_or(Measurement{}).value : 0;
    }
};

std::vector<Member> membersOf(const Run& run) {
    std::vector<Member> members;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const DeviceInfo& device : run.devices) {
        places[device.id] = members.size();
        members.push_back({&device});
    }
    std::map<const Variant*, std::size_t> columns;
    for (std::size_t column = 0; column < quickCheck().headlines.size(); ++column)
        for (const Headline::Choice& choice : quickCheck().headlines[column].choices)
            columns[choice.variant] = column;
    for (const Result& result : run.results) {
        const auto column = columns.find(variantOf(result.point));
        const auto place = places.find(result.point.device);
        if (column == columns.end() || place == places.end() || result.status == Status::Unsupported)
            continue;
        // A fault counts before any figure; the first choice before a stand-in; and a large size before a small one.
        const Variant* const first = quickCheck().headlines[column->second].choices.front().variant;
        const auto rank = [&](const Result& one) {
            return std::tuple(one.status != Status::Ok, one.point.variant == first->key, one.point.size.value);
        };
        if (const Result*& kept = members[place->second].results[column->second]; !kept || rank(result) >= rank(*kept))
            kept = &result;
    }
    for (const Verdict& verdict : run.verdicts)
        if (const auto place = places.find(verdict.device); place != places.end())
            members[place->second].verdict = &verdict;
    return members;
}

/// The middle one of those that ran the same variant; of two in the middle, the faster, since faults only slow a card.
std::map<std::string, std::pair<const Member*, std::size_t>> typicalOf(const std::vector<const Member*>& twins,
                                                                       std::size_t column) {
    std::map<std::string, std::vector<const Member*>> byVariant;
    for (const Member* twin : twins)
        if (twin->value(column) > 0)
            byVariant[twin->results[column]->point.variant].push_back(twin);
    std::map<std::string, std::pair<const Member*, std::size_t>> typical;
    for (auto& [variant, measured] : byVariant) {
        std::ranges::sort(measured, {}, [&](const Member* twin) { return twin->value(column); });
        typical[variant] = {measured[measured.size() / 2], measured.size()};
    }
    return typical;
}

Cause causeOf(const Member& odd, const Member& typical, std::size_t column) {
    const Result& result = *odd.results[column];
    const Readings& own = result.sensors;
    const Readings& theirs = typical.results[column]->sensors;
    if (result.assessment && result.assessment->rating == Assessment::Rating::Low &&
        result.assessment->cause != "unexplained")
        return {result.assessment->cause, translated(result.assessment->evidence)};
    const auto under = [](const auto& one, const auto& other) {
        return one && other && static_cast<double>(*one) < 0.96 * static_cast<double>(*other);
    };
    if (own.otherProcesses.value_or(0) > 0)
        return Cause::otherProcess();
    if (result.point.benchmark == "transfer" && own.link && theirs.link && linkFault(*own.link, *theirs.link))
        return {linkFault(*own.link, *theirs.link),
                i18n("Its link ran at {}, and theirs at {}.", describe(*own.link), describe(*theirs.link))};
    if (own.throttleReasons && std::ranges::count(*own.throttleReasons, "temperature") > 0)
        return Cause::heat(own);
    if (const auto &limit = odd.device->limits.powerWatts, &usual = typical.device->limits.powerWatts;
        under(limit, usual))
        return {"power-limit",
                i18n("Its power limit is {:.0f} W, and theirs {:.0f} W.", limit.value_or(0), usual.value_or(0))};
    if (under(own.clockHertz, theirs.clockHertz))
        return {"clock", i18n("Its clock was {}, and theirs {}.", formatClock(own.clockHertz.value_or(0)),
                              formatClock(theirs.clockHertz.value_or(0)))};
    if (const auto &units = odd.device->computeUnits, &usual = typical.device->computeUnits; under(units, usual))
        return {"fewer-units",
                i18n("It has {} compute units, and they have {}.", units.value_or(0), usual.value_or(0))};
    return Cause::unexplained();
}

void addModel(Lab& lab, const std::string& name, const std::vector<const Member*>& twins) {
    const std::vector<Headline>& headlines = quickCheck().headlines;
    Lab::Model model{name, std::vector<std::optional<double>>(headlines.size())};
    std::vector<std::map<std::string, std::pair<const Member*, std::size_t>>> typical(headlines.size());
    for (std::size_t column = 0; column < headlines.size(); ++column) {
        typical[column] = typicalOf(twins, column);
        if (const auto first = typical[column].find(headlines[column].choices.front().variant->key);
            first != typical[column].end())
            model.typical[column] = first->second.first->value(column);
    }
    for (const Member* member : twins) {
        const std::string& id = member->device->id;
        Lab::Row& row =
            model.rows.emplace_back(Lab::Row{machineOf(id), localIdOf(id), std::vector<Lab::Cell>(headlines.size()),
                                             member->verdict ? member->verdict->level : Unknown});
        Finding odd{.device = id, .check = "twins", .level = Warn};
        std::optional<std::pair<bool, double>> worst;
        for (std::size_t column = 0; column < headlines.size(); ++column) {
            const Result* const result = member->results[column];
            Lab::Cell& cell = row.cells[column];
            if (!result)
                continue;
            if (!(member->value(column) > 0)) {
                cell.note = statusText(result->status);
                continue;
            }
            const Headline::Choice& choice = *headlines[column].choiceAt(result->point);
            const auto [usual, count] = typical[column].at(result->point.variant);
            const double ratio = member->value(column) / usual->value(column);
            const bool behind = ratio < 1 - allowedShortfall(headlines[column]);
            cell = {member->value(column), count > 1 ? std::optional(ratio) : std::nullopt,
                    behind || result->assessment.value_or(Assessment{}).rating == Assessment::Rating::Low,
                    &choice == headlines[column].choices.data() ? "" : choice.title};
            if (!behind)
                continue;
            // The worst figure with a known cause speaks for the card, and failing that the worst.
            const auto [cause, evidence] = causeOf(*member, *usual, column);
            if (const std::pair rank(cause == "unexplained", ratio); !worst || rank < *worst) {
                worst = rank;
                odd.cause = cause;
                odd.title = i18n("{} is {} below its twins'", choice.title, formatPercent(1 - ratio));
                odd.evidence = i18n("It gave {}, and they give {}.", formatValue(member->value(column), result->unit),
                                    formatValue(usual->value(column), result->unit)) +
                               " " + evidence;
            }
        }
        lab.compared +=
            std::ranges::any_of(row.cells, [](const Lab::Cell& cell) { return cell.ratio.has_value(); }) ? 1 : 0;
        const bool outlier = worst.has_value();
        if (member->verdict && row.level != Pass && (row.level != Warn || !outlier))
            lab.troubles.push_back({.device = id,
                                    .check = "figures",
                                    .level = row.level,
                                    .title = translated(member->verdict->title),
                                    .evidence = translated(member->verdict->detail)});
        if (outlier)
            lab.troubles.push_back(odd);
        row.level = outlier ? std::max(row.level, Warn) : row.level;
    }
    std::ranges::stable_sort(model.rows, {}, [](const Lab::Row& row) {
        return std::tuple(row.level != Fail, row.level != Warn, std::string_view(row.machine), row.slot.size(),
                          std::string_view(row.slot));
    });
    lab.models.push_back(std::move(model));
}

} // namespace

Verdict Lab::verdict() const {
    std::set<std::string> troubled;
    const auto lost = std::ranges::count(troubles, "machine", &Finding::check);
    for (const Finding& trouble : troubles)
        if (trouble.check != "machine")
            troubled.insert(trouble.device);
    const std::string extent = i18n("Devices: {}. Machines: {}.", formatCount(devices), formatCount(machines));
    if (!troubled.empty())
        return {{},
                std::max(troubles.front().level, Warn),
                troubled.size() == 1 ? i18n("One device needs a look")
                                     : i18n("{} devices need a look", formatCount(troubled.size())),
                extent + (lost > 0 ? " " + i18n("Machines that did not finish: {}.", lost) : "")};
    if (lost > 0)
        return {{},
                Warn,
                lost == 1 ? i18n("One machine did not finish") : i18n("{} machines did not finish", lost),
                extent};
    const auto unfinished = [](const Model& model) { return std::ranges::count(model.rows, Unknown, &Row::level) > 0; };
    if (devices == 0 || pending || std::ranges::any_of(models, unfinished))
        return {{}, Unknown, i18n("Not every device has been measured"), extent};
    return {{},
            Pass,
            compared > 0 ? i18n("No device lags behind its twins")
                         : i18n("No device has a fault, and none has a twin to be set against"),
            extent};
}

Lab surveyLab(const Run& run) {
    const std::vector<Member> members = membersOf(run);
    std::map<std::string, std::vector<const Member*>> byModel;
    std::set<std::string> machines;
    for (const Member& member : members) {
        byModel[shortName(*member.device) + (member.device->api == "OpenCL" ? ", OpenCL" : "")].push_back(&member);
        machines.insert(machineOf(member.device->id));
    }
    Lab lab{.devices = members.size()};
    for (const auto& [name, twins] : byModel)
        addModel(lab, name, twins);
    for (const Machine& machine : run.machines) {
        machines.insert(machine.name);
        lab.pending = lab.pending || machine.state < Machine::State::Done;
        if (machine.state == Machine::State::Failed)
            lab.troubles.push_back({.device = idOn(machine.name, {}),
                                    .check = "machine",
                                    .level = Warn,
                                    .cause = machine.cause,
                                    .title = i18n("It did not finish"),
                                    .evidence = translated(machine.detail)});
    }
    lab.machines = machines.size();
    std::ranges::stable_sort(lab.troubles, std::greater(), &Finding::level);
    std::ranges::stable_sort(lab.models, std::greater(), [](const Lab::Model& model) {
        const Verdict::Level worst = model.rows.front().level;
        return std::pair(worst == Unknown ? Pass : worst, model.rows.size());
    });
    return lab;
}

} // namespace wg
