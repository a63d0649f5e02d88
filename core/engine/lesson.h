#pragma once

#include "core/engine/device.h"
#include "core/engine/series_log.h"
#include "core/pictures/pictures.h"

namespace wg {

struct Lesson {
    static constexpr std::uint64_t mostEpochs = 1000;

    std::shared_ptr<const DataSet> data; ///< With none, the digits are drawn.
    std::uint64_t epochs = 3;
    std::string weightsFile; ///< Where to leave what was learnt, if anywhere.
};

/// Checks a step, then trains the perceptron from its untrained weights, telling the specimens and the milestones.
/// Throws as Device does.
void teach(Device& device, Sensors& sensors, const Lesson& lesson, const SeriesLog& log);

} // namespace wg
