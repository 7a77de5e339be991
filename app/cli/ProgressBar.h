#pragma once

#include <chrono>
#include <mutex>

namespace tilth {

/// A bar on standard error, shown only on a terminal and only once work has taken a second. Thread-safe.
class ProgressBar {
public:
    ProgressBar();

    void show(double fraction);
    void clear();

private:
    std::mutex mutex_;
    std::chrono::steady_clock::time_point nextDraw_;
    bool drawn_ = false;
};

} // namespace tilth
