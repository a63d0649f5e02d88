#pragma once

#include "core/model/run.h"

namespace wg {

/// The headline figures of many devices, each set against its twins: the others of its model.
struct Lab {
    struct Cell {
        std::optional<double> value;
        /// Over the typical twin's. Nothing without a twin.
        std::optional<double> ratio;
        bool low = false; ///< Against its twins, or against its expected range.
        std::string note; ///< In place of a value that is wrong or failed; or the variant, if it is a stand-in.
    };

    struct Row {
        std::string machine, slot;
        std::vector<Cell> cells; ///< One for each headline of the quick check.
        Verdict::Level level = Verdict::Level::Unknown;
    };

    struct Model {
        std::string name;
        std::vector<std::optional<double>> typical;
        std::vector<Row> rows; ///< The worst first.
    };

    /// Those with trouble first, then the most numerous.
    std::vector<Model> models;
    /// Of devices and of whole machines, the worst first. An outlier's check is "twins".
    std::vector<Finding> troubles;
    std::size_t devices = 0, machines = 0;
    /// Devices that have a twin to be set against.
    std::size_t compared = 0;
    bool pending = false; ///< Some machine has not ended its part.

    Verdict verdict() const;
};

Lab surveyLab(const Run& run);

/// Several runs as one. Each comes with its file's path. The machine that made one takes the run's name, or else the
/// file's. Of a device that is in two, the later counts.
Run mergeRuns(std::vector<std::pair<std::string, Run>> runs);

} // namespace wg
