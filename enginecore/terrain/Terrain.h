#pragma once

#include "base/Job.h"
#include "base/ResultCache.h"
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
    double stretch = 1; ///< A cell's depth over its width.

    static const Kind& kind();
    Result<> check() const;
    /// Whether any of these lie beyond its limits.
    bool cuts(const Grid<float>& heights) const;
    Painter limiter() const;
    GridShape shape() const { return {columns, rows, (columns - 1) * cell, (rows - 1) * cell * stretch}; }
    /// The same ground in metres.
    Terrain resized(int newColumns, int newRows) const;
};

/// Refuses a grid that Tilth cannot hold whole, with the memory that it would need.
Result<> checkFitsInMemory(int columns, int rows);

/// All that decides the heights. Layers are functions of position, so it can be sampled on any GridShape.
struct TerrainRecipe {
    Terrain terrain;
    std::vector<LayerRecipe>
        layers; ///< Bottom first, without the hidden ones. A group follows what it holds.

    /// A digest of the heights on `shape`.
    std::uint64_t digest(const GridShape& shape) const;
    /// All layers and the limits in one, for exports that never hold the whole grid. A window costs about as
    /// much as
    /// lies in it.
    Result<Painter> painter(const GridShape& shape, ResultCache& cache, const Job& job) const;
};

/// The whole grid, through a LayerStack.
Result<Heights> paintHeights(const TerrainRecipe& recipe, const GridShape& shape, ResultCache& cache,
                             const Job& job);

/// One window, in parallel, with the same bytes as paintHeights gives there.
Result<Grid<float>> paintWindow(const Painter& painter, const Window& window, const Job& job);

/// Paints the grid a tile at a time, and keeps none of it.
Result<HeightStatistics> measureHeights(const Painter& painter, const GridShape& shape, const Job& job);

} // namespace tilth
