#pragma once

#include "terrain/Layer.h"

namespace tilth {

// Layers that reshape the heights beneath.

constexpr Blending replacing{Blending::Mode::Replace};

struct TerraceLayer {
    double step = 12;
    double sharpness = 0.7;
    Blending blending = replacing;
    static constexpr LayerKind::Traits traits{.filters = true, .cost = 2};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const;
};

struct CurveLayer {
    double low = -50;
    double high = 100;
    double bend = 1.5;
    double contrast = 0;
    Blending blending = replacing;
    static constexpr LayerKind::Traits traits{.filters = true, .cost = 5};
    static const Kind& kind();
    Result<> check() const { return low < high ? Result<>() : fail("low: it must be below high"); }
    Painter painter(const LayerInput& input) const;
};

struct ClampLayer {
    double min = -20;
    double max = 40;
    double softness = 5;
    Blending blending = replacing;
    static constexpr LayerKind::Traits traits{.filters = true};
    static const Kind& kind();
    Result<> check() const { return min <= max ? Result<>() : fail("min: it is above max"); }
    Painter painter(const LayerInput& input) const;
};

struct SmoothLayer {
    double radius = 12;
    Blending blending = replacing;
    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 10};
    static const Kind& kind();
    Result<Painter> painter(const LayerInput& input) const;
};

struct FalloffLayer {
    double start = 0.5;
    double end = 1;
    double level = -30;
    double squareness = 0;
    Blending blending = replacing;
    static constexpr LayerKind::Traits traits{.filters = true, .cost = 2};
    static const Kind& kind();
    Result<> check() const { return start < end ? Result<>() : fail("start: it must be below end"); }
    Painter painter(const LayerInput& input) const;
};

struct CoastLayer {
    double level = 0;
    double reach = 10;
    double beach = 0.2;
    double cliff = 0.7;
    Blending blending = replacing;

    static constexpr LayerKind::Traits traits{.filters = true, .cost = 2};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const;
};

/// Three box blurs each way, which come close to a Gaussian that reaches `cells` far. Voids stay, and count
/// for nothing.
Grid<float> blurred(Grid<float> values, double cells);

} // namespace tilth
