#include "ProgressBar.h"
#include "base/system/Process.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilth {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

ProgressBar::ProgressBar() : nextDraw_(errorsGoToTerminal() ? Clock::now() + 1s : Clock::time_point::max()) {}

void ProgressBar::show(double fraction) {
    constexpr int width = 40;
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < nextDraw_)
        return;
    nextDraw_ = Clock::now() + 100ms;
    drawn_ = true;
    fraction = std::clamp(fraction, 0.0, 1.0);
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%", std::string(size_t(fraction * width), '#'), width,
               100 * fraction);
}

void ProgressBar::clear() {
    const std::scoped_lock lock(mutex_);
    if (drawn_)
        fmt::print(stderr, "\r\033[K");
}

} // namespace tilth
