#include "core/health/verdict.h"

#include "core/model/catalogue.h"
#include "core/model/i18n.h"

#include <algorithm>

namespace wg {

Verdict judge(const DeviceInfo& device, const std::vector<Result>& results) {
    using enum Verdict::Level;
    const auto first = [&](Status status) { return std::ranges::find(results, status, &Result::status); };
    const auto evidence = [](const Result& result) { return describe(result.point) + ": " + result.reason; };

    if (const auto wrong = first(Status::Wrong); wrong != results.end())
        return {device.id, Fail, i18n("This device gave a wrong answer"), evidence(*wrong)};
    if (const auto failed = first(Status::Failed); failed != results.end())
        return {device.id, Unknown, i18n("The device stopped before the end"), evidence(*failed)};
    const auto right = std::ranges::count(results, Status::Ok, &Result::status);
    if (right == 0)
        return {device.id, Unknown, i18n("Nothing could be measured"),
                results.empty() ? "" : evidence(results.front())};
    return {device.id, Pass, i18n("Every answer was right"),
            i18n("Each result was checked against a reference before it was timed: {} of {} passed.", right, right)};
}

} // namespace wg
