#include "enginecore/physics/RunFixture.h"
#include "hazards/Rockfall.h"
#include "hazards/ShallowWater.h"

#include <numbers>
#include <numeric>

namespace tilth::test {
namespace {

class Hazards : public RunFixture {
protected:
    void land(const Grid<float>& heights, double cell) {
        import({"--dem", RasterFile{heights, std::array<double, 6>{500'000, cell, 0, 5'000'000, 0, -cell},
                                    "EPSG:32633", -9999}
                             .write(scratch / "dem.tif")});
    }
    /// It falls at 1 in 1.25 from the west edge, and is level from x = -100.
    static Grid<float> hillside() {
        return gridOf(201, 81, [](int x, int) { return std::max(50 - x, 0) * 1.6; });
    }
    static void runFor(ShallowWater& water, double seconds) {
        while (seconds > 1e-9)
            seconds -= water.step(seconds);
    }
};

} // namespace

TEST_F(Hazards, ARollingRockFollowsTheEnergyLineAndAFallingOneHasItsEnergy) {
    // The slope eases gradually, so that no bend takes energy.
    const auto heightAt = [](double east) { return east < 0 ? east * east / 400 : 0; };
    const SharedGround ground = groundFrom(gridOf(801, 9, [&](int x, int) { return heightAt(x - 400); }));
    const RockPaths rolled = must(RockPaths::of(
        {.east = -150, .radius = 0, .drop = 0, .count = 1, .rolling = 0.2, .roughness = 0}, ground, {}, {}));
    // Rolling resistance also acts on the push that bends its path, which shortens the run by some per cent.
    EXPECT_NEAR(rolled.runouts[0] / (heightAt(-150) / 0.2), 0.94, 0.06);
    const RockPaths dropped = must(
        RockPaths::of({.east = 50, .radius = 0, .drop = 20, .count = 1, .roughness = 0}, ground, {}, {}));
    EXPECT_NEAR(dropped.energy(450, 4), 2650 * std::numbers::pi / 6 * g * 20 / 1000, 14);
    EXPECT_NEAR(dropped.height(450, 4), 20, 0.01);
    EXPECT_EQ(dropped.runouts[0], 0);
}

TEST_F(Hazards, ARockThatIsWedgedBetweenTrunksHasComeToRest) {
    Grid<float> heights(101, 101);
    for (int index = 0; float& height : heights.values())
        height = float(100 - index++ % 101);
    std::vector<Trunk> fence;
    for (int post = -40; post <= 40; ++post)
        fence.push_back({{-20, post * 1.2}, 0.5, 200});
    const RockPaths paths = must(RockPaths::of(
        {.east = -23, .radius = 1, .drop = 0, .count = 50, .rolling = 0.2}, groundFrom(heights), fence, {}));
    EXPECT_EQ(paths.unfinished, 0);
    EXPECT_LT(paths.runouts.back(), 8);
}

TEST_F(Hazards, RocksAreSeededAndAWoodStopsThem) {
    land(hillside(), 2);
    const auto fall = [&](const std::string& seed, const std::string& threads) {
        return succeed({"rockfall", scene, "--at", "-190,0", "--count", "300", "--seed", seed, "--threads",
                        threads, "--out", scratch / "rocks.tif"});
    };
    const Json open = fall("1", "1");
    const GdalRaster reach(scratch / "rocks.tif");
    EXPECT_EQ(open["files"].size(), 3);
    EXPECT_FALSE(reach.crs.empty());
    double crossing = 0;
    for (int row = 0; row < 81; ++row)
        crossing += reach.bands[0](30, row);
    EXPECT_GE(crossing, 300);
    EXPECT_EQ(reach.bands[0](199, 40), 0);
    fall("1", "3");
    EXPECT_EQ(GdalRaster(scratch / "rocks.tif").bands[0], reach.bands[0]);
    EXPECT_NE(fall("2", "1")["runout_m"], open["runout_m"]);
    succeed({"add", scene, "scatter", "--set", "density=600", "--set", "spacing=2"});
    EXPECT_LT(double(fall("1", "2")["runout_m"]["median"]), 0.8 * double(open["runout_m"]["median"]));
    EXPECT_THAT(refusal({"rockfall", scene, "--at", "900,0"}), HasSubstr("no ground at 900, 0"));
    EXPECT_THAT(refusal({"export", scene, scratch / "e.tif", "--map", "rock-energy"}),
                HasSubstr("has no rockfall"));
}

TEST_F(Hazards, ADamBreaksAsRitterSays) {
    for (const bool isTurned : {false, true}) {
        const GridShape shape = isTurned ? GridShape{3, 1000, 2, 999} : GridShape{1000, 3, 999, 2};
        const Grid<float> bed(shape.columns, shape.rows, 700);
        ShallowWater water(shape, bed, bed,
                           gridOf(shape.columns, shape.rows,
                                  [&](int x, int y) { return (isTurned ? y : x) < 500 ? 10 : 0; }),
                           {.hasWalls = true});
        runFor(water, 20);
        const Grid<float> depths = water.depths();
        double errors = 0;
        for (int at = 0; at < 1000; ++at) {
            const double wave = std::sqrt(10 * g);
            const double exact =
                std::pow(std::clamp(2 * wave - (at - 499.5) / 20, 0.0, 3 * wave), 2) / (9 * g);
            const double depth = isTurned ? depths(1, at) : depths(at, 1);
            // The thin tip is smeared over some cells, and is held to 1% of the dam's height.
            ASSERT_NEAR(depth, exact, exact > 2 ? 0.03 * exact : 0.1) << at;
            errors += std::abs(depth - exact);
        }
        EXPECT_LT(errors / (600 * 10.0 / 3), 0.015); // Over the water in the wave.
        EXPECT_NEAR(glm::length(isTurned ? water.velocityAt(1, 499) : water.velocityAt(499, 1)),
                    2 * std::sqrt(10 * g) / 3, 0.1);
        EXPECT_NEAR(water.held(), 0, 1e-2);
    }
}

TEST_F(Hazards, RainOnASlopeRunsAtManningsDepthWhicheverWayItFaces) {
    for (const Point way : {Point(1, 0), Point(0.6, 0.8)}) {
        const Grid<float> bed =
            gridOf(101, 101, [&](int x, int y) { return 2000 - 0.1 * glm::dot(way, Point(x, y)); });
        ShallowWater water({101, 101, 200, 200}, bed, bed, {101, 101, 0}, {.roughness = 0.03, .rain = 1e-4});
        runFor(water, 900);
        const double flux = 1e-4 * 2 * 61 / std::max(way.x, way.y);
        EXPECT_NEAR(water.depths()(way.y > 0 ? 90 : 60, 60) / std::pow(flux * 0.03 / std::sqrt(0.05), 0.6), 1,
                    0.03)
            << way.x;
    }
}

TEST_F(Hazards, AFloodKeepsItsVolumeAndLeavesALakeStill) {
    Random random(5);
    land(gridOf(81, 61,
                [&](int x, int y) {
                    return x > 70 && y < 6 ? -9999 : 3000 + std::hypot(x - 30, y - 30) + 3 * random.unit();
                }),
         4);
    succeed({"add", scene, "lake", "--set", "east=-40", "--set", "level=3020"});
    const auto flood = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"flood", scene, "--seconds", "300", "--out", scratch / "depth.tif"});
        return succeed(flags);
    };
    const Json still = flood({});
    EXPECT_GT(still["max_depth_m"], 15);
    EXPECT_LT(still["max_speed_m_s"], 1e-3);
    for (const std::vector<std::string>& flags : {std::vector<std::string>{"--rain", "2"},
                                                  {"--rain", "200", "--edges", "closed"},
                                                  {"--source", "130,80,40"}}) {
        const Json volume = flood(flags)["volume_m3"];
        const double added = volume["added"];
        EXPECT_NEAR(added, flags[0] == "--rain" ? std::stod(flags[1]) / 12'000 * 16 * (81 * 61 - 60) : 12'000,
                    1e-6 * added);
        EXPECT_NEAR(double(volume["held"]) + double(volume["left"]), added, 1e-4 * added) << flags[1];
        EXPECT_TRUE(flags.size() < 4 || volume["left"] == 0);
    }
    flood({"--source", "130,80,40", "--threads", "1", "--keep"});
    succeed({"export", scene, scratch / "again.tif", "--map", "flood-depth", "--threads", "3"});
    EXPECT_EQ(GdalRaster(scratch / "again.tif").bands[0], GdalRaster(scratch / "depth.tif").bands[0]);
}

} // namespace tilth::test
