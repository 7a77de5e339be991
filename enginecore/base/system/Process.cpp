#include "base/system/Process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace tilth {

std::stop_token stopOnInterrupt() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
    // A signal handler may not touch a stop source.
    std::thread([signals, source] {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
        const timespec patience{.tv_sec = 5};
        sigtimedwait(&signals, nullptr, &patience);
        std::_Exit(128 + received);
    }).detach();
    return source.get_token();
}

void outliveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool errorsGoToTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void confineProcess([[maybe_unused]] std::uint64_t bytes) {
#ifndef TILTH_SANITIZED // Sanitizers reserve terabytes.
    const rlimit memory{bytes, bytes};
    ::setrlimit(RLIMIT_AS, &memory);
#endif
    const rlimit noCore{0, 0};
    ::setrlimit(RLIMIT_CORE, &noCore);
}

std::FILE* takeStandardOutput() {
    std::FILE* output = ::fdopen(::dup(STDOUT_FILENO), "wb");
    return ::dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ? nullptr : output;
}

} // namespace tilth
