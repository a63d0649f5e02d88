#include "ui/models/measure_tabs.h"

#include "ui/models/roofline_chart.h"

namespace wg::ui {
namespace {

using Shown = std::variant<Chart, Bars>;

MeasureTab tabOf(const Benchmark& benchmark) {
    const auto show = [&benchmark](const DeviceInfo& device, const Job& job, ChartScale scale) -> Shown {
        if (job.run.settings.sizes.empty())
            return sweepChart(benchmark, device, job, scale);
        return variantBars(benchmark, device, job);
    };
    const ChartScale scale = benchmark.wideRange ? ChartScale::Logarithmic : ChartScale::Linear;
    return {benchmark.key, benchmark.title, benchmark.summary, &benchmark, true, show, scale};
}

MeasureTab tabOf(const Suite& suite) {
    const bool roofline = suite.key == "roofline";
    const auto show = [&suite, roofline](const DeviceInfo& device, const Job& job, ChartScale) -> Shown {
        if (roofline)
            return rooflineChart(device, job);
        return (suite.key == "ladder" ? ladderBars : precisionBars)(suite, device, job);
    };
    return {suite.key, suite.title, suite.summary, roofline ? nullptr : suite.headlines.front().benchmark, false, show};
}

} // namespace

std::vector<std::pair<std::string, std::vector<MeasureTab>>> measurePages() {
    std::vector<std::pair<std::string, std::vector<MeasureTab>>> pages;
    for (const Benchmark& benchmark : catalogue()) {
        if (pages.empty() || pages.back().first != benchmark.page)
            pages.push_back({benchmark.page, {}});
        pages.back().second.push_back(tabOf(benchmark));
    }
    for (auto& [page, tabs] : pages)
        for (const Suite& suite : suites())
            if (suite.page == page)
                tabs.push_back(tabOf(suite));
    return pages;
}

} // namespace wg::ui
