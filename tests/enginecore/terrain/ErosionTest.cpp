#include "terrain/Erosion.h"
#include "base/Parallel.h"
#include "enginecore/GeoFixtures.h"
#include "support/PlainErosion.h"
#include "support/PlainGrooves.h"
#include "terrain/LayerStack.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Slope.h"
#include "terrain/Stamp.h"
#include "terrain/rivers/Valleys.h"

#include <gtest/gtest.h>

#include <numbers>

namespace tilth::test {

namespace {

double sumOf(const Grid<float>& values) {
    return std::accumulate(values.values().begin(), values.values().end(), 0.0);
}

Grid<float> builtHeights(const TerrainRecipe& recipe, const GridShape& shape) {
    ResultCache cache;
    return must(paintHeights(recipe, shape, cache, {})).read(shape.whole());
}

double correlationOf(const std::vector<double>& a, const std::vector<double>& b) {
    const auto product = [](const auto& x, const auto& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0) -
               std::accumulate(x.begin(), x.end(), 0.0) * std::accumulate(y.begin(), y.end(), 0.0) /
                   double(x.size());
    };
    return product(a, b) / std::sqrt(product(a, a) * product(b, b));
}

std::vector<double> ranksOf(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    std::vector<double> ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        return double(std::ranges::lower_bound(sorted, value) - sorted.begin());
    });
    return ranks;
}

constexpr ErosionLayer classicErosion{ErosionLayer::Method::Classic};

class DrainageSample : public SampleDataTest {};

} // namespace

TEST(Erosion, TheKernelMatchesThePlainMethod) {
    Grid<float> fast = builtHeights({{75, 41, 9}, {PerlinLayer{}}}, {75, 41, 666, 360});
    Grid<float> plain = fast;
    const ErosionRates rates{0.004f, 0.05f, 2, 0.02f, -20, 5, 30};
    EXPECT_NEAR(must(stepErosion(fast, rates, {})), must(stepErosionPlainly(plain, rates, {})), 1e-3);
    EXPECT_EQ(fast, plain);
}

TEST(Erosion, TheGrooveKernelMatchesThePlainMethod) {
    const TerrainRecipe recipe{{401, 150, 2}, {PerlinLayer{}}};
    const GridShape shape = recipe.terrain.shape();
    const GridShape grid = surveyOf(shape);
    const Grid<float> ordinary(grid.columns, grid.rows, 1);
    const auto cutBy = [&](Carver carver) {
        Grid<float> heights = builtHeights(recipe, shape);
        must(Valleys::of({grid, builtHeights(recipe, grid), ordinary, ordinary}, {}, {}, carver))
            .cutInto(shape, shape.whole(), heights);
        return heights;
    };
    EXPECT_TRUE(cutBy(carveGrooves) == cutBy(carveGroovesPlainly));
    // All at once here, and a tile at a time there.
    EXPECT_TRUE(cutBy(carveGrooves) ==
                builtHeights({recipe.terrain, {PerlinLayer{}, ErosionLayer{}}}, shape));
}

TEST(Erosion, IsTheSameOnAnyThreads) {
    for (const ErosionLayer& layer : {classicErosion, ErosionLayer{.strata = 0.5}}) {
        const TerrainRecipe recipe{{513, 300, 2}, {PerlinLayer{}, layer}};
        const Grid<float> eroded = builtHeights(recipe, recipe.terrain.shape());
        for (const int threads : {1, 2, 8})
            withThreads(threads,
                        [&] { EXPECT_TRUE(builtHeights(recipe, recipe.terrain.shape()) == eroded); });
    }
}

TEST(Erosion, ClassicAccountsForAllMaterial) {
    const TerrainRecipe recipe{{513, 300, 2}, {PerlinLayer{}, classicErosion}};
    const GridShape shape = recipe.terrain.shape();
    const Grid<float> eroded = builtHeights(recipe, shape);

    ResultCache cache;
    const auto maps = must(LayerStack(recipe, cache).erosion(2, shape, {}));
    const Grid<float> before = builtHeights({recipe.terrain, {PerlinLayer{}}}, shape);
    EXPECT_GT(sumOf(maps->deposit), 0.05 * sumOf(maps->wear));
    EXPECT_NEAR((sumOf(before) - sumOf(eroded)) * 4 / maps->carriedOff, 1, 1e-4);
}

