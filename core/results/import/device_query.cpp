// deviceQuery and deviceQueryDrv, from CUDA 4 on.

#include "core/model/text.h"
#include "core/results/import/log.h"

namespace wg::logs {
namespace {

class DeviceQuery : public Reader {
public:
    using Reader::Reader;

    void take(const Line& line) override {
        static const Pattern device("Device ", R"re(^Device (\d{1,4}): "([^"]{1,100})"$)re");
        if (const auto found = device.in(line)) {
            m_card = &log().card(count(found->at(1)), found->at(2));
            m_card->info.properties.clear();
            log().saw("deviceQuery");
        } else if (line.text.starts_with("Result =") || line.text.starts_with("deviceQuery,") ||
                   line.has("Starting...")) {
            m_card = nullptr;
        } else if (m_card) {
            takeFact(line, *m_card);
        }
    }

private:
    void takeFact(const Line& line, Log::Card& card) {
        static const Pattern versions(
            "Driver Version",
            R"(^CUDA Driver Version(?: / Runtime Version|:) (\d{1,2}\.\d{1,2})(?: / (\d{1,2}\.\d{1,2}))?$)");
        static const Pattern version("Capability", R"(version number: (\d{1,2}\.\d)$)");
        static const Pattern memory("global memory", R"(^Total amount of global memory: (?:[\d,]+ MBytes \()?% bytes)");
        static const Pattern units("Multiprocessors", R"(^\( ?(\d{1,4})\) Multiprocessors)");
        static const Pattern clock("Clock", R"(^GPU (?:Max )?Clock (?:rate|Speed): % ([MG])Hz)");
        static const Pattern memoryClock("Memory Clock", R"(^Memory Clock rate: % M[Hh]z)");
        static const Pattern bus("Bus Width", R"(^Memory Bus Width: (\d{1,5})-bit)");
        static const Pattern cache("L2 Cache", R"(^L2 Cache Size: % bytes)");
        // Only the tool's own labels, so that no prompt or prose is kept.
        static const Pattern labelled(
            ": ",
            R"(^((?:Total|Warp|Maximum|Max|Texture|Concurrent|Run time|Integrated|Supports?|Device (?:has|supports)|GPU|Memory|L2) [^:@]{1,60}): ([^@]{1,80})$)");
        if (const auto found = versions.in(line)) {
            log().run.versions["cuda_driver"] = found->at(1);
            if (!found->at(2).empty())
                log().run.versions["cuda_runtime"] = found->at(2);
        }
        if (const auto found = version.in(line))
            card.facts.computeCapability = capability(found->at(1));
        if (const auto found = memory.in(line))
            card.info.memoryBytes = count(found->at(1));
        if (const auto found = clock.in(line))
            card.facts.clockHertz = number(found->at(1)) * (found->at(2) == "G" ? 1e9 : 1e6);
        if (const auto found = memoryClock.in(line))
            card.facts.memoryClockHertz = number(found->at(1)) * 1e6;
        if (const auto found = bus.in(line))
            card.facts.memoryBusBits = static_cast<int>(count(found->at(1)));
        if (const auto found = cache.in(line)) {
            card.info.cacheBytes = count(found->at(1));
            card.info.cacheName = "L2";
        }
        if (const auto found = units.in(line)) {
            card.facts.multiprocessors = static_cast<int>(count(found->at(1)));
            // An old deviceQuery guesses the cores of a card that it does not know.
            if (const Architecture* architecture = findArchitecture(card.facts.computeCapability))
                card.info.properties.push_back({"deviceQuery", "CUDA cores",
                                                std::to_string(architecture->fp32Lanes * card.facts.multiprocessors)});
        }
        card.facts.integrated = card.facts.integrated || line.text == "Integrated GPU sharing Host Memory: Yes";
        // On Windows, some sizes are printed as "zu".
        if (const auto found = labelled.in(line);
            found && line.ended && !line.has("zu bytes") && card.info.properties.size() < 64)
            card.info.properties.push_back({"deviceQuery", oneLine(found->at(1)), oneLine(found->at(2))});
    }

    Log::Card* m_card = nullptr;
};

} // namespace

std::unique_ptr<Reader> readDeviceQuery(Log& log) {
    return std::make_unique<DeviceQuery>(log);
}

} // namespace wg::logs
