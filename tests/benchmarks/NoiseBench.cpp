#include "Pairs.h"
#include "base/TiledGrid.h"
#include "terrain/PerlinKernel.h"

#include <libnoise/noise.h>

namespace tilth::bench {
namespace {

constexpr int noiseSide = 1025;
constexpr double samplesPerWavelength = 256;
constexpr Octaves noiseOctaves{.count = 6, .seed = 12345};

std::vector<double> coordinates(int first, int count) {
    std::vector<double> values(count);
    for (int index = 0; index < count; ++index)
        values[index] = (first + index) / samplesPerWavelength;
    return values;
}

/// Tile by tile, as the Perlin layer calls the kernel.
struct TiledNoise {
    TiledGrid<float> tiling{noiseSide, noiseSide};
    std::vector<Grid<float>> tiles;

    TiledNoise() {
        for (int index = 0; index < tiling.tileCount(); ++index)
            tiles.emplace_back(tiling.tileWindow(index).columns, tiling.tileWindow(index).rows);
    }
    void fill() {
        for (int index = 0; index < tiling.tileCount(); ++index) {
            const Window window = tiling.tileWindow(index);
            perlinGrid(noiseOctaves, coordinates(window.column, window.columns),
                       coordinates(window.row, window.rows), tiles[index].values());
        }
    }
};

void fillWithLibnoise(Grid<float>& values) {
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(noiseOctaves.count);
    perlin.SetSeed(noiseOctaves.seed);
    perlin.SetNoiseQuality(noise::QUALITY_BEST);
    for (int row = 0; row < noiseSide; ++row)
        for (int column = 0; column < noiseSide; ++column)
            values(column, row) =
                float(perlin.GetValue(column / samplesPerWavelength, 0, row / samplesPerWavelength));
}

void checkNoise(benchmark::State& state, TiledNoise ours, const Grid<float>& theirs) {
    for (int index = 0; index < ours.tiling.tileCount(); ++index)
        ours.tiling.setTile(index, std::move(ours.tiles[index]));
    if (!std::ranges::equal(ours.tiling.read(theirs.whole()).values(), theirs.values(),
                            [](float a, float b) { return std::abs(a - b) <= 1e-5; }))
        state.SkipWithError("the two sides differ by more than 1e-5");
    state.SetItemsProcessed(state.iterations() * noiseSide * noiseSide);
}

const bool noiseTilth = add("noise/tilth", [](benchmark::State& state) {
    TiledNoise ours;
    for ([[maybe_unused]] auto iteration : state)
        ours.fill();
    Grid<float> theirs(noiseSide, noiseSide);
    fillWithLibnoise(theirs);
    checkNoise(state, std::move(ours), theirs);
});

const bool noiseLibnoise = add("noise/libnoise", [](benchmark::State& state) {
    Grid<float> theirs(noiseSide, noiseSide);
    for ([[maybe_unused]] auto iteration : state)
        fillWithLibnoise(theirs);
    TiledNoise ours;
    ours.fill();
    checkNoise(state, std::move(ours), theirs);
});

} // namespace
} // namespace tilth::bench
