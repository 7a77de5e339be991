#include "terrain/Terrain.h"

#include "base/Limits.h"
#include "base/Parallel.h"
#include "base/Text.h"
#include "base/system/WideLoops.h"
#include "terrain/LayerStack.h"

#include <ranges>

namespace tilth {

namespace {

/// A row that reads and writes others.
template <class T>
Parameter derivedRow(std::string_view key, ParameterInfo info, T (*get)(const Terrain&),
                     void (*set)(Terrain&, T)) {
    info.derived = true;
    return {std::move(info), key, get({}),
            [get](const void* terrain) { return Value(get(*static_cast<const Terrain*>(terrain))); },
            [set](void* terrain, const Value& value) {
                set(*static_cast<Terrain*>(terrain), std::get<T>(value));
            }};
}

double longerSideOf(const Terrain& terrain) {
    return std::max(terrain.shape().width, terrain.shape().depth);
}

void setLongerSamples(Terrain& terrain, int samples) {
    if (samples == std::max(terrain.columns, terrain.rows))
        return;
    const glm::dvec2 size(terrain.shape().width, terrain.shape().depth);
    const glm::ivec2 cells = glm::max(glm::round(size / longerSideOf(terrain) * (samples - 1.0)), 1.0);
    terrain = terrain.resized(cells.x + 1, cells.y + 1);
}

} // namespace

Terrain Terrain::resized(int newColumns, int newRows) const {
    const GridShape grid = shape().resampled(newColumns, newRows);
    const double ratio = grid.cellDepth() / grid.cellWidth();
    return {newColumns, newRows,   grid.cellWidth(),
            minHeight,  maxHeight, std::abs(ratio - 1) < 1e-12 ? 1 : ratio};
}

Result<> checkFitsInMemory(int columns, int rows) {
    if (std::max(columns, rows) <= limits::samplesInMemory)
        return {};
    return fail("{} x {} samples would need {:.3g} GB of memory for each layer, and a side has at most {}",
                withThousands(columns), withThousands(rows), 1e-9 * sizeof(float) * columns * rows,
                withThousands(limits::samplesInMemory));
}

const Kind& Terrain::kind() {
    constexpr Range samples{2, 1e9}; // check() refuses too many, and says what they would take.
    constexpr Range heights{-1e6, 1e6};
    static const Kind table = makeKind<Terrain>(
        "terrain", "Terrain", "The grid of heights. Its layers are applied in order.",
        {derivedRow<double>(
             "size",
             {.label = "Size",
              .help = "Of its longer side. The samples stay as many, and the layers stay where they are.",
              .unit = "m",
              .limits = {1e-10, 1e16},
              .slider = {100, 100'000},
              .logarithmic = true},
             longerSideOf,
             [](Terrain& terrain, double size) { terrain.cell *= size / longerSideOf(terrain); }),
         derivedRow<int>(
             "samples",
             {.label = "Samples",
              .help = "Along its longer side, at most 16,385. More show the same land in finer detail.",
              .limits = samples,
              .slider = {33, 4097},
              .logarithmic = true},
             [](const Terrain& terrain) { return std::max(terrain.columns, terrain.rows); },
             setLongerSamples),
         parameter(
             "columns", &Terrain::columns,
             {.label = "Columns",
              .help =
                  "Samples from west to east. N samples span N - 1 cells, so more make the terrain wider.",
              .limits = {2, limits::samplesInMemory},
              .slider = {33, 4097},
              .logarithmic = true,
              .section = "Grid"}),
         parameter("rows", &Terrain::rows,
                   {.label = "Rows",
                    .help = "Samples from north to south.",
                    .limits = {2, limits::samplesInMemory},
                    .slider = {33, 4097},
                    .logarithmic = true}),
         parameter("cell", &Terrain::cell,
                   {.label = "Cell size",
                    .help = "The distance between neighbouring samples.",
                    .unit = "m",
                    .limits = {1e-4, 1e5},
                    .slider = {0.1, 100},
                    .logarithmic = true}),
         parameter(
             "stretch", &Terrain::stretch,
             {.label = "Cell shape",
              .help = "A cell's depth over its width. It is 1 unless a resize did not keep the proportions.",
              .limits = {1e-6, 1e6},
              .slider = {0.5, 2},
              .logarithmic = true}),
         parameter("min-height", &Terrain::minHeight,
                   {.label = "Lowest height",
                    .help = "Anything lower is cut off flat.",
                    .unit = "m",
                    .limits = heights,
                    .slider = {-200, 200},
                    .section = "Limits"}),
         parameter("max-height", &Terrain::maxHeight,
                   {.label = "Highest height",
                    .help = "Anything higher is cut off flat.",
                    .unit = "m",
                    .limits = heights,
                    .slider = {0, 500}})});
    return table;
}

Result<> Terrain::check() const {
    TILTH_CHECK(checkFitsInMemory(columns, rows).at(columns >= rows ? "columns" : "rows"));
    if (cell < 1e-4 || cell > 1e5)
        return fail("cell: samples would be {:g} m apart, and must be 0.0001 to 100000 m", cell);
    if (minHeight > maxHeight)
        return fail("min-height: {:g} m is above max-height, {:g} m", minHeight, maxHeight);
    return {};
}

namespace {

TILTH_WIDE_LOOPS int countOutside(std::span<const float> heights, float low, float high) {
    int outside = 0; // Counting vectorises; stopping early would not.
    for (const float height : heights)
        outside += int(height < low) | int(height > high);
    return outside;
}

} // namespace

bool Terrain::cuts(const Grid<float>& heights) const {
    return countOutside(heights.values(), float(minHeight), float(maxHeight)) > 0;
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
    return LayerStack(*this, cache).painter(shape, job);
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
