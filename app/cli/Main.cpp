#include "ProgressBar.h"
#include "commands/CommandLine.h"

#include <csignal>
#include <iostream>
#include <thread>

namespace {

/// The first Ctrl-C asks the work to stop, so that it can tidy up; a second one, or five seconds in a library
/// that cannot be stopped, ends the program. A thread waits for them because a signal handler may not touch a
/// stop source.
std::stop_token stopOnInterrupt() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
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

} // namespace

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // So that a file size limit is an error like a full disk.
    tilth::ProgressBar bar;
    const tilth::Job job(stopOnInterrupt(), [&](double fraction) { bar.show(fraction); });
    return tilth::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr, [&] { bar.clear(); }}, job);
}
