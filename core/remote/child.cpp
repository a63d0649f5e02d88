#include "core/remote/child.h"

#include "core/model/process.h"
#include "core/model/text.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>

namespace wg::remote {
namespace {

constexpr std::size_t keptErrorBytes = 4000;

void shut(int& descriptor) {
    if (descriptor >= 0)
        close(std::exchange(descriptor, -1));
}

std::string readBlock(int& descriptor) {
    std::array<char, 1 << 16> block;
    const ssize_t count = descriptor < 0 ? 0 : ::read(descriptor, block.data(), block.size());
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        shut(descriptor);
    return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

} // namespace

Child::Child(std::vector<std::string> command, const std::filesystem::path& input) {
    const std::optional<std::filesystem::path> program = findProgram(command.at(0));
    if (!program)
        throw std::system_error(ENOENT, std::generic_category(), command[0]);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

    // Each pair is ours, then the child's. Its input is a socket, since writing to one need not raise SIGPIPE.
    std::array<std::array<int, 2>, 3> ends{{{-1, -1}, {-1, -1}, {-1, -1}}};
    if (!input.empty())
        ends[0][1] = open(input.c_str(), O_RDONLY | O_CLOEXEC);
    const bool joined =
        (input.empty() ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends[0].data()) : ends[0][1]) >= 0 &&
        pipe2(ends[1].data(), O_CLOEXEC) == 0 && pipe2(ends[2].data(), O_CLOEXEC) == 0;
    const pid_t parent = getpid();
    m_process = joined ? fork() : -1;
    if (m_process == 0) {
        // Only what is safe between fork and exec. In a session of its own, it cannot prompt on the terminal.
        std::signal(SIGTERM, SIG_DFL);
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        for (int stream = 0; stream < 3; ++stream)
            dup2(ends[stream][1], stream);
        if (getppid() == parent)
            execv(program->c_str(), arguments.data());
        _exit(127);
    }
    const int error = errno;
    for (auto& [ours, theirs] : ends) {
        shut(theirs);
        if (m_process < 0)
            shut(ours);
        fcntl(ours, F_SETFL, O_NONBLOCK);
    }
    if (m_process < 0)
        throw std::system_error(error, std::generic_category(), command[0]);
    std::tie(m_input, m_output, m_errors) = std::tuple(ends[0][0], ends[1][0], ends[2][0]);
}

Child::~Child() {
    dismiss();
    for (int turn = 0; turn < 200 && !status(); ++turn)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (!m_status) {
        kill(m_process, SIGKILL);
        waitForProcess(m_process);
    }
}

void Child::send(std::string_view text) const {
    ::send(m_input, text.data(), text.size(), MSG_NOSIGNAL);
}

std::string Child::read() {
    m_said += readBlock(m_errors);
    m_said.erase(0, m_said.size() - std::min(m_said.size(), keptErrorBytes));
    return readBlock(m_output);
}

std::string Child::lastWords() const {
    const std::string_view said = std::string_view(m_said).substr(0, m_said.find_last_not_of("\r\n ") + 1);
    return oneLine(said.substr(said.find_last_of("\r\n") + 1).substr(0, 300));
}

std::optional<int> Child::status() {
    // A process that it leaves behind, such as ssh's shared connection, may keep its standard error open.
    if (int status = 0; !m_status && m_output < 0 && waitpid(m_process, &status, WNOHANG) == m_process) {
        m_status = exitStatusOf(status);
        read();
    }
    return m_status;
}

void Child::dismiss() {
    if (!m_status)
        kill(m_process, SIGTERM);
    for (int* descriptor : {&m_input, &m_output, &m_errors})
        shut(*descriptor);
}

} // namespace wg::remote
