#include "terrain/rivers/Grooves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/rivers/GrooveKernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilth::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void carveInLanes(std::span<const Groove> grooves, const Swath& swath, Grid<float>& surface) {
    const hn::CappedTag<float, Swath::spare> tag;
    const int lanes = int(hn::Lanes(tag));
    const auto zero = hn::Zero(tag);
    const auto one = hn::Set(tag, 1);
    const GrooveBounds bounds(swath);
    const std::ptrdiff_t pitch = surface.columns();
    const float* easts = swath.easts.values().data();
    const float* norths = swath.norths.values().data();
    float* heights = surface.values().data();
    for (const Groove groove : grooves) {
        const Window part = bounds.of(groove);
        if (part.columns <= 0 || part.rows <= 0)
            continue;
        const glm::vec2 perLength = groove.along / (glm::dot(groove.along, groove.along) + 1e-20f);
        const float perReach = 1 / (groove.reach * groove.reach);
        const auto all = [&](float value) { return hn::Set(tag, value); };
        for (int x = part.column; x < part.endColumn(); x += lanes)
            for (std::ptrdiff_t at = part.row * pitch + x, end = at + part.rows * pitch; at < end;
                 at += pitch) {
                auto east = hn::LoadU(tag, easts + at) - all(groove.from.x);
                auto north = hn::LoadU(tag, norths + at) - all(groove.from.y);
                const auto share =
                    hn::Min(hn::Max(east * all(perLength.x) + north * all(perLength.y), zero), one);
                east = east - share * all(groove.along.x);
                north = north - share * all(groove.along.y);
                const auto squared = east * east + north * north;
                const auto distance = hn::Sqrt(squared);
                const auto outwards = squared * all(perReach);
                const auto room = one - outwards * outwards;
                const auto rise = all(groove.tilt) * distance +
                                  all(groove.side) * hn::Max(distance - all(groove.flat), zero);
                const auto height = all(groove.bed) - share * all(groove.fall) + rise / room;
                const auto before = hn::LoadU(tag, heights + at);
                hn::StoreU(hn::IfThenElse(room > zero, hn::Min(height, before), before), tag, heights + at);
            }
    }
}

} // namespace tilth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {

HWY_EXPORT(carveInLanes);

void carveGrooves(std::span<const Groove> grooves, const Swath& swath, Grid<float>& surface) {
    HWY_DYNAMIC_DISPATCH(carveInLanes)(grooves, swath, surface);
}

} // namespace tilth
#endif
