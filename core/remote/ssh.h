#pragma once

#include "core/remote/source.h"

namespace wg::remote {

// A host is what the user would give ssh: a name from its configuration, or an address, with or without "user@".
// Both throw UsageError for one that could be taken for an option or for shell code.

Source overSsh(const std::string& host);

/// Copies this program, with the libraries that it has loaded, into the user's cache folder there. `tick` is called
/// every few seconds meanwhile.
std::optional<Fault> copyProgramTo(const std::string& host, const std::function<void()>& tick);

} // namespace wg::remote
