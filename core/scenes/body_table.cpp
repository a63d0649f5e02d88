#include "core/scenes/body_table.h"

#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "core/model/text.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <regex>

namespace wg {
namespace {

constexpr auto columnNames =
    std::to_array<std::string_view>({"x", "y", "z", "vx", "vy", "vz", "mass", "kind", "softening"});
enum Column { Mass = 6, Kind, Softening };
constexpr std::size_t requiredColumns = 7;
/// In the order of Population.
constexpr auto kindNames =
    std::to_array<std::string_view>({"old-star", "star", "young-star", "nebula", "dust", "gas", "black-hole", "dark"});

using Fields = std::vector<std::string_view>;

/// A separator of ' ' stands for any run of spaces.
void split(std::string_view line, char separator, Fields& fields) {
    fields.clear();
    bool quoted = false;
    for (std::size_t at = 0, start = 0; at <= line.size(); ++at) {
        quoted = quoted != (at < line.size() && line[at] == '"');
        if (at < line.size() && (quoted || line[at] != separator))
            continue;
        std::string_view field = trimmed(line.substr(start, at - start));
        if (field.size() > 1 && field.starts_with('"') && field.ends_with('"'))
            field = trimmed(field.substr(1, field.size() - 2));
        if (separator != ' ' || at > start)
            fields.push_back(field);
        start = at + 1;
    }
}

struct Layout {
    char separator = ',';
    std::size_t width = 0;
    std::array<std::size_t, columnNames.size()> places{};
    std::string fault;

    bool has(std::size_t column) const { return places.at(column) < width; }
    std::size_t found() const {
        return std::ranges::count_if(places, [&](std::size_t at) { return at < width; });
    }
};

Layout layoutOf(std::string_view line, char separator) {
    Fields fields;
    split(line.substr(line.starts_with('#') ? 1 : 0), separator, fields);
    Layout layout{separator, fields.size()};
    layout.places.fill(fields.size());
    for (std::size_t at = 0; at < fields.size(); ++at) {
        const std::size_t bracket = fields[at].find_first_of("([");
        std::string name = lowerCase(fields[at].substr(0, bracket));
        std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
        const std::size_t column = std::ranges::find(columnNames, name == "m" ? "mass" : name) - columnNames.begin();
        if (column == columnNames.size())
            continue;
        if (layout.has(column))
            layout.fault = i18n("It has two columns called {}.", columnNames.at(column));
        if (bracket != std::string_view::npos)
            layout.fault = i18n("The column '{}' names a unit. Convert the values to units in which G is 1, and take "
                                "the unit out of the header.",
                                excerpt(fields[at]));
        layout.places.at(column) = at;
    }
    return layout;
}

/// Takes the header, and any title above it, off the text.
Layout takeHeader(std::string_view& text, std::uint64_t& lineNumber) {
    Layout best;
    while (!text.empty() && lineNumber < 100 && best.found() < requiredColumns) {
        const std::string_view line = takeLine(text).substr(0, 1 << 16);
        ++lineNumber;
        for (const char separator : {',', ';', '\t', '|', ' '}) {
            if (Layout layout = layoutOf(line, separator); layout.found() > best.found())
                best = std::move(layout);
        }
    }
    if (best.found() < 2)
        throw UsageError(i18n("It is not a tipsy snapshot, and it has no header such as x,y,z,vx,vy,vz,mass."));
    for (std::size_t column = 0; column < requiredColumns; ++column) {
        if (!best.has(column))
            throw UsageError(
                i18n("It has no column {}. It needs x, y, z, vx, vy, vz and mass.", columnNames.at(column)));
    }
    if (!best.fault.empty())
        throw UsageError(best.fault);
    return best;
}

/// Reads numbers with a decimal point or a decimal comma, and sees that a file keeps to one of them.
class Numbers {
public:
    double read(std::string_view field, std::uint64_t line, std::string_view column) {
        m_digits = field.substr(field.starts_with('+') ? 1 : 0);
        if (m_digits.starts_with("−"))
            m_digits.replace(0, 3, "-");
        // With both marks, the first is between thousands.
        if (m_digits.find(',') != std::string::npos && m_digits.find('.') != std::string::npos) {
            static const std::regex grouped(R"(-?\d{1,3}([.,])\d{3}(\1\d{3})*(?!\1)[.,]\d+)");
            if (std::smatch match; m_digits.size() < 40 && std::regex_match(m_digits, match, grouped))
                std::erase(m_digits, match.str(1)[0]);
        }
        const std::size_t comma = m_digits.find(',');
        const bool point = m_digits.find('.') != std::string::npos;
        if (comma != std::string::npos)
            m_digits[comma] = '.';
        double value = 0;
        const char* const end = m_digits.data() + m_digits.size();
        if (const auto [stop, error] = std::from_chars(m_digits.data(), end, value);
            error != std::errc() || stop != end || !(std::abs(value) < 1e100))
            throw UsageError(i18n("Line {}: {} is '{}', which is not a plain number like -1234.5 or 1.2e3.", line,
                                  column, excerpt(field)));
        if (comma != std::string::npos) {
            m_commaIsDecimal = m_commaIsDecimal || m_digits.size() - comma != 4 || std::abs(value) < 1;
            note(m_withComma, field, line);
        } else if (point) {
            note(m_withPoint, field, line);
        }
        return value;
    }

