#include "Pairs.h"
#include "base/Parallel.h"
#include "support/PlainErosion.h"
#include "terrain/Erosion.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Terrain.h"

namespace tilth::bench {

namespace {

double volumeEroded(ErosionStepper stepper, int threads) {
    const TerrainRecipe recipe{{}, {PerlinLayer{}}};
    ResultCache cache;
    std::optional<ErosionMaps> maps;
    withThreads(threads, [&] {
        for (const GridShape& grid : erosionGrids(recipe.terrain.shape(), recipe.terrain.shape()))
            maps = *erode({}, paintHeights(recipe, grid, cache, {})->read(grid.whole()), grid,
                          maps ? &*maps : nullptr, {}, stepper);
    });
    return maps->carriedOff;
}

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
