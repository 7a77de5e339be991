#pragma once

#include "base/Job.h"
#include "base/StageCache.h"
#include "base/TiledGrid.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Layer.h"

namespace tilth {

/// The grid that the layers paint on, and the limits that cut the result off flat.
struct Terrain {
    int columns = 1025;
    int rows = 1025;
    double cell = 1;
    double minHeight = -12'000;
    double maxHeight = 12'000;

    static const Kind& kind();
    Result<> check() const;
    GridShape shape() const { return {columns, rows, (columns - 1) * cell, (rows - 1) * cell}; }
};

/// All that decides the heights. Layers are functions of position, so it can be sampled on any GridShape.
struct TerrainRecipe {
    Terrain terrain;
    std::vector<Settings> layers; ///< Bottom first.

    /// A digest of the heights on `shape`.
    std::uint64_t digest(const GridShape& shape) const;
    /// All layers and the limits in one, for exports that never hold the whole grid.
    Painter painter(const GridShape& shape) const;
};

/// Metres; NaN is a void.
using Heights = TiledGrid<float>;

/// The whole grid. The result of each layer is cached, so an edit repaints only from that layer up.
Result<Heights> paintHeights(const TerrainRecipe& recipe, const GridShape& shape, StageCache& cache,
                             const Job& job);

/// One window, in parallel, with the same bytes as paintHeights gives there.
Result<Grid<float>> paintWindow(const Painter& painter, const Window& window, const Job& job);

/// Paints the grid a tile at a time, and keeps none of it.
Result<HeightStatistics> measureHeights(const Painter& painter, const GridShape& shape, const Job& job);

} // namespace tilth
