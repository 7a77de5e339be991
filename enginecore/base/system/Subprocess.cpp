#include "base/system/Subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>

namespace tilth {

namespace {

Result<std::string> drain(int descriptor, std::chrono::seconds patience, const Job& job) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    std::string output;
    std::array<char, 1 << 16> buffer{};
    while (std::chrono::steady_clock::now() < deadline) {
        TILTH_CHECK(job.proceed());
        if (pollfd watched{descriptor, POLLIN, 0}; ::poll(&watched, 1, 20) <= 0)
            continue;
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count == 0)
            return output;
        output.append(buffer.data(), std::max<ssize_t>(count, 0));
    }
    return fail("reading it took over {} seconds", patience.count());
}

} // namespace

Result<Finished> runProgram(const Path& program, std::vector<std::string> arguments, Channel kept,
                            std::chrono::seconds patience, const Job& job) {
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });

    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return fail("{}", std::strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const bool keepsOutput = kept == Channel::Output;
    posix_spawn_file_actions_adddup2(&actions, ends[1], keepsOutput ? STDOUT_FILENO : STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, keepsOutput ? STDERR_FILENO : STDOUT_FILENO, "/dev/null",
                                     O_WRONLY, 0);
    pid_t child = 0;
    const int refusal = ::posix_spawnp(&child, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    Result<std::string> output =
        refusal ? fail("{} cannot be started: {}", program.string(), std::strerror(refusal))
                : drain(ends[0], patience, job);
    ::close(ends[0]);
    if (refusal)
        return output.error();

    if (!output)
        ::kill(child, SIGKILL);
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!output)
        return output.error();
    return Finished{status == 0, *std::move(output)};
}

} // namespace tilth
