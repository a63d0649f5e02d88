#pragma once

#include <QTest>

#include <rapidcheck.h>

namespace wg::test {

/// Tries a RapidCheck property on a fixed seed. RC_PARAMS chooses another.
bool holds(const auto& property) {
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20270102 max_success=300");
    return rc::check(property);
}

} // namespace wg::test
