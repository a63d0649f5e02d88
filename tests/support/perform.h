#pragma once

#include "core/engine/runner.h"

namespace wg::test {

/// Carries out a request on the devices of `start`, and records it as the command line would.
inline Run perform(const Run& start, const Request& request, const Hardware& hardware) {
    Run run;
    execute(start, plan(request), hardware, [&](const Event& event) { record(event, run); });
    return run;
}

} // namespace wg::test
