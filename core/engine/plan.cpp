#include "core/engine/plan.h"

#include "core/model/errors.h"
#include "core/model/i18n.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace wg {
namespace {

constexpr double sweepSeconds = 0.4;

template <class T>
std::vector<T> withoutRepeats(const std::vector<T>& values) {
    std::vector<T> unique;
    for (const T& value : values)
        if (std::ranges::find(unique, value) == unique.end())
            unique.push_back(value);
    return unique;
}

std::string listOf(const auto& items, const auto& name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.push_back(std::invoke(name, item));
    return fmt::format("{}", fmt::join(withoutRepeats(names), ", "));
}

std::vector<Series> quickCheck() {
    std::vector<Series> all;
    for (const Headline& headline : headlines()) {
        std::vector<std::uint64_t> sizes = headline.benchmark->sizes;
        std::erase_if(sizes, [&](std::uint64_t size) { return size > headline.size; });
        all.push_back({headline.benchmark, headline.variant, Series::Sizing::Headline, sizes, headline.seconds});
    }
    return all;
}

std::vector<Series> expand(const std::string& name, const std::vector<std::uint64_t>& sizes) {
    if ((name == "quick" || name == "full") && !sizes.empty())
        throw UsageError(i18n("--size needs a benchmark, such as 'run matmul --size 4096': '{}' picks its own.", name));
    if (name == "quick")
        return quickCheck();
    std::vector<Series> all;
    for (const Benchmark& benchmark : catalogue())
        if (name == "full" || name == benchmark.key)
            for (const Variant& variant : benchmark.variants)
                all.push_back(sizes.empty()
                                  ? Series{&benchmark, &variant, Series::Sizing::Sweep, benchmark.sizes, sweepSeconds}
                                  : Series{&benchmark, &variant, Series::Sizing::Chosen, sizes, longestRunSeconds});
    if (all.empty())
        throw UsageError(i18n("There is no benchmark '{}'. Choose from quick, full, {}.", name,
                              listOf(catalogue(), &Benchmark::key)));
    return all;
}

} // namespace

std::vector<Series> plan(const Request& request) {
    std::vector<Series> all;
    const std::vector<std::string> names =
        request.benchmarks.empty() ? std::vector<std::string>{"quick"} : request.benchmarks;
    for (const std::string& name : names) {
        for (const Series& series : expand(name, withoutRepeats(request.sizes))) {
            const auto same = [&](const Series& other) {
                return other.variant == series.variant && other.sizing == series.sizing;
            };
            if (std::ranges::none_of(all, same))
                all.push_back(series);
        }
    }

    const auto variantKey = [](const Series& series) { return series.variant->key; };
    for (const std::string& key : request.variants)
        if (std::ranges::find(all, key, variantKey) == all.end())
            throw UsageError(i18n("There is no variant '{}' here. Choose from {}.", key, listOf(all, variantKey)));
    if (!request.variants.empty())
        std::erase_if(all, [&](const Series& series) {
            return std::ranges::find(request.variants, series.variant->key) == request.variants.end();
        });
    return all;
}

std::vector<DeviceInfo> chooseDevices(const std::vector<std::string>& ids, const Run& discovered) {
    if (ids.empty())
        return {discovered.devices.front()};
    std::vector<DeviceInfo> chosen;
    for (const std::string& id : withoutRepeats(ids)) {
        const DeviceInfo* device = discovered.findDevice(id);
        if (!device)
            throw UsageError(i18n("There is no device '{}'. This machine has {}; 'warpgauge-cli devices' says more.",
                                  id, listOf(discovered.devices, &DeviceInfo::id)));
        chosen.push_back(*device);
    }
    return chosen;
}

} // namespace wg
