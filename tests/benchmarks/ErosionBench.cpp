#include "Pairs.h"
#include "base/Parallel.h"
#include "support/PlainErosion.h"
#include "support/PlainGrooves.h"
#include "terrain/ClassicErosion.h"
#include "terrain/Erosion.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Terrain.h"
#include "terrain/rivers/Valleys.h"

namespace tilth::bench {

namespace {

double volumeEroded(ErosionStepper stepper, int threads) {
    const TerrainRecipe recipe{{}, {PerlinLayer{}}};
    ResultCache cache;
    std::optional<ErosionMaps> maps;
    withThreads(threads, [&] {
        for (const GridShape& grid : erosionGrids(recipe.terrain.shape(), recipe.terrain.shape()))
            maps = *erode({ErosionLayer::Method::Classic},
                          paintHeights(recipe, grid, cache, {})->read(grid.whole()), grid,
                          maps ? &*maps : nullptr, {}, stepper);
    });
    return maps->carriedOff;
}

/// The same land as volumeEroded(), and the same steps as the layer takes.
Grid<float> cutByRivers(int side, Carver carver) {
    const TerrainRecipe recipe{{}, {PerlinLayer{}}};
    const GridShape shape = recipe.terrain.shape().resampled(side, side);
    const GridShape grid = surveyOf(shape);
    ResultCache cache;
    const Grid<float> ordinary(grid.columns, grid.rows, 1);
    const Valleys valleys =
        *Valleys::of({grid, paintHeights(recipe, grid, cache, {})->read(grid.whole()), ordinary, ordinary},
                     {}, {}, carver);
    const Painter noise = *recipe.painter(shape, cache, {});
    return *paintWindow(
        [&](const Window& window, Grid<float>& heights) {
            noise(window, heights);
            valleys.cutInto(shape, window, heights);
        },
        shape.whole(), {});
}

template <int Side>
void timeRivers(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(cutByRivers(Side, carveGrooves));
}

const bool riversOurs = addOnOneThread("rivers", timeRivers<1025>);
const bool riversLarge = add("rivers-4097/tilth", timeRivers<4097>);

const bool riversClassic = add("rivers/classic", [](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(volumeEroded(stepErosion, 1));
});

const bool riversScalar = add("rivers/scalar", [](benchmark::State& state) {
    Grid<float> heights;
    for ([[maybe_unused]] auto iteration : state)
        withThreads(1, [&] { heights = cutByRivers(1025, test::carveGroovesPlainly); });
    if (heights != cutByRivers(1025, carveGrooves))
        state.SkipWithError("the two cut different valleys");
});

const bool erosionOurs = addOnOneThread("erosion", [](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(volumeEroded(stepErosion, threadCount()));
});
const bool erosionScalar = add("erosion/scalar", [](benchmark::State& state) {
    double volume = 0;
    for ([[maybe_unused]] auto iteration : state)
        volume = volumeEroded(test::stepErosionPlainly, 1);
    if (std::abs(volume / volumeEroded(stepErosion, 0) - 1) > 1e-6)
        state.SkipWithError("the two erode different volumes");
});

} // namespace

} // namespace tilth::bench
