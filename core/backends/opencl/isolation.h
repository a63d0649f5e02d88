#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace wg {

/// Runs `work` in a copy of this process, and returns its answer. Nothing if it crashed, threw or ran out of time.
/// A GPU driver does not survive the copying, so none may have been started yet.
std::optional<std::string> runIsolated(const std::function<std::string()>& work, std::chrono::milliseconds patience);

} // namespace wg
