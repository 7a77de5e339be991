#include "enginecore/terrain/LandFixture.h"
#include "terrain/Drainage.h"

#include <numbers>

namespace tilth::test {
namespace {

using testing::HasSubstr;

class Waters : public LandTest {
protected:
    /// NaN where it is dry.
    Grid<double> surface() {
        return exported("--map water").map([](double level) { return level > -9999 ? level : NAN; });
    }
    /// No water lies under the ground, or above dry ground beside it. Gives how many samples are wet.
    int expectHeld() {
        const Grid<double> ground = exported();
        const Grid<double> water = surface();
        int wet = 0;
        int faults = 0;
        for (int y = 1; y + 1 < water.rows(); ++y)
            for (int x = 1; x + 1 < water.columns(); ++x) {
                wet += int(!std::isnan(water(x, y)));
                faults += int(water(x, y) < ground(x, y));
                for (const glm::ivec2 step : std::span(eightNeighbours).first(4))
                    faults += int(std::isnan(water(x + step.x, y + step.y)) &&
                                  water(x, y) > ground(x + step.x, y + step.y) + 0.01);
            }
        EXPECT_EQ(faults, 0);
        return wet;
    }
    void importGround(const Grid<float>& heights) {
        RasterFile{heights, std::array{500'000.0, 2.0, 0.0, 5'400'000.0, 0.0, -2.0}, "EPSG:32632"}.write(
            scratch / "dem.tif");
        tilth("new --dem " + scratch / "dem.tif");
    }
};

} // namespace

TEST_F(Waters, ALakeFillsItsOwnBasinToItsOutletOrItsLevel) {
    // Two cones with a slope of 1 in 4, sunk into steps at 20 and 40 m.
    importGround(gridOf(201, 101, [](int x, int y) {
        return std::min(x < 100 ? 20.0 : 40.0, (x < 100 ? 5 : 25) + std::hypot(x % 100 - 50, y - 50) / 2);
    }));
    tilth("add lake --name low --set east=-90 --set north=10");
    Json lakes = tilth("info")["lakes"];
    EXPECT_EQ(lakes[0]["level_m"], 20);
    EXPECT_NEAR(lakes[0]["volume_m3"], std::numbers::pi * 60 * 60 * 15 / 3, 100);
    EXPECT_TRUE(std::isnan(surface()(150, 50)));

    tilth("add lake --name high --set east=150 --set level=30");
    lakes = tilth("info")["lakes"];
    EXPECT_NEAR(lakes[1]["area_m2"], std::numbers::pi * 20 * 20, 60);
    EXPECT_EQ(surface()(150, 50), 30);
    expectHeld();

    tilth("set high.level=45 low.level=2");
    EXPECT_THAT(tilth("info")["warnings"].dump(),
                AllOf(HasSubstr("high stands at 40.00 m"), HasSubstr("low is dry")));
}

TEST_F(Waters, ARiverFallsWidensAndIsLevelAcross) {
    importGround(gridOf(301, 101, [](int x, int y) {
        return 50 - 0.05 * x + 0.3 * std::abs(y - 50) + 0.8 * std::sin(x / 9.0);
    }));
    tilth("add rivers --set min-area=2 --set width=40");
    expectHeld();
    const Grid<double> water = surface();
    const auto widthAt = [&](int x) {
        return 101 * meanOver({x, 0, 1, 101}, [&](int, int y) { return !std::isnan(water(x, y)); });
    };
    for (int x = 80; x < 295; ++x) {
        ASSERT_LE(water(x + 1, 50), water(x, 50) + 1e-4) << x;
        ASSERT_NEAR(water(x, 49), water(x, 51), 0.02) << x;
    }
    EXPECT_NEAR(2 * widthAt(280), 40 * std::sqrt(560 * 200 / 1e6), 2.5);
    EXPECT_LT(widthAt(80), widthAt(280));
    EXPECT_EQ(widthAt(10), 0);
}

TEST_F(Waters, RiversLakesAndSplinesStayWithinTheirBanksOnRoughLand) {
    tilth("new --size 257 --cell 4 --set noise.scale=300");
    tilth("add water --set level=-30");
    const int sea = expectHeld();
    tilth("add spline --set type=river --set width=14 --set depth=3 --set grade=0.1");
    const int spline = expectHeld();
    EXPECT_GT(spline, sea + 100);
    tilth("add stamp --set east=200 --set north=-200 --set radius=80 --set height=25 --set blend=subtract");
    tilth("set water.level=-90");
    tilth("add lake --set east=200 --set north=-200");
    const Json lake = tilth("info").at("lakes");
    tilth("add rivers --set min-area=1");
    EXPECT_GT(expectHeld(), spline - sea + 500);
    EXPECT_EQ(tilth("info")["lakes"][0]["level_m"], lake[0]["level_m"]);
}

TEST_F(Waters, TheDistanceToWaterIsAMask) {
    importGround(gridOf(101, 101, [](int x, int y) { return std::hypot(x - 50, y - 50); }));
    tilth("add lake --set level=10");
    tilth("add tint --name reeds");
    tilth("add mask --parent reeds --set type=water --set max=30 --set softness=0");
    const Grid<double> mask = exported("--map mask:reeds");
    EXPECT_NEAR(meanOf(mask, mask.whole()) * 101 * 101, std::numbers::pi * 24.6 * 24.6, 60);
}

} // namespace tilth::test
