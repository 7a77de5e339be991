#include "Pairs.h"
#include "base/TiledGrid.h"
#include "terrain/NoiseLayers.h"
#include "terrain/PerlinKernel.h"
#include "terrain/PerlinLayer.h"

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

constexpr PerlinLayer warped{.scale = samplesPerWavelength, .height = 1, .warp = 0.3};
constexpr GridShape warpedShape{noiseSide, noiseSide, noiseSide - 1, noiseSide - 1};

/// The whole layer, tile by tile.
TiledGrid<float> warpWithTilth() {
    const Painter paint = warped.painter({warpedShape, warped});
    TiledGrid<float> heights(noiseSide, noiseSide);
    for (int index = 0; index < heights.tileCount(); ++index) {
        const Window window = heights.tileWindow(index);
        Grid<float> tile(window.columns, window.rows);
        paint(window, tile);
        heights.setTile(index, std::move(tile));
    }
    return heights;
}

Grid<float> warpWithLibnoise() {
    std::array<noise::module::Perlin, 3> noises; // The land, and the pushes east and south.
    for (int index = 0; noise::module::Perlin & perlin : noises) {
        const bool isLand = index == 0;
        perlin.SetNoiseQuality(noise::QUALITY_BEST);
        perlin.SetOctaveCount(isLand ? warped.octaves : 3);
        perlin.SetPersistence(isLand ? warped.persistence : 0.5);
        perlin.SetLacunarity(isLand ? warped.lacunarity : 2.1);
        perlin.SetSeed(latticeSeed(warped.seed + (isLand ? 0 : std::int64_t(index) << 33)));
        ++index;
    }
    Grid<float> heights(noiseSide, noiseSide);
    forSamples(warpedShape, warpedShape.whole(), heights, [&](float& height, Point point) {
        const double x = point.x / warped.scale;
        const double z = -point.y / warped.scale;
        height = float(noises[0].GetValue(x + warped.warp * noises[1].GetValue(x, 0, z), 0,
                                          z + warped.warp * noises[2].GetValue(x, 0, z)));
    });
    return heights;
}

template <auto Fill>
void timeWarp(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(Fill());
    if (!std::ranges::equal(warpWithTilth().read(warpedShape.whole()).values(), warpWithLibnoise().values(),
                            [](float a, float b) { return std::abs(a - b) <= 1e-4; }))
        state.SkipWithError("the two sides differ by more than 1e-4");
}

const bool warpTilth = add("warp/tilth", timeWarp<warpWithTilth>);
const bool warpLibnoise = add("warp/libnoise", timeWarp<warpWithLibnoise>);

} // namespace
} // namespace tilth::bench
