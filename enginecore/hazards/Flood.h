#pragma once

#include "base/Settings.h"
#include "terrain/Ground.h"
#include "terrain/water/WaterSurface.h"

namespace tilth {

struct FloodStudy {
    double seconds = 600;
    double rain = 50;
    double inflow = 0;
    double east = 0;
    double north = 0;
    double lasting = 1;
    double roughness = 0.035;
    enum class Edges { Open, Closed } edges = Edges::Open;
    int cells = 1024;

    static const Kind& kind();
};

/// Shown a flood as it runs, on the thread that runs it. It has no part in the result.
struct FloodWatcher {
    /// With how far the water has risen.
    std::function<void(double seconds, const GridShape&, const Grid<float>&)> show;

    static std::uint64_t digest() { return 0; }
};

/// What a flood came to. The sea and the lakes start full and still, and the ground soaks nothing up.
struct FloodMarks {
    GridShape shape;
    // The greatest at each sample; NaN in voids.
    Grid<float> depth;
    Grid<float> speed;
    Grid<float> rise; ///< Of the depth, over that at the start.
    // Cubic metres.
    double added = 0;
    double held = 0;
    double left = 0;
    std::int64_t steps = 0;

    /// `water` is on the ground's grid, or null.
    static Result<FloodMarks> of(const FloodStudy& flood, const Ground& ground, const WaterSurface* water,
                                 const FloodWatcher& watcher, const Job& job);
    /// Square metres over which the water rose by more.
    double areaOver(double metres) const;
    size_t bytes() const { return 3 * depth.bytes(); }
};

} // namespace tilth
