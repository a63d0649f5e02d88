#pragma once

// What passes between the relay and `warpgauge-cli work TASK`, through ssh or srun.
//
// To the workers, a line each: the order; then "+TASK" when it is that task's turn, "-TASK" to end it, and an empty
// line every few seconds. A worker ends itself when these stop coming.
//
// From them, lines of "wg TASK KIND TEXT". An event is cut into short pieces, because srun mixes the lines of its tasks
// and keeps only those under 1 KiB whole. Any other line is a login script's, and is passed over.

#include <cstdint>
#include <string>
#include <vector>

namespace wg::remote {

constexpr int heartbeatSeconds = 4;
constexpr int tetherSeconds = 20;
constexpr std::size_t longestMessage = 1 << 20;

/// Where a copy of this version lives on another machine, in shell words.
std::string cacheFolder();

/// A shell script that finds this version of the program, first at $1, and starts it as a worker. It has no single
/// quote, backslash or exclamation mark, so it can be quoted for any login shell.
std::string launcher();

/// The lines that carry one event.
std::vector<std::string> framesOf(std::size_t task, std::string_view event);

struct Message {
    enum class Kind {
        Event,
        Exit,   ///< The worker has ended. The text is its status.
        Absent, ///< There is no worker. The text is the version that was found instead, if any.
    };

    std::size_t task;
    Kind kind;
    std::string text;

    bool operator==(const Message&) const = default;
};

class FrameReader {
public:
    explicit FrameReader(std::size_t tasks) : m_unfinished(tasks) {}

    /// Throws std::length_error at a message, or a total of other lines, longer than longestMessage.
    std::vector<Message> take(std::string_view bytes);

private:
    void takeLine(std::string_view line, std::vector<Message>& messages);

    std::string m_line;
    std::vector<std::string> m_unfinished;
    std::size_t m_passedOver = 0;
};

} // namespace wg::remote
