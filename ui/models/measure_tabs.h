#pragma once

#include "ui/models/bars.h"
#include "ui/models/sweep_chart.h"

namespace wg::ui {

/// A benchmark or a suite, and how its results are shown.
struct MeasureTab {
    std::string job;
    std::string title;
    std::string summary;
    /// The benchmark whose size the user may choose, if there is one.
    const Benchmark* sized;
    bool sweeps;
    std::function<std::variant<Chart, Bars>(const DeviceInfo&, const Job&, ChartScale)> show;
    ChartScale scale = ChartScale::Linear;
    QString size;
};

/// The catalogue's pages in order, each with its tabs.
std::vector<std::pair<std::string, std::vector<MeasureTab>>> measurePages();

} // namespace wg::ui
