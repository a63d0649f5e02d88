#pragma once

#include <functional>
#include <thread>

namespace wg::cli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP call `save` on another thread and then end the process as the signal
/// would have. That works even while the main thread waits on a hung device.
class InterruptGuard {
public:
    explicit InterruptGuard(std::function<void()> save);
    ~InterruptGuard();

private:
    std::thread m_waiter;
};

} // namespace wg::cli
