#include "terrain/rivers/Valleys.h"

namespace tilth {
namespace {

/// Calls `change(value, others...)` for each value, with those of the other grids at its place.
template <class Change, class... Others>
void changeEach(Grid<float>& values, Change change, const Others&... others) {
    float* __restrict own = values.values().data();
    for (size_t at = 0, count = values.values().size(); at < count; ++at)
        own[at] = change(own[at], others.values()[at]...);
}

} // namespace

GridShape surveyOf(const GridShape& ground, int cells) {
    // To float's precision, since the product of a cell size and a count differs in its last digits.
    const auto width = double(float(ground.width));
    const auto depth = double(float(ground.depth));
    const auto samplesAlong = [&](double side) {
        return std::max(int(std::lround(side / std::max(width, depth) * cells)), 2) + 1;
    };
    return {samplesAlong(width), samplesAlong(depth), width, depth};
}

Swath Valleys::winding(Swath swath) const {
    swath.warp(4 * spacing_, windiness_ * spacing_, gullies_.seed);
    return swath;
}

Grid<float> Valleys::slopesIn(const Swath& swath, const Grid<float>& beneath, const Grid<float>& cuts) const {
    Grid<float> ground = swath.smoothly(smooth_);
    Grid<float> facets = ground;
    changeEach(facets, [most = spacing_](float smooth) { return smooth + most; });
    slopes_.carve(swath, facets, gullies_.carver);
    changeEach(
        ground,
        [](float smooth, float faceted, float smoothness, float before, float headroom, float cut,
           float gullying) {
            return std::min(faceted + (smooth - faceted) * smoothness, before + headroom) - cut * gullying;
        },
        facets, swath.smoothly(smoothness_), beneath, swath.smoothly(headroom_), cuts,
        swath.smoothly(gullying_));
    return ground;
}

void Valleys::cutInto(const GridShape& shape, const Window& window, Grid<float>& heights) const {
    const Swath straight(shape, window);
    const Grid<float> cuts = gullies_.cutsIn(straight, [&](const Swath& guide, const Grid<float>& larger) {
        return slopesIn(winding(guide), guide.smoothly(before_), larger);
    });
    const Swath swath = winding(straight);
    Grid<float> beneath = swath.filled(0);
    beneath.paste(heights, heights.whole(), 0, 0);
    Grid<float> ground = slopesIn(swath, beneath, cuts);
    if (strata_)
        changeEach(
            ground,
            [&](float height, float east, float north, float bareness) {
                return height + bareness * strata_->shiftAt({east, north}, height);
            },
            swath.easts, swath.norths, swath.smoothly(bareness_));
    streams_.carve(swath, ground, gullies_.carver);
    // A void stays one, since min and max give their first argument when it is NaN.
    changeEach(
        beneath,
        [](float before, float after, float base) {
            constexpr float steepestShore = 4; // Times as steep as it was.
            return std::min(before + steepestShore * std::max(before - base, 0.0f),
                            std::max(after, std::min(before, base)));
        },
        ground, swath.smoothly(baseLevel_));
    heights.paste(beneath, heights.whole(), 0, 0);
}

} // namespace tilth
