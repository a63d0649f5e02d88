// The tools that print a matrix for each test: nvbandwidth, as text or JSON, and p2pBandwidthLatencyTest.
// nvbandwidth counts a copy on the device once, so that is doubled; the other counts it twice already.
// JSON is read a line at a time too, as the tool prints it, so that a cut-off or quoted one still gives its figures.

#include "core/results/import/log.h"

#include <iterator>
#include <sstream>

namespace wg::logs {
namespace {

using Cells = std::vector<std::string>;

class Matrices : public Reader {
public:
    using Reader::Reader;

    void take(const Line& line) override {
        static const Pattern version("nvbandwidth Version", R"(nvbandwidth Version: (v[\d.]{1,12}))");
        static const Pattern driver("Driver Version", R"re(^"?Driver Version"? ?: "?(\d{3}\.[\d.]{1,12})"?,?$)re");
        static const Pattern listed(" (0000", R"re(^(?:Device |")(\d{1,4}): (.{1,100}) \(0000[\dA-Fa-f:]{4,16}\))re");
        static const Pattern peer("pciBusID", R"(^Device: (\d{1,4}), (.{1,100}), pciBusID: ([\da-f]{1,4}),)");
        if (line.has("nvbandwidth Version") || line.has("\"nvbandwidth\"") || line.has("[P2P (Peer")) {
            m_cards.clear();
            m_test.clear();
            m_json = line.has("\"nvbandwidth\"");
            m_seen = !line.has("[P2P");
            log().saw(m_seen ? "nvbandwidth" : "p2pBandwidthLatencyTest");
        }
        if (const auto found = version.in(line); found && line.ended)
            log().run.versions["nvbandwidth"] = found->at(1);
        if (const auto found = m_seen && line.ended ? driver.in(line) : std::nullopt)
            log().run.versions["nvidia_driver"] = found->at(1);
        if (const auto found = listed.in(line))
            m_cards[count(found->at(1))] = &log().card(count(found->at(1)), found->at(2));
        if (const auto found = peer.in(line)) {
            Log::Card* const card = m_cards[count(found->at(1))] = &log().card(count(found->at(1)), found->at(2));
            if (card->info.properties.empty())
                card->info.properties.push_back({"p2pBandwidthLatencyTest", "PCI bus", "0x" + found->at(3)});
        }
        m_json ? takeJson(line) : takeText(line);
    }

private:
    void takeText(const Line& line) {
        static const Pattern running("Running ", R"(^Running (\w{1,60})\.$)");
        static const Pattern title(
            "P2P=",
            R"(^(Unidirectional |Bidirectional )?P2P=(Disabled|Enabled) (Bandwidth|Latency) (\(P2P \w+\) )?Matrix)");
        if (const auto test = running.in(line)) {
            begin(test->at(1), "nvbandwidth");
        } else if (const auto kind = title.in(line)) {
            const std::string way = kind->at(3) == "Latency"          ? "latency"
                                    : kind->at(1) == "Bidirectional " ? "both"
                                                                      : "one-way";
            begin(way + (kind->at(2) == "Enabled" ? "-direct" : "-through-host"), "p2pBandwidthLatencyTest");
        } else if (!m_test.empty() && !line.has("(column)")) {
            takeRow(line);
        }
    }

    void begin(const std::string& test, const char* tool) {
        m_test = test;
        m_tool = tool;
        m_columns = 0;
    }

    void takeRow(const Line& line) {
        std::istringstream words(line.text);
        Cells cells(std::istream_iterator<std::string>(words), {});
        if (m_columns == 0) {
            const bool cornered = cells[0] == "D\\D" || cells[0] == "DD" || cells[0] == "GPU";
            m_columns = cells.size() - (cornered ? 1 : 0);
            if (m_columns == 0 || cells[cornered ? 1 : 0] != "0")
                m_test.clear();
            return;
        }
        static const std::regex figure(R"(\d{1,9}\.\d\d|N/A)");
        if (cells[0].find_first_not_of("0123456789") != std::string::npos || cells.size() > m_columns + 1) {
            m_test.clear();
            return;
        }
        for (std::size_t column = 1; column < cells.size() && std::regex_match(cells[column], figure); ++column)
            add(count(cells[0]), column - 1, cells[column]);
    }

    void takeJson(const Line& line) {
        static const Pattern name("\"name\"", R"re(^"name" ?: "(\w{1,60})")re");
        static const Pattern cell("\"", R"re(^"([\d.e+]{1,20}|N/A)",?$)re");
        if (line.has("\"bandwidth_matrix\"")) {
            m_matrix.clear();
        } else if (line.text == "[") {
            m_matrix.emplace_back();
        } else if (const auto value = m_matrix.empty() ? std::nullopt : cell.in(line)) {
            m_matrix.back().push_back(value->at(1));
        } else if (const auto test = name.in(line)) {
            // Its keys are in alphabetical order, so the name follows the matrix.
            begin(test->at(1), "nvbandwidth");
            std::erase(m_matrix, Cells());
            for (std::size_t row = 0; row < m_matrix.size(); ++row)
                for (std::size_t column = 0; column < m_matrix[row].size(); ++column)
                    add(row, column, m_matrix[row][column]);
            m_matrix.clear();
            m_test.clear();
        } else if (line.has("\"version\"")) {
            static const Pattern version("\"version\"", R"re("version" ?: "(v[\d.]{1,12})")re");
            if (const auto found = version.in(line))
                log().run.versions["nvbandwidth"] = found->at(1);
        } else if (line.has("Running ") || line.has("P2P=")) {
            m_json = false;
            takeText(line);
        }
    }

    const Log::Card& card(std::uint64_t index) {
        return m_cards.contains(index) ? *m_cards[index] : log().card(index, {});
    }

    void add(std::uint64_t row, std::uint64_t column, const std::string& printed) {
        static const std::map<std::string, std::string> transfers{{"host_to_device_memcpy_ce", "upload-pinned"},
                                                                  {"device_to_host_memcpy_ce", "download-pinned"},
                                                                  {"host_to_device_memcpy_sm", "upload-kernel"},
                                                                  {"device_to_host_memcpy_sm", "download-kernel"}};
        const bool p2p = m_tool != "nvbandwidth";
        const bool latency = m_test.find("latency") != std::string::npos;
        const double value = number(printed) * (!latency ? 1e9 : p2p ? 1e-6 : 1e-9);
        const std::string said = printed + (!latency ? " GB/s" : p2p ? " us" : " ns");
        const auto put = [&](std::uint64_t device, const char* benchmark, const std::string& variant,
                             double factor = 1) {
            return log().add(card(device), benchmark, variant, {}, value * factor,
                             latency ? Unit::Seconds : Unit::BytesPerSecond, m_tool, said);
        };
        if (transfers.contains(m_test))
            put(column, "transfer", transfers.at(m_test));
        else if (m_test == "device_local_copy")
            put(column, "memory", "copy", 2);
        else if (p2p && row == column && m_test == "one-way-through-host")
            put(row, "memory", "copy");
        else if (!p2p && !m_test.starts_with("device_to_device"))
            put(column, "nvbandwidth", m_test);
        else if (Result* result = put(row, "peer", m_test))
            result->parameters["peer"] = card(column).info.id;
    }

    std::map<std::uint64_t, Log::Card*> m_cards;
    bool m_json = false, m_seen = false;
    std::string m_test, m_tool;
    std::size_t m_columns = 0;
    std::vector<Cells> m_matrix;
};

} // namespace

std::unique_ptr<Reader> readMatrices(Log& log) {
    return std::make_unique<Matrices>(log);
}

} // namespace wg::logs
