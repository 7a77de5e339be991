#include "render/QualityGovernor.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tilth {
namespace {

/// Each costs about two thirds of the one before.
constexpr std::array<Quality, 7> qualitySteps{{
    {},
    {.cellPixels = 6, .samples = 1},
    {.cellPixels = 9, .samples = 1, .surfaceDetail = false, .shadowSide = 0},
    {.cellPixels = 12, .samples = 1, .resolution = 0.75, .surfaceDetail = false, .shadowSide = 0},
    {.cellPixels = 12, .samples = 1, .resolution = 0.58, .surfaceDetail = false, .shadowSide = 0},
    {.cellPixels = 16, .samples = 1, .resolution = 0.45, .surfaceDetail = false, .shadowSide = 0},
    {.cellPixels = 24, .samples = 1, .resolution = 0.33, .surfaceDetail = false, .shadowSide = 0},
}};

} // namespace

Quality QualityGovernor::whileMoving() const {
    return qualitySteps[step_];
}

void QualityGovernor::note(double seconds) {
    constexpr double slow = 0.045;
    constexpr double quick = 0.018;
    streak_ = seconds > slow ? std::max(streak_, 0) + 1 : seconds < quick ? std::min(streak_, 0) - 1 : 0;
    // One slow picture may only have compiled a shader, and rising too eagerly would flicker.
    if (streak_ >= 2 || streak_ <= -12)
        step_ = std::clamp(step_ + (std::exchange(streak_, 0) > 0 ? 1 : -1), 0, int(qualitySteps.size()) - 1);
}

} // namespace tilth
