#include "core/health/verdict.h"

#include "core/model/catalogue.h"
#include "core/model/i18n.h"

#include <algorithm>

namespace wg {
namespace {

using enum Verdict::Level;

Verdict verdictOf(const std::string& device, const Finding& finding) {
    return {device, finding.level, finding.title, finding.evidence + (finding.fix.empty() ? "" : " " + finding.fix)};
}

std::vector<std::string> untestedOn(const DeviceInfo& device, const std::vector<Result>& results,
                                    const std::vector<Finding>& findings) {
    std::vector<std::string> list;
    const auto any = [&](const auto& test) { return std::ranges::any_of(results, test); };
    for (const Finding& finding : findings) {
        if (finding.check == "doctor" && finding.level == Unknown)
            list.push_back(finding.step + ": " + finding.title);
    }
    std::string unrated;
    for (const Result& result : results) {
        if (result.status == Status::Unsupported)
            list.push_back(describe(result.point) + ": " + result.reason);
        else if (result.assessment && result.assessment->rating == Assessment::Rating::Unknown)
            unrated += (unrated.empty() ? "" : ", ") + variantOf(result.point)->title;
    }
    if (!unrated.empty())
        list.push_back(i18n("Whether these speeds are normal: {}", unrated));
    for (const StabilityTest* test : {&memoryTest(), &stressTest()}) {
        if (!any([&](const Result& result) { return result.point.benchmark == test->key; }))
            list.push_back(i18n("{}: the device had already failed", test->title));
    }
    if (const auto memory =
            std::ranges::find(results, memoryTest().key, [](const Result& r) { return r.point.benchmark; });
        memory != results.end() && device.memoryBytes > memory->point.size.value)
        list.push_back(
            i18n("{} of memory, in use or left for the desktop",
                 formatBytes(static_cast<double>(device.memoryBytes.value_or(0) - memory->point.size.value))));
    if (!any([](const Result& result) { return result.parameters.contains("ecc_corrected"); }))
        list.push_back(i18n("ECC counters: this device shows none"));
    if (!any([](const Result& result) { return result.sensors.temperatureCelsius.has_value(); }))
        list.push_back(i18n("Temperature, power and throttling: this device shows no sensors"));
    if (device.gpu)
        list.push_back(i18n("Display outputs, video engines and links to other GPUs"));
    return list;
}

Verdict judgeAnswers(const DeviceInfo& device, const std::vector<Result>& results) {
    const auto first = [&](Status status) { return std::ranges::find(results, status, &Result::status); };
    const auto evidence = [](const Result& result) {
        return describe(result.point) + ": " + translated(result.reason);
    };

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

/// What the doctor says of the toolkit, drawing and OpenCL does not bear on the card.
bool bearsOnTheCard(const Finding& finding) {
    return finding.check != "doctor" || finding.level == Fail || finding.cause == "no-gpu" ||
           finding.cause == "memory-errors";
}

} // namespace

Verdict judge(const DeviceInfo& device, const std::vector<Result>& results, const std::vector<Finding>& findings,
              bool acceptance) {
    Verdict verdict = judgeAnswers(device, results);
    const bool stoppedShort = verdict.level == Unknown;
    const Finding* worst = nullptr;
    for (const Finding& finding : findings) {
        const bool irrelevant =
            (finding.cause == "no-gpu" && device.gpu) || (!finding.device.empty() && finding.device != device.id);
        if (bearsOnTheCard(finding) && !irrelevant && (!worst || finding.level > worst->level))
            worst = &finding;
    }
    if (worst && worst->level >= verdict.level && (!stoppedShort || worst->level == Fail))
        verdict = verdictOf(device.id, *worst);
    for (const Finding& finding : findings) {
        if (verdict.level == Pass && finding.check != "doctor" && &finding != worst)
            verdict.detail += " " + finding.title + ". " + finding.evidence;
    }
    if (!acceptance)
        return verdict;
    if (verdict.level == Pass)
        verdict = {device.id, Pass, i18n("This device passed"),
                   i18n("Its set-up works, every answer was right, no figure is low, and it held up under load.")};
    // A device that dies has failed. One that could not be tested in full has not passed.
    if (verdict.level == Unknown)
        verdict.level = stoppedShort ? Fail : Warn;
    verdict.untested = untestedOn(device, results, findings);
    return verdict;
}

Verdict judgeSetup(const std::vector<Finding>& findings) {
    const auto worst = std::ranges::max_element(findings, {}, &Finding::level);
    if (worst != findings.end() && worst->level >= Warn)
        return verdictOf({}, *worst);
    return {
        {}, Pass, i18n("CUDA works on this machine"), i18n("A kernel ran on every card, and its answer was right.")};
}

} // namespace wg
