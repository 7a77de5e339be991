#include "base/Parallel.h"
#include "enginecore/Fixtures.h"
#include "terrain/PerlinKernel.h"
#include "terrain/PerlinLayer.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <libnoise/noise.h>

#include <cstring>

namespace tilth::test {
namespace {

struct NoiseCase {
    Octaves octaves;
    std::vector<double> xs;
    std::vector<double> zs;

    explicit NoiseCase(Random& random)
        : octaves{1 + random.below(10), random.between(0.1, 0.8), random.between(1, 3.2),
                  random.below(1'000'000) - 500'000},
          xs(1 + random.below(150)),
          zs(1 + random.below(30)) {
        // From many samples per lattice cell to many cells per sample.
        const double step = std::exp(random.between(-7, 1));
        for (auto* axis : {&xs, &zs}) {
            double place = random.between(-50, 50);
            for (double& value : *axis)
                value = place += step;
        }
    }

    std::vector<float> values() const {
        std::vector<float> out(xs.size() * zs.size());
        perlinGrid(octaves, xs, zs, out);
        return out;
    }
};

Grid<float> paintedHeights(const TerrainRecipe& recipe, int threads = 0) {
    ResultCache cache;
    Grid<float> heights;
    withThreads(threads, [&] {
        heights = must(paintHeights(recipe, recipe.terrain.shape(), cache, {}))
                      .read(recipe.terrain.shape().whole());
    });
    return heights;
}

} // namespace

TEST(Perlin, EqualsLibnoise) {
    Random random(3);
    for (int trial = 0; trial < 60; ++trial) {
        const NoiseCase sample(random);
        noise::module::Perlin reference;
        reference.SetNoiseQuality(noise::QUALITY_BEST);
        reference.SetOctaveCount(sample.octaves.count);
        reference.SetPersistence(sample.octaves.persistence);
        reference.SetLacunarity(sample.octaves.lacunarity);
        reference.SetSeed(sample.octaves.seed);
        const std::vector<float> values = sample.values();
        for (size_t index = 0; index < values.size(); ++index)
            ASSERT_NEAR(values[index],
                        reference.GetValue(sample.xs[index % sample.xs.size()], 0,
                                           sample.zs[index / sample.xs.size()]),
                        1e-5);
    }
}

TEST(Perlin, GivesTheSameBytesOnEverySimdTarget) {
    Random random(4);
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    ASSERT_GE(targets.size(), 2U);
    for (int trial = 0; trial < 40; ++trial) {
        const NoiseCase sample(random);
        const std::vector<float> best = sample.values();
        for (const std::int64_t target : targets) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_EQ(std::memcmp(sample.values().data(), best.data(), best.size() * sizeof(float)), 0)
                << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Perlin, APointHasTheSameBytesAloneAsAmongItsNeighboursOnEverySimdTarget) {
    Random random(5);
    for (int trial = 0; trial < 12; ++trial) {
        // Wavy rows, from far finer than the cells to coarser.
        const double step = std::pow(2, random.between(-10, -3));
        std::vector<float> xs;
        std::vector<float> zs;
        for (int at = 0; at < 3001; ++at) {
            const auto [row, column] = std::div(at, 67);
            xs.push_back(float((column - 40 + 3 * std::sin(row + column / 3.0)) * step));
            zs.push_back(float((row - 20 + 5 * std::sin(column / 7.0)) * step));
        }
        const Octaves octaves{.count = 8, .seed = trial};
        const auto fold = Fold(trial % 3);
        std::vector<float> alone(xs.size());
        for (size_t at = 0; at < xs.size(); ++at)
            perlinPoints(octaves, fold, -7.3, 1e3, {&xs[at], 1}, {&zs[at], 1}, {&alone[at], 1});
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            std::vector<float> together(xs.size());
            perlinPoints(octaves, fold, -7.3, 1e3, xs, zs, together);
            EXPECT_TRUE(together == alone) << hwy::TargetName(target) << ' ' << trial;
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Terrain, HeightsDependOnNeitherThreadsNorWindow) {
    const TerrainRecipe recipe{
        {600, 300, 2, -20, 30},
        {PerlinLayer{.octaves = 9, .falloff = 0.5}, PerlinLayer{.seed = 2, .scale = 31}}};
    const Grid<float> whole = paintedHeights(recipe, 1);
    EXPECT_EQ(paintedHeights(recipe, 2), whole);
    EXPECT_EQ(paintedHeights(recipe, 8), whole);
    const Window window{131, 77, 401, 199};
    ResultCache cache;
    EXPECT_EQ(must(paintWindow(must(recipe.painter(recipe.terrain.shape(), cache, {})), window, {})),
              Heights(whole).read(window));
    EXPECT_EQ(HeightStatistics::of(whole.values()).range(), (Range{-20, 30}));
}

TEST(Terrain, ScaleIsTheFirstOctavesWavelengthAndOffsetMovesTheView) {
    // Gradient noise is 0 on its lattice.
    const Grid<float> heights = paintedHeights({{41, 41, 5}, {PerlinLayer{.octaves = 1, .scale = 50}}});
    for (int index = 0; index < 25; ++index)
        EXPECT_NEAR(heights(index % 5 * 10, index / 5 * 10), 0, 1e-4);
    EXPECT_GT(HeightStatistics::of(heights.values()).range().span(), 20);

    const Grid<float> moved = paintedHeights(
        {{41, 41, 5}, {PerlinLayer{.octaves = 1, .scale = 50, .offsetEast = 15, .offsetNorth = 10}}});
    EXPECT_EQ(moved(4, 7), heights(7, 5));
}

TEST(Terrain, AnIslandStandsAboveASunkenRim) {
    for (int seed = 0; seed < 10; ++seed) {
        const Grid<float> heights = paintedHeights({{65, 65, 16}, {PerlinLayer{.seed = seed, .falloff = 1}}});
        EXPECT_GT(heights(32, 32), 0);
        for (int index = 0; index < 65; ++index)
            EXPECT_LT(
                std::max({heights(index, 0), heights(index, 64), heights(0, index), heights(64, index)}), 0);
    }
}

TEST(Terrain, AChangeOfLimitsSharesTheTilesThatItLeavesAlone) {
    TerrainRecipe recipe{{1025, 1025}, {PerlinLayer{.falloff = 1}}};
    ResultCache cache(size_t(1) << 30);
    const Heights before = must(paintHeights(recipe, recipe.terrain.shape(), cache, {}));
    recipe.terrain.maxHeight = before(512, 512) - 1;
    const Heights after = must(paintHeights(recipe, recipe.terrain.shape(), cache, {}));
    EXPECT_EQ(after.tile(0), before.tile(0));
    EXPECT_EQ(after(512, 512), float(recipe.terrain.maxHeight));
}

} // namespace tilth::test