    void checkConsistent() const {
        if (!m_withComma.empty() && !m_withPoint.empty())
            throw UsageError(i18n("It has both {} and {}. Use one decimal mark, and none between thousands.",
                                  m_withComma, m_withPoint));
        if (!m_withComma.empty() && !m_commaIsDecimal)
            throw UsageError(i18n("In {}, the comma could mark decimals or thousands. Use a decimal point, and no mark "
                                  "between thousands.",
                                  m_withComma));
    }

private:
    static void note(std::string& example, std::string_view field, std::uint64_t line) {
        if (example.empty())
            example = i18n("'{}' on line {}", excerpt(field), line);
    }

    std::string m_digits, m_withComma, m_withPoint;
    bool m_commaIsDecimal = false;
};

Population populationOf(std::string_view field, std::uint64_t line) {
    std::string name = field.empty() ? "star" : lowerCase(field);
    std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '_'; }, '-');
    const auto* found = std::ranges::find(kindNames, name);
    if (found == kindNames.end())
        throw UsageError(i18n("Line {}: there is no kind '{}'. Choose from {}.", line, excerpt(field),
                              fmt::format("{}", fmt::join(kindNames, ", "))));
    return static_cast<Population>(found - kindNames.begin());
}

} // namespace

void checkTableHeader(std::string_view text) {
    std::uint64_t line = 0;
    takeHeader(text, line);
}

Scene readBodyTable(std::string_view text, const Admission& admit) {
    std::uint64_t line = 0;
    const Layout layout = takeHeader(text, line);
    const std::size_t shortestRow = 2 * requiredColumns;
    admit(1 + std::min<std::uint64_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')),
                                      text.size() / shortestRow));
    std::size_t needed = 0;
    for (std::size_t column = 0; column < columnNames.size(); ++column)
        needed = std::max(needed, layout.has(column) ? layout.places.at(column) + 1 : 0);

    Scene scene;
    Numbers numbers;
    Fields fields;
    while (!text.empty()) {
        std::string_view row = takeLine(text);
        // A quoted field can hold a line break.
        for (++line;
             !row.starts_with('#') && std::ranges::count(row, '"') % 2 == 1 && !text.empty() && row.size() < 4096;
             ++line)
            row = {row.begin(), takeLine(text).end()};
        if (row.size() > 1 << 16)
            throw UsageError(i18n("Line {} is too long to be a body.", line));
        split(row, layout.separator, fields);
        const bool cut = text.empty() && fields.size() < needed;
        while (!fields.empty() && fields.back().empty())
            fields.pop_back();
        if (fields.empty() || row.starts_with('#') || row.starts_with("```"))
            continue;
        if (lowerCase(fields[0]) == "total")
            throw UsageError(i18n("Line {} is a total, not a body. Take it out.", line));
        if (fields.size() > layout.width || cut)
            throw UsageError(i18n("Line {} has {} values, and the header has {}.", line, fields.size(), layout.width) +
                             (cut ? " " + i18n("The file may be cut off.") : ""));
        fields.resize(layout.width);
        const auto number = [&](std::size_t column) {
            return numbers.read(fields[layout.places.at(column)], line, columnNames.at(column));
        };
        const Body body{{number(0), number(1), number(2)}, {number(3), number(4), number(5)}, number(Mass)};
        const double softening = layout.has(Softening) ? number(Softening) : 0;
        if (body.mass < 0 || softening < 0)
            throw UsageError(i18n("Line {}: a mass or a softening cannot be negative.", line));
        scene.system.bodies.push_back(body);
        scene.system.softening = std::max(scene.system.softening, softening);
        scene.populations.push_back(layout.has(Kind) ? populationOf(fields[layout.places[Kind]], line)
                                                     : Population::DiscStar);
    }
    numbers.checkConsistent();
    return scene;
}

std::string writeBodyTable(const Scene& scene) {
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), "{}\n", fmt::join(columnNames, ","));
    for (std::size_t index = 0; index < scene.populations.size(); ++index) {
        const auto& [x, v, mass] = scene.system.bodies[index];
        fmt::format_to(fmt::appender(text), FMT_COMPILE("{},{},{},{},{},{},{},{},{}\n"), x[0], x[1], x[2], v[0], v[1],
                       v[2], mass, kindNames.at(static_cast<std::size_t>(scene.populations[index])),
                       scene.system.softening);
    }
    return fmt::to_string(text);
}

} // namespace wg
