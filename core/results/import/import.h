#pragma once

#include "core/model/run.h"

#include <filesystem>

namespace wg {

/// Reads other tools' output, several of them in one text and among anything else. `card` names the GPU where a log
/// does not. Throws UsageError if nothing is recognised.
Run importLog(std::string text, const std::string& card = {});
/// The same for several files, as one run. "-" is standard input.
Run importLogFiles(const std::vector<std::string>& paths, const std::string& card);

/// A run file or logs, by its contents. Throws UsageError.
Run readAnything(std::string bytes);
/// The same, naming the file in its errors.
Run loadAnything(const std::filesystem::path& path);

} // namespace wg
