#pragma once

#include "core/health/peaks.h"
#include "core/model/run.h"

#include <deque>
#include <memory>
#include <regex>
#include <set>

namespace wg::logs {

/// A line without markup, with single spaces, and too short to trouble a regular expression.
struct Line {
    std::string text;
    bool ended = true; ///< If not, the text may stop in the middle of a word or a number.

    bool has(std::string_view words) const { return text.find(words) != std::string::npos; }
};

/// Matching is slow, so it is tried only on lines that have some fixed words.
class Pattern {
public:
    /// In the pattern, % stands for a captured number, which may have commas between its thousands.
    Pattern(std::string words, const std::string& pattern);

    /// The groups, from index 1.
    std::optional<std::vector<std::string>> in(const Line& line) const;

private:
    std::string m_words;
    std::regex m_regex;
};

double number(std::string digits);
std::uint64_t count(const std::string& digits);
/// 75 for "7.5".
int capability(const std::string& text);

/// What the readers of one text have found.
class Log {
public:
    struct Card {
        DeviceInfo info;
        CardFacts facts; ///< Its name is not used.
        bool several = false;
    };

    /// The same number and name give the same card. With no name, so does the same compute capability.
    Card& card(std::uint64_t index, const std::string& name, int computeCapability = 0);
    /// For figures that are sums over several cards, and belong to none.
    Card& together(std::uint64_t cards, const std::string& name);
    Card& other(const std::string& prefix);

    /// A figure of 0, which is only too small for the digits printed, is left out.
    Result* add(const Card& card, const char* benchmark, const std::string& variant, const Size& size, double value,
                Unit unit, const std::string& tool, const std::string& printed);
    /// The tool's own check failed, for this result and all later ones.
    void condemn(std::size_t first);
    void saw(const std::string& tool);
    /// How often a tool has been seen.
    std::size_t sightings() const { return m_sightings; }

    /// Gives cards their peaks.
    Run finish(const std::string& cardName);

    Run run;

private:
    Card& make(const std::string& id);
    void nameTheUnnamed(const std::string& cardName);

    std::deque<Card> m_cards;
    std::vector<std::uint64_t> m_indices;
    std::set<std::string> m_tools;
    std::size_t m_sightings = 0;
};

/// Each reader is given every line in turn, and picks out its own tool's.
class Reader {
public:
    explicit Reader(Log& log) : m_log(log) {}
    virtual ~Reader() = default;
    virtual void take(const Line& line) = 0;

protected:
    Log& log() const { return m_log; }

private:
    Log& m_log;
};

std::unique_ptr<Reader> readErrorMessages(Log& log);
std::unique_ptr<Reader> readDeviceQuery(Log& log);
std::unique_ptr<Reader> readBandwidthTest(Log& log);
std::unique_ptr<Reader> readComputeSamples(Log& log);
std::unique_ptr<Reader> readMatrices(Log& log);
std::unique_ptr<Reader> readNvidiaSmi(Log& log);
std::unique_ptr<Reader> readClinfo(Log& log);

} // namespace wg::logs