TEST(Erosion, APreviewShowsTheSameChanges) {
    const TerrainRecipe recipe{{513, 300, 2}, {PerlinLayer{}, ErosionLayer{}}};
    const GridShape shape = recipe.terrain.shape();
    const Grid<float> eroded = builtHeights(recipe, shape);
    const Grid<float> before = builtHeights({recipe.terrain, {PerlinLayer{}}}, shape);
    const GridShape coarse = shape.thinnedTo(128);
    const Grid<float> preview = builtHeights(recipe, coarse);
    std::array<std::vector<double>, 2> changes;
    for (int y = 0; y < coarse.rows; ++y)
        for (int x = 0; x < coarse.columns; ++x) {
            const glm::ivec2 at = shape.sampleAt(coarse.pointAt(x, y)) + 0.5;
            changes[0].push_back(preview(x, y) - before(at.x, at.y));
            changes[1].push_back(eroded(at.x, at.y) - before(at.x, at.y));
        }
    EXPECT_GT(correlationOf(changes[0], changes[1]), 0.99);
}

TEST(Erosion, CutsAConeEvenlyInEveryDirection) {
    const TerrainRecipe recipe{{513, 513}, {StampLayer{.roughness = 0}, ErosionLayer{}}};
    const GridShape shape = recipe.terrain.shape();
    const Grid<float> eroded = builtHeights(recipe, shape);
    // Streaks along the grid would crowd the slopes' directions onto the axes or the diagonals.
    std::array<double, 4> counts{};
    for (int y = 100; y < 413; ++y)
        for (int x = 100; x < 413; ++x)
            if (const glm::dvec2 rise = gradientAt(eroded, shape, x, y);
                glm::length(shape.pointAt(x, y)) < 156)
                ++counts[int(std::lround(std::atan2(rise.y, rise.x) * 8 / std::numbers::pi) + 16) % 4];
    EXPECT_LT(std::ranges::max(counts) / std::ranges::min(counts), 1.35);
}

TEST(Erosion, StopsAtOnce) {
    std::stop_source stop;
    std::atomic<int> reportsAfter = 0;
    const Job job(stop.get_token(), [&](double) { reportsAfter += !stop.request_stop(); });
    Grid<float> heights(200, 200);
    EXPECT_TRUE(stepErosion(heights, {.steps = 1000}, job).error().cancelled);
    EXPECT_EQ(reportsAfter, 0);
}

TEST(Drainage, MatchesTheFormulasForAPlaneAndACone) {
    const GridShape shape{201, 201, 400, 400};
    const Drainage plane =
        must(Drainage::of(gridOf(201, 201, [](int, int y) { return -0.25 * y; }), shape, {}));
    EXPECT_FLOAT_EQ(plane.area(100, 50), 50 * 4);
    EXPECT_FLOAT_EQ(plane.wetness(100, 50), std::log(100 / 0.125f));

    const Drainage cone = must(Drainage::of(
        gridOf(201, 201, [&](int x, int y) { return -glm::length(shape.pointAt(x, y)); }), shape, {}));
    for (const glm::ivec2 at : {glm::ivec2(180, 100), {160, 160}, {170, 130}})
        EXPECT_NEAR(cone.specific(at.x, at.y) / (glm::length(shape.pointAt(at.x, at.y)) / 2), 1, 0.03);
    double leaving = 0;
    for (int at = 0; at < 200; ++at)
        leaving += cone.area(at, 0) + cone.area(200, at) + cone.area(200 - at, 200) + cone.area(0, 200 - at);
    EXPECT_NEAR(leaving, 201 * 201 * 4, 0.05);
}

TEST(Drainage, FillsAPitToItsOutlet) {
    Grid<float> heights(9, 9, 10);
    heights(4, 4) = 2;
    for (int x = 5; x < 9; ++x)
        heights(x, 4) = 7;
    EXPECT_EQ(must(Drainage::of(heights, {9, 9, 8, 8}, {})).lakes(4, 4), 5);
}

TEST_F(DrainageSample, WetnessRanksCookAsSagaDoes) {
    import({"--dem", sample("cookfarm/dem_10m.tif")});
    succeed({"export", scene, scratch / "wet.tif", "--map", "wetness"});
    const Grid<double> ours = GdalRaster(scratch / "wet.tif").bands[0];
    const Grid<double> theirs = GdalRaster(sample("cookfarm/twi_saga_10m.tif")).bands[0];
    ASSERT_EQ(ours.whole(), theirs.whole());
    std::array<std::vector<double>, 2> pairs;
    for (size_t at = 0; at < ours.values().size(); ++at)
        if (ours.values()[at] > -100 && theirs.values()[at] > 0) {
            pairs[0].push_back(ours.values()[at]);
            pairs[1].push_back(theirs.values()[at]);
        }
    const double rank = correlationOf(ranksOf(pairs[0]), ranksOf(pairs[1]));
    fmt::print("rank correlation {:.3f}\n", rank);
    EXPECT_GT(rank, 0.7);
}

} // namespace tilth::test
