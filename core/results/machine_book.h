#pragma once

#include "core/model/run.h"

#include <filesystem>

namespace wg {

/// The hosts that the user has added to the window, and their labels for machines. It is one file under XDG_DATA_HOME.
struct MachineBook {
    std::vector<std::string> hosts;
    std::map<std::string, std::string> labels; ///< By the machine's name, which is empty for this one.

    /// Throws UsageError if the file is there and cannot be read.
    static MachineBook load();
    /// Reads the file, applies `change` and writes it back, so that another window's changes are kept. Throws as load()
    /// does, or std::system_error.
    static MachineBook update(const std::function<void(MachineBook&)>& change);

    /// The label, or else the name.
    std::string labelOf(const std::string& machine) const;
    /// An empty label removes it. Throws UsageError if another machine has it.
    void setLabel(const std::string& machine, const std::string& label);
    /// With labels for names, in its ids and its sentences, for a report.
    Run labelled(Run run) const;
};

} // namespace wg
