#include "core/results/csv.h"

#include "core/model/catalogue.h"

#include <fmt/core.h>

namespace wg {
namespace {

/// Quoted, and never taken for a formula by a spreadsheet.
std::string textCell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string numberCell(std::optional<double> number) {
    return number ? fmt::format("{:.6g}", *number) : "";
}

} // namespace

std::string toCsv(const Run& run) {
    std::string text = "device,benchmark,variant,size,status,value,unit,spread,share_of_peak,clock_hz,reason\n";
    for (const Result& result : run.results) {
        const DeviceInfo* device = run.findDevice(result.point.device);
        const std::optional<Measurement>& measured = result.measurement;
        text += fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", textCell(device ? device->name : result.point.device),
                            textCell(result.point.benchmark), textCell(result.point.variant), result.point.size,
                            symbol(result.status), measured ? numberCell(measured->value) : "", symbol(result.unit),
                            measured ? numberCell(measured->spread) : "",
                            device ? numberCell(shareOfPeak(result, *device)) : "",
                            numberCell(result.sensors.clockHertz), textCell(result.reason));
    }
    return text;
}

} // namespace wg
