#include "app/cli/result_table.h"

#include "core/model/catalogue.h"
#include "core/model/i18n.h"

namespace wg::cli {
namespace {

std::string figures(const Result& result, const DeviceInfo& device, const Variant& variant) {
    if (!result.measurement)
        return fmt::format("{}: {}", symbol(result.status), result.reason);
    const Measurement& measured = *result.measurement;
    const Scale scale = scaleFor(measured.value, result.unit);
    std::string text = fmt::format("{:>7} {:7}  ±{:>5}", formatNumber(measured.value / scale.factor), scale.suffix,
                                   formatPercent(measured.spread));
    if (const std::optional<double> share = shareOfPeak(result, device))
        text += "  " + i18n("{:>4} of {}", formatPercent(*share), variant.ceiling.title);
    for (const std::string& remark : remarksOn(result, device))
        text += " · " + remark;
    return text;
}

} // namespace

std::string tableLines(const Run& run) {
    const Result& result = run.results.back();
    const Point* before = run.results.size() > 1 ? &run.results[run.results.size() - 2].point : nullptr;
    const DeviceInfo& device = *run.findDevice(result.point.device);
    const Benchmark& benchmark = *findBenchmark(result.point.benchmark);
    const Variant& variant = *benchmark.findVariant(result.point.variant);

    std::string text;
    const bool newDevice = !before || before->device != device.id;
    if (newDevice)
        text += fmt::format("{}  {}\n{}\n", device.id, device.name, device.summary);
    if (newDevice || before->benchmark != benchmark.key)
        text += fmt::format("\n{}\n", benchmark.key);
    return text +
           fmt::format("  {:20}{:>15}  {}\n", variant.key, formatSize(result.point), figures(result, device, variant));
}

std::string verdictLines(const Verdict& verdict) {
    return fmt::format("\n{} {}. {}\n\n", markOf(verdict.level), verdict.title, verdict.detail);
}

} // namespace wg::cli
