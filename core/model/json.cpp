#include "core/model/json.h"

#include "core/model/catalogue.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "core/model/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace wg {
namespace {

using Json = nlohmann::ordered_json;

void require(bool condition) {
    if (!condition)
        throw std::invalid_argument("malformed event");
}

/// A number for which 0 stands for unknown, and is left out.
template <class T>
void unlessZero(const char* key, T& number, auto&& field, bool known = false) {
    std::optional<T> given = known || number != 0 ? std::optional(number) : std::nullopt;
    field(key, given);
    number = given.value_or(0);
}

// Each type lists its keys once, in fields(); write() and read() walk that list.

void fields(Property& v, auto&& field) {
    field("group", v.group);
    field("name", v.name);
    field("value", v.value);
}

void fields(Peak& v, auto&& field) {
    field("value", v.value);
    field("clock_hz", v.clockHertz);
    require(v.value > 0);
}

void fields(PcieLink& v, auto&& field) {
    field("generation", v.generation);
    field("lanes", v.lanes);
}

void fields(Shape& v, auto&& field) {
    field("m", v.m);
    field("n", v.n);
    field("k", v.k);
}

void fields(Sustained& v, auto&& field) {
    field("value", v.value);
    field("power_w", v.watts);
    require(v.value > 0 && v.watts > 0);
}

void fields(Limits& v, auto&& field) {
    field("clock_hz", v.clockHertz);
    field("power_w", v.powerWatts);
    field("default_power_w", v.defaultPowerWatts);
    field("shutdown_c", v.shutdownCelsius);
    field("pcie", v.link);
}

void fields(Assessment& v, auto&& field) {
    field("rating", v.rating);
    field("least", v.least);
    field("most", v.most);
    field("cause", v.cause);
    field("evidence", v.evidence);
}

void fields(DeviceInfo& v, auto&& field) {
    field("id", v.id);
    field("key", v.key);
    field("name", v.name);
    field("api", v.api);
    field("summary", v.summary);
    field("compute_capability", v.computeCapability);
    field("compute_units", v.computeUnits);
    field("memory_bytes", v.memoryBytes);
    field("cache_bytes", v.cacheBytes);
    field("cache_name", v.cacheName);
    field("gpu", v.gpu);
    field("watchdog", v.watchdog);
    field("driver", v.driver);
    field("peaks", v.peaks);
    field("limits", v.limits);
    field("price", v.price);
    field("properties", v.properties);
}

void fields(Readings& v, auto&& field) {
    field("clock_hz", v.clockHertz);
    field("power_w", v.powerWatts);
    field("temperature_c", v.temperatureCelsius);
    field("memory_used_bytes", v.memoryUsedBytes);
    field("throttle_reasons", v.throttleReasons);
    field("pcie", v.link);
    field("other_processes", v.otherProcesses);
}

void fields(Point& v, auto&& field) {
    field("device", v.device);
    field("benchmark", v.benchmark);
    field("variant", v.variant);
    unlessZero("size", v.size.value, field);
    field("shape", v.size.shape);
    unlessZero("layer", v.size.layer, field);
}

void fields(Result& v, auto&& field) {
    fields(v.point, field);
    field("status", v.status);
    field("unit", v.unit);
    if (v.status == Status::Ok) {
        Measurement& m = v.measurement ? *v.measurement : v.measurement.emplace();
        field("value", m.value);
        unlessZero("spread", m.spread, field, m.hasSpread());
        unlessZero("samples", m.samples, field);
        field("throttled_samples", m.throttledSamples);
        field("error", m.error);
        field("sustained", m.sustained);
        require(m.value > 0 && m.spread >= 0);
    }
    field("reason", v.reason);
    field("parameters", v.parameters);
    field("sensors", v.sensors);
    field("assessment", v.assessment);
}

void fields(Request& v, auto&& field) {
    field("benchmarks", v.benchmarks);
    field("devices", v.devices);
    field("variants", v.variants);
    field("sizes", v.sizes);
    field("seconds", v.seconds);
    field("stop_c", v.stopCelsius);
    field("epochs", v.epochs);
    unlessZero("together", v.together, field);
}

void fields(Notice& v, auto&& field) {
    field("title", v.title);
    field("detail", v.detail);
    field("topic", v.topic);
    field("machine", v.machine);
}

void fields(Machine& v, auto&& field) {
    field("name", v.name);
    field("state", v.state);
    field("cause", v.cause);
    field("detail", v.detail);
    field("versions", v.versions);
}

void fields(Verdict& v, auto&& field) {
    field("device", v.device);
    field("level", v.level);
    field("title", v.title);
    field("detail", v.detail);
    field("untested", v.untested);
}

void fields(Finding& v, auto&& field) {
    field("device", v.device);
    field("check", v.check);
    field("step", v.step);
    field("level", v.level);
    field("cause", v.cause);
    field("title", v.title);
    field("evidence", v.evidence);
    field("fix", v.fix);
}

void fields(Moment& v, auto&& field) {
    field("device", v.device);
    field("variant", v.variant);
    field("seconds", v.seconds);
    field("value", v.value);
    field("sensors", v.sensors);
}

void fields(Milestone& v, auto&& field) {
    field("device", v.device);
    field("step", v.step);
    field("steps", v.steps);
    field("seconds", v.seconds);
    field("loss", v.loss);
    field("accuracy", v.accuracy);
    field("guesses", v.guesses);
}

void fields(Specimens& v, auto&& field) {
    field("classes", v.classes);
    field("labels", v.labels);
    field("pixels", v.pixels);
}

void fields(BlockTrace& v, auto&& field) {
    field("elements", v.elements);
    field("block_size", v.blockSize);
    field("resident_blocks", v.residentBlocks);
    field("resident_threads", v.residentThreads);
    field("multiprocessor", v.multiprocessor);
    field("start_ns", v.startNanoseconds);
    field("ns", v.nanoseconds);
    const auto within = [](std::uint64_t number, std::uint64_t most) { return number > 0 && number <= most; };
    require(within(v.blockSize, 1024) && within(v.residentBlocks, 256) && within(v.residentThreads, 1 << 16) &&
            within(v.multiprocessor.size(), BlockTrace::mostBlocks) && std::ranges::max(v.multiprocessor) < 1024 &&
            v.startNanoseconds.size() == v.multiprocessor.size() && v.nanoseconds.size() == v.multiprocessor.size());
}

void fields(Run& v, auto&& field) {
    std::uint64_t format = runFormat;
    field("format", format);
    require(format == runFormat);
    field("date", v.date);
    field("complete", v.complete);
    field("name", v.name);
    field("notes", v.notes);
    field("origin", v.origin);
    field("source", v.source);
    field("versions", v.versions);
    field("settings", v.settings);
    field("machines", v.machines);
    field("devices", v.devices);
    field("notices", v.notices);
    field("results", v.results);
    field("verdicts", v.verdicts);
    field("findings", v.findings);
    field("trace", v.trace);
    field("learning", v.learning);
}

void fields(Progress& v, auto&& field) {
    fields(v.point, field);
    field("done", v.done);
    field("total", v.total);
    field("expected_seconds", v.expectedSeconds);
    field("seconds_left", v.secondsLeft);
}

void fields(Finished& /*v*/, auto&& /*field*/) {}

void fields(Waiting& /*v*/, auto&& /*field*/) {}

void fields(Order& v, auto&& field) {
    field("order", v.kind);
    field("request", v.request);
    field("data", v.request.data);
    field("key", v.deviceKey);
}

const char* symbol(Order::Kind kind) {
    return std::array{"devices", "doctor", "run", "sensors"}.at(static_cast<std::size_t>(kind));
}

template <class T, template <class...> class Template>
constexpr bool isA = false;
template <template <class...> class Template, class... Args>
constexpr bool isA<Template<Args...>, Template> = true;

template <class T>
constexpr bool isPlain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <class T>
Json write(T& value) {
    Json json = Json::object();
    if constexpr (isPlain<T>) {
        json = value;
    } else if constexpr (std::is_enum_v<T>) {
        json = symbol(value);
    } else if constexpr (isA<T, std::optional>) {
        json = value ? write(*value) : Json();
    } else if constexpr (isA<T, std::variant>) {
        json = std::visit([](auto& held) { return write(held); }, value);
    } else if constexpr (isA<T, std::vector>) {
        json = Json::array();
        for (auto& item : value)
            json.push_back(write(item));
    } else if constexpr (isA<T, std::map>) {
        for (auto& [key, item] : value)
            json[key] = write(item);
    } else {
        // An unknown is left out.
        fields(value, [&](const char* key, auto& member) {
            Json item = write(member);
            const bool blank = item.is_string() ? item.get_ref<const std::string&>().empty() : item.empty();
            if (!blank || item.is_array())
                json[key] = std::move(item);
        });
    }
    return json;
}

template <class T>
void read(const Json& json, T& value) {
    if constexpr (isPlain<T>) {
        require(!std::is_same_v<T, std::uint64_t> || json.is_number_unsigned());
        json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
        // symbol() throws past the last enumerator.
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
        for (int index = 0; json != symbol(value = static_cast<T>(index));)
            ++index;
    } else if constexpr (isA<T, std::optional>) {
        read(json, value.emplace());
    } else if constexpr (isA<T, std::variant>) {
        if (json.is_string())
            read(json, value.template emplace<std::string>());
        else
            read(json, value.template emplace<std::uint64_t>());
    } else if constexpr (isA<T, std::vector>) {
        for (const Json& item : json.get_ref<const Json::array_t&>())
            read(item, value.emplace_back());
    } else if constexpr (isA<T, std::map>) {
        for (const auto& [key, item] : json.get_ref<const Json::object_t&>())
            read(item, value[key]);
    } else {
        require(json.is_object());
        fields(value, [&]<class Member>(const char* key, Member& member) {
            if ((std::is_arithmetic_v<Member> && !std::is_same_v<Member, bool>) || std::is_enum_v<Member> ||
                json.contains(key))
                read(json.at(key), member);
        });
    }
}

std::string dump(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const std::array<std::pair<const char*, Event>, std::variant_size_v<Event>>& eventKinds() {
    static const std::array<std::pair<const char*, Event>, std::variant_size_v<Event>> kinds{
        {{"run", Run{}},
         {"progress", Progress{}},
         {"result", Result{}},
         {"notice", Notice{}},
         {"verdict", Verdict{}},
         {"sensors", Readings{}},
         {"finding", Finding{}},
         {"moment", Moment{}},
         {"milestone", Milestone{}},
         {"specimens", Specimens{}},
         {"blocks", BlockTrace{}},
         {"machine", Machine{}},
         {"device", DeviceInfo{}},
         {"waiting", Waiting{}},
         {"finished", Finished{}}}};
    return kinds;
}

/// Throws if it is none.
Event eventOf(const Json& json) {
    const auto* kind =
        std::ranges::find(eventKinds(), json.at("event").get<std::string>(), &std::pair<const char*, Event>::first);
    require(kind != eventKinds().end());
    Event event = kind->second;
    std::visit([&](auto& held) { read(json, held); }, event);
    return event;
}

/// Only a lesson's pictures are longer than a few sentences.
Json tamed(const Json& json, std::size_t longest = 2000) {
    if (json.is_string())
        return oneLine(std::string_view(json.get_ref<const std::string&>()).substr(0, longest));
    Json made = json.is_structured() ? Json(json.type()) : json;
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
        if (json.is_array())
            made.push_back(tamed(*item));
        else
            made[oneLine(item.key().substr(0, 100))] = item.key() == "pixels" ? tamed(*item, 1 << 15) : tamed(*item);
    }
    return made;
}

auto unlessMalformed(const auto& parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace

std::string toRunFile(const Run& run) {
    Run copy = run;
    return dump(write(copy), 2) + "\n";
}

Run parseRunFile(std::string_view text) {
    checkNesting(text);
    Json json;
    try {
        json = Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw UsageError(error.byte > text.size() ? i18n("It is cut off.")
                                                  : i18n("It is damaged, at byte {}.", formatCount(error.byte)));
    } catch (const Json::exception&) {
        throw UsageError(i18n("It holds a number that is too large."));
    }
    if (!json.contains("format") || !json["format"].is_number_unsigned())
        throw UsageError(i18n("It is JSON, but not a run file: it has no format number."));
    if (const auto format = json["format"].get<std::uint64_t>(); format > runFormat)
        throw UsageError(i18n("It is in format {}, from a newer Warpgauge. This one, {}, reads format {}.", format,
                              programVersion(), runFormat));
    Run run;
    try {
        read(json, run);
    } catch (const std::exception&) {
        throw UsageError(i18n("It is damaged: a value is missing, or of the wrong kind."));
    }
    std::set<std::string> ids;
    for (const DeviceInfo& device : run.devices)
        ids.insert(device.id);
    const auto fits = [&](const Result& result) {
        return ids.contains(result.point.device) && (!variantOf(result.point) || unitOf(result.point) == result.unit);
    };
    if (ids.size() < run.devices.size() || !std::ranges::all_of(run.results, fits))
        throw UsageError(i18n("It is damaged: its results do not match its devices or their units."));
    return run;
}

void checkNesting(std::string_view json) {
    constexpr int deepest = 32;
    // An ordered object looks through all its keys for each new one.
    constexpr std::size_t mostKeys = 1000;
    std::vector<std::size_t> keys{0};
    bool quoted = false;
    for (std::size_t at = 0; at < json.size() && !keys.empty(); ++at) {
        const char c = json[at];
        at += quoted && c == '\\' ? 1 : 0;
        quoted = quoted != (c == '"');
        if (quoted)
            continue;
        if (c == '[' || c == '{')
            keys.push_back(0);
        else if (c == ']' || c == '}')
            keys.pop_back();
        if (keys.size() > deepest || (c == ':' && ++keys.back() > mostKeys))
            throw UsageError(i18n("It is nested more than {} deep, or has an object of over {} keys.", deepest,
                                  formatCount(mostKeys)));
    }
}

std::string toLine(const Event& event) {
    Event copy = event;
    Json json{{"event", eventKinds().at(event.index()).first}};
    json.update(write(copy));
    return dump(json, -1);
}

std::optional<Event> parseEvent(std::string_view line) {
    return unlessMalformed([&] { return eventOf(Json::parse(line)); });
}

std::optional<Event> parseForeignEvent(std::string_view line) {
    return unlessMalformed([&] {
        checkNesting(line);
        return eventOf(tamed(Json::parse(line)));
    });
}

std::string toLine(const Order& order) {
    Order copy = order;
    return dump(write(copy), -1);
}

std::optional<Order> parseOrder(std::string_view line) {
    return unlessMalformed([&] {
        Order order;
        read(Json::parse(line), order);
        return order;
    });
}

} // namespace wg
