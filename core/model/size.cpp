#include "core/model/size.h"

#include "core/model/errors.h"
#include "core/model/i18n.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

namespace wg {
namespace {

std::optional<double> multiplier(std::string suffix) {
    suffix.erase(0, suffix.find_first_not_of(' '));
    std::ranges::transform(suffix, suffix.begin(), [](unsigned char c) { return std::tolower(c); });
    if (suffix.empty() || suffix == "b")
        return 1;
    const std::size_t prefix = std::string_view("kmgt").find(suffix.front());
    const std::string rest = suffix.substr(1);
    if (prefix == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b"))
        return std::nullopt;
    return std::pow(rest == "b" ? 1000 : 1024, prefix + 1);
}

} // namespace

std::uint64_t parseSize(std::string_view text) {
    double number = 0;
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
    const std::optional<double> factor = multiplier({rest, text.end()});
    if (error != std::errc() || !factor || (*factor == 1 && number != std::floor(number)))
        throw UsageError(i18n("'{}' is not a size. Write it like 4096, 64k or 1.5GiB.", text));
    const double size = std::round(number * *factor);
    if (!(size >= 1 && size <= static_cast<double>(largestSize)))
        throw UsageError(i18n("The size '{}' is out of range. Sizes go from 1 to 1024T.", text));
    return static_cast<std::uint64_t>(size);
}

} // namespace wg
