#include "terrain/Terrain.h"

#include "base/Limits.h"
#include "base/Parallel.h"
#include "terrain/LayerStack.h"

#include <ranges>

namespace tilth {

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

bool Terrain::cuts(const Grid<float>& heights) const {
    const auto low = float(minHeight);
    const auto high = float(maxHeight);
    int outside = 0; // Counting vectorises; stopping early would not.
    for (const float height : heights.values())
        outside += int(height < low) | int(height > high);
    return outside > 0;
}

Painter Terrain::limiter() const {
    return [low = float(minHeight), high = float(maxHeight)](const Window&, Grid<float>& heights) {
        for (float& height : heights.values())
            height = std::clamp(height, low, high); // Leaves a void as it is.
    };
}

std::uint64_t TerrainRecipe::digest(const GridShape& shape) const {
    Hash hash = shape.hash().add(Settings(terrain).digest());
    for (const LayerRecipe& layer : layers)
        hash.add(layer.digest());
    return hash.value();
}

Result<Painter> TerrainRecipe::painter(const GridShape& shape, ResultCache& cache, const Job& job) const {
    std::vector<Painter> painters;
    const size_t whole = layers.rend() - std::ranges::find_if(layers.rbegin(), layers.rend(), looksAround);
    if (whole > 0) {
        TILTH_TRY(const Heights heights, LayerStack(*this, cache).heights(whole, terrain.shape(), job));
        painters.push_back(resamplingPainter(
            std::make_shared<const Grid<float>>(heights.read(heights.whole())), terrain.shape(), shape));
    }
    for (const LayerRecipe& layer : layers | std::views::drop(whole)) {
        TILTH_TRY(painters.emplace_back(), layerPainter({shape, layer}));
    }
    painters.push_back(terrain.limiter());
    return Painter([painters](const Window& window, Grid<float>& heights) {
        for (const Painter& paint : painters)
            paint(window, heights);
    });
}

Result<Heights> paintHeights(const TerrainRecipe& recipe, const GridShape& shape, ResultCache& cache,
                             const Job& job) {
    LayerStack stack(recipe, cache);
    return stack.heights(stack.top(), shape, job);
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
