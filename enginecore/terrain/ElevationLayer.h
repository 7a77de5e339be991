#pragma once

#include "base/Grid.h"
#include "base/Settings.h"
#include "terrain/Layer.h"

namespace tilth {

/// Imported heights. They keep their own cell size about the origin, so resizing the terrain never stretches
/// them.
struct ElevationLayer {
    SharedBlob data; ///< Little-endian float32 metres, north row first, with NaN for voids.
    int columns = 2;
    int rows = 2;
    double cell = 1;
    std::string nodata; ///< What the source wrote for a void, so that an export can write the same.
    double exaggeration = 1;
    double offset = 0;
    bool fillsVoids = false;
    Blending blending;
    double detail = 0;

    static constexpr LayerKind::Traits traits{.cost = 2};

    static ElevationLayer holding(const Grid<float>& heights, double cell);
    static const Kind& kind();
    Result<> check() const;
    Painter painter(const LayerInput& input) const;
    GridShape shape() const { return {columns, rows, (columns - 1) * cell, (rows - 1) * cell}; }
};

} // namespace tilth
