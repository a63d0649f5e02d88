#pragma once

#include "core/engine/workspace.h"

namespace wg {

/// What the reference makes of a device's answer.
struct Check {
    std::string fault; ///< Empty if the answer is right.
    std::optional<double> error;
};

/// A task with inputs in place, and the means to judge its output. It is the same for every backend.
struct Problem {
    Task task;
    /// Poisons the output, and restores any input that a run changes.
    std::function<void()> reset;
    /// Valid after a reset and exactly one run.
    std::function<Check()> check;
    Parameters parameters;
};

Problem pose(const StreamRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const TransferRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const PeerRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const ChaseRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const LaunchRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const PeakRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const MatmulRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const GravityRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const TrainRecipe& recipe, const Size& size, Workspace& workspace);
/// Of the layer that the size names, or else the first.
Problem pose(const ConvRecipe& recipe, const Size& size, Workspace& workspace);
Problem pose(const AddRecipe& recipe, const Size& size, Workspace& workspace);

} // namespace wg
