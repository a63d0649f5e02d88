#include "core/remote/wire.h"

#include "core/model/run.h"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>
#include <utility>

namespace wg::remote {
namespace {

constexpr std::size_t pieceBytes = 900;

void refuseOver(std::size_t bytes) {
    if (bytes > longestMessage)
        throw std::length_error("message too long");
}

} // namespace

std::string cacheFolder() {
    return fmt::format("${{XDG_CACHE_HOME:-$HOME/.cache}}/warpgauge/{}", programVersion());
}

std::string launcher() {
    return fmt::format(
        R"(t=${{SLURM_PROCID:-0}}; o=; for p in "$1" "{}/start" warpgauge-cli; do )"
        R"(v=$("$p" --version 2>/dev/null </dev/null) || continue; o=${{v#* }}; )"
        R"(if [ "$o" = "{}" ]; then echo; "$p" work "$t"; s=$?; echo; echo "wg $t exit $s"; exit 0; fi; )"
        R"(done; echo; echo "wg $t absent $o")",
        cacheFolder(), programVersion());
}

std::vector<std::string> framesOf(std::size_t task, std::string_view event) {
    std::vector<std::string> lines;
    for (; event.size() > pieceBytes; event.remove_prefix(pieceBytes))
        lines.push_back(fmt::format("wg {} part {}\n", task, event.substr(0, pieceBytes)));
    lines.push_back(fmt::format("wg {} event {}\n", task, event));
    return lines;
}

std::vector<Message> FrameReader::take(std::string_view bytes) {
    std::vector<Message> messages;
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
        takeLine(m_line.append(bytes.substr(0, end)), messages);
        m_line.clear();
    }
    refuseOver(m_line.append(bytes).size());
    return messages;
}

void FrameReader::takeLine(std::string_view line, std::vector<Message>& messages) {
    std::size_t task = m_unfinished.size();
    const std::string_view rest =
        line.starts_with("wg ") ? std::string_view(std::from_chars(&line[2] + 1, line.end(), task).ptr, line.end())
                                : "";
    const auto is = [&](std::string_view kind) { return task < m_unfinished.size() && rest.starts_with(kind); };
    const auto text = [&] { return rest.substr(rest.find(' ', 1) + 1); };
    if (is(" part ") || is(" event ")) {
        refuseOver(m_unfinished[task].append(text()).size());
        if (is(" event "))
            messages.push_back({task, Message::Kind::Event, std::exchange(m_unfinished[task], {})});
    } else if (is(" exit ") || is(" absent ")) {
        messages.push_back({task, is(" exit ") ? Message::Kind::Exit : Message::Kind::Absent, std::string(text())});
    } else {
        refuseOver(m_passedOver += line.size() + 1);
    }
}

} // namespace wg::remote
