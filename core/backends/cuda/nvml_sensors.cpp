#include "core/backends/cuda/nvml_sensors.h"

#include "core/backends/shared_library.h"

#include <array>

namespace wg::nvml {
namespace {

// Not every toolkit has nvml.h, so the few things used are declared here, as it has them.

using Card = struct CardHandle*;
constexpr int success = 0;
constexpr int insufficientSize = 7;
constexpr int functionNotFound = 13;
constexpr int smClock = 1;
constexpr int dieSensor = 0;

struct MemoryV2 {
    unsigned version = sizeof(MemoryV2) | (2U << 24);
    unsigned long long total = 0, reserved = 0, free = 0, used = 0;
};

struct ThrottleReason {
    unsigned long long bits;
    const char* name;
};
// Idling and a clock that the administrator set are not throttling.
constexpr auto throttleReasons = std::to_array<ThrottleReason>({{0x4, "power-limit"},
                                                                {0x8, "hardware-slowdown"},
                                                                {0x10, "sync-boost"},
                                                                {0x60, "temperature"},
                                                                {0x80, "power-brake"}});

template <class... Args>
int call(const char* name, Args... arguments) {
    static const SharedLibrary library{"libnvidia-ml.so.1"};
    static const bool started = [] {
        auto* start = library.find<int()>("nvmlInit_v2");
        return start && start() == success;
    }();
    auto* function = started ? library.find<int(Args...)>(name) : nullptr;
    return function ? function(arguments...) : functionNotFound;
}

/// For a function that answers through its last parameter.
template <class T, class... Args>
std::optional<T> ask(const char* name, Args... arguments) {
    T answer{};
    return call(name, arguments..., &answer) == success ? std::optional(answer) : std::nullopt;
}

template <class... Args>
std::optional<std::string> askText(const char* name, Args... arguments) {
    std::array<char, 96> text{};
    if (call(name, arguments..., text.data(), static_cast<unsigned>(text.size())) != success)
        return std::nullopt;
    return text.data();
}

Card findCard(const std::string& key) {
    const unsigned count = ask<unsigned>("nvmlDeviceGetCount_v2").value_or(0);
    for (unsigned index = 0; index < count; ++index)
        if (const std::optional<Card> card = ask<Card>("nvmlDeviceGetHandleByIndex_v2", index))
            if (deviceKey(askText("nvmlDeviceGetUUID", *card).value_or("")) == key)
                return *card;
    return nullptr;
}

std::optional<PcieLink> askLink(Card card, const char* forGeneration, const char* forLanes) {
    const auto generation = ask<unsigned>(forGeneration, card);
    const auto lanes = ask<unsigned>(forLanes, card);
    return generation && lanes ? std::optional(PcieLink{*generation, *lanes}) : std::nullopt;
}

class CardSensors : public Sensors {
public:
    explicit CardSensors(Card card) : m_card(card) {}

    Readings glance() override {
        Readings readings{.throttleReasons = reasons()};
        if (const auto megahertz = ask<unsigned>("nvmlDeviceGetClockInfo", m_card, smClock))
            readings.clockHertz = *megahertz * 1e6;
        return readings;
    }

    Readings read() override {
        Readings readings = glance();
        readings.link = askLink(m_card, "nvmlDeviceGetCurrPcieLinkGeneration", "nvmlDeviceGetCurrPcieLinkWidth");
        if (const auto milliwatts = ask<unsigned>("nvmlDeviceGetPowerUsage", m_card))
            readings.powerWatts = *milliwatts / 1e3;
        readings.temperatureCelsius = ask<unsigned>("nvmlDeviceGetTemperature", m_card, dieSensor);
        if (const auto memory = ask<MemoryV2>("nvmlDeviceGetMemoryInfo_v2", m_card))
            readings.memoryUsedBytes = memory->used;
        return readings;
    }

    std::optional<double> joules() override {
        const auto millijoules = ask<unsigned long long>("nvmlDeviceGetTotalEnergyConsumption", m_card);
        return millijoules ? std::optional(static_cast<double>(*millijoules) / 1e3) : std::nullopt;
    }

    unsigned processes() override {
        // Given no room for the list, it answers with the length.
        unsigned count = 0;
        const int status = call("nvmlDeviceGetComputeRunningProcesses_v3", m_card, &count, static_cast<void*>(nullptr));
        return status == insufficientSize ? count : 0;
    }

private:
    std::optional<std::vector<std::string>> reasons() const {
        const auto bits = ask<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons", m_card);
        if (!bits)
            return std::nullopt;
        std::vector<std::string> names;
        for (const ThrottleReason& reason : throttleReasons)
            if ((*bits & reason.bits) != 0)
                names.emplace_back(reason.name);
        return names;
    }

    Card m_card;
};

} // namespace

std::optional<std::string> driverVersion() {
    return askText("nvmlSystemGetDriverVersion");
}

std::optional<PcieLink> widestLink(const std::string& key) {
    Card card = findCard(key);
    return card ? askLink(card, "nvmlDeviceGetMaxPcieLinkGeneration", "nvmlDeviceGetMaxPcieLinkWidth") : std::nullopt;
}

std::unique_ptr<Sensors> watch(const std::string& key) {
    Card card = findCard(key);
    return card ? std::make_unique<CardSensors>(card) : nullptr;
}

} // namespace wg::nvml
