#include "terrain/Terrain.h"

#include "base/Limits.h"
#include "base/Parallel.h"

namespace tilth {
namespace {

Hash shapeHash(const GridShape& shape) {
    return Hash().add(shape.columns).add(shape.rows).add(shape.width).add(shape.depth);
}

Painter layerPainter(const Settings& layer, const GridShape& shape) {
    return findLayerKind(layer.kind())->painter(layer, shape);
}

bool exceedsLimits(const Terrain& terrain, const Grid<float>& heights) {
    const auto low = float(terrain.minHeight);
    const auto high = float(terrain.maxHeight);
    int outside = 0; // Counting vectorises; stopping early would not.
    for (const float height : heights.values())
        outside += int(height < low) | int(height > high);
    return outside > 0;
}

void cutOff(const Terrain& terrain, Grid<float>& heights) {
    const auto low = float(terrain.minHeight);
    const auto high = float(terrain.maxHeight);
    for (float& height : heights.values())
        height = std::clamp(height, low, high); // Leaves a void as it is.
}

/// `beneath` with a layer painted on. Its tiles are null below the first layer.
Result<Heights> paintOver(const Heights& beneath, const Painter& painter, const Job& job) {
    Heights painted = beneath;
    TILTH_CHECK(parallelFor(painted.tileCount(), job, [&](int index) {
        const Window window = painted.tileWindow(index);
        Grid<float> tile =
            beneath.tile(index) ? *beneath.tile(index) : Grid<float>(window.columns, window.rows);
        painter(window, tile);
        painted.setTile(index, std::move(tile));
    }));
    return painted;
}

} // namespace

const Kind& Terrain::kind() {
    constexpr Range samples{2, limits::samplesInMemory};
    constexpr Range heights{-1e6, 1e6};
    static const Kind table =
        makeKind<Terrain>("terrain", "Terrain", "The grid of heights. Its layers are applied in order.",
                          {parameter("columns", &Terrain::columns,
                                     {.label = "Columns",
                                      .help = "Samples from west to east. N samples span N - 1 cells.",
                                      .limits = samples,
                                      .slider = {33, 4097},
                                      .logarithmic = true}),
                           parameter("rows", &Terrain::rows,
                                     {.label = "Rows",
                                      .help = "Samples from north to south.",
                                      .limits = samples,
                                      .slider = {33, 4097},
                                      .logarithmic = true}),
                           parameter("cell", &Terrain::cell,
                                     {.label = "Cell size",
                                      .help = "The distance between neighbouring samples.",
                                      .unit = "m",
                                      .limits = {1e-4, 1e5},
                                      .slider = {0.1, 100},
                                      .logarithmic = true}),
                           parameter("min-height", &Terrain::minHeight,
                                     {.label = "Lowest height",
                                      .help = "Anything lower is cut off flat.",
                                      .unit = "m",
                                      .limits = heights,
                                      .slider = {-200, 200}}),
                           parameter("max-height", &Terrain::maxHeight,
                                     {.label = "Highest height",
                                      .help = "Anything higher is cut off flat.",
                                      .unit = "m",
                                      .limits = heights,
                                      .slider = {0, 500}})});
    return table;
}

Result<> Terrain::check() const {
    if (minHeight > maxHeight)
        return fail("min-height: {:g} m is above max-height, {:g} m", minHeight, maxHeight);
    return {};
}

std::uint64_t TerrainRecipe::digest(const GridShape& shape) const {
    Hash hash = shapeHash(shape);
    for (const Settings& layer : layers)
        hash.add(layer.digest());
    return hash.add(terrain.minHeight).add(terrain.maxHeight).value();
}

Painter TerrainRecipe::painter(const GridShape& shape) const {
    std::vector<Painter> painters(layers.size());
    std::ranges::transform(layers, painters.begin(),
                           [&](const Settings& layer) { return layerPainter(layer, shape); });
    return [painters, cuts = terrain](const Window& window, Grid<float>& heights) {
        for (const Painter& paint : painters)
            paint(window, heights);
        cutOff(cuts, heights);
    };
}

Result<Heights> paintHeights(const TerrainRecipe& recipe, const GridShape& shape, StageCache& cache,
                             const Job& job) {
    Heights heights(shape.columns, shape.rows);
    if (recipe.layers.empty()) {
        TILTH_TRY(heights, paintOver(heights, [](const Window&, Grid<float>&) {}, job));
    }
    Hash key = shapeHash(shape);
    const auto stages = double(recipe.layers.size());
    for (size_t stage = 0; stage < recipe.layers.size(); ++stage) {
        const Settings& layer = recipe.layers[stage];
        TILTH_TRY(const auto painted, cache.obtain<Heights>(key.add(layer.digest()).value(), [&] {
            return paintOver(heights, layerPainter(layer, shape),
                             job.part(stage / stages, (stage + 1) / stages));
        }));
        heights = *painted;
    }
    parallelFor(heights.tileCount(), [&](int index) {
        if (!exceedsLimits(recipe.terrain, *heights.tile(index)))
            return;
        Grid<float> tile = *heights.tile(index);
        cutOff(recipe.terrain, tile);
        heights.setTile(index, std::move(tile));
    });
    return heights;
}

Result<Grid<float>> paintWindow(const Painter& painter, const Window& window, const Job& job) {
    Grid<float> heights(window.columns, window.rows);
    const Heights tiling(window.columns, window.rows);
    TILTH_CHECK(parallelFor(tiling.tileCount(), job, [&](int index) {
        const Window part = tiling.tileWindow(index);
        Grid<float> tile(part.columns, part.rows);
        painter({window.column + part.column, window.row + part.row, part.columns, part.rows}, tile);
        heights.paste(tile, tile.whole(), part.column, part.row);
    }));
    return heights;
}

Result<HeightStatistics> measureHeights(const Painter& painter, const GridShape& shape, const Job& job) {
    const Heights tiling(shape.columns, shape.rows);
    std::vector<HeightStatistics> perTile(tiling.tileCount());
    TILTH_CHECK(parallelFor(tiling.tileCount(), job, [&](int index) {
        const Window window = tiling.tileWindow(index);
        Grid<float> tile(window.columns, window.rows);
        painter(window, tile);
        perTile[index] = HeightStatistics::of(tile.values());
    }));
    HeightStatistics all;
    for (const HeightStatistics& tile : perTile)
        all.add(tile);
    return all;
}

} // namespace tilth
