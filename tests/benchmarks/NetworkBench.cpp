#include "Pairs.h"
#include "sensors/Season.h"
#include "support/GdalViewshed.h"
#include "terrain/PerlinLayer.h"

namespace tilth::bench {

namespace {

SharedGround hillsOf(int side) {
    ResultCache cache;
    const TerrainRecipe recipe{{side, side}, {PerlinLayer{}}};
    return std::make_shared<const Ground>(recipe.terrain.shape(),
                                          *paintHeights(recipe, recipe.terrain.shape(), cache, {}));
}

Grid<Sight> ourViewshed(const Ground& ground) {
    return viewshed(ground.samples(), ground.shape(), {1024, 1024}, 30, 1, INFINITY);
}

const bool viewshedOurs = addOnOneThread("viewshed", [](benchmark::State& state) {
    const SharedGround ground = hillsOf(2048);
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(ourViewshed(*ground));
});
const bool viewshedGdal = add("viewshed/gdal", [](benchmark::State& state) {
    const SharedGround ground = hillsOf(2048);
    const test::GdalViewshed gdal(ground->samples().read(ground->shape().whole()), 1);
    GDALDatasetUniquePtr seen;
    for ([[maybe_unused]] auto iteration : state)
        seen = gdal.from({1024, 1024}, 30, 1);
    if (test::GdalViewshed::agreement(*seen, ourViewshed(*ground)) < 0.97)
        state.SkipWithError("the two viewsheds differ");
});

void timeSoil(benchmark::State& state, int years) {
    const SharedGround ground = hillsOf(512);
    std::string bytes;
    for (int year = 0; year < years; ++year) {
        const WeatherRecord record = Weather{.seed = year}.record();
        bytes.append(reinterpret_cast<const char*>(record.days.data()), std::span(record.days).size_bytes());
    }
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(Season::simulate(*ground, {.cells = 512}, {makeBlob(bytes, ".f32")}, {}));
}

const bool soilYear = add("soil/512-year", [](benchmark::State& state) { timeSoil(state, 1); });
const bool soilDecade = add("soil/512-decade", [](benchmark::State& state) { timeSoil(state, 10); });

} // namespace

} // namespace tilth::bench
