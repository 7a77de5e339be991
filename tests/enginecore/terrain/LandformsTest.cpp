#include "terrain/Landforms.h"
#include "base/Text.h"
#include "enginecore/terrain/LandFixture.h"
#include "project/Names.h"
#include "scenefile/Presets.h"

#include <numbers>

namespace tilth::test {

namespace {

class Land : public LandTest {
protected:
    /// A level plateau of 1,024 m, with a ridge from south to north. Sample 128 is the middle.
    void startWithRidge() {
        tilth("new --size 257 --cell 4 --set noise.height=0");
        tilth("add spline --name range --set type=ridge --set 'points=0,-900 0,900' --set heights=200 --set "
              "bank=20");
    }
};

} // namespace

TEST(Landforms, MatchTheFormulasForATiltedPlaneWithAPit) {
    Grid<float> heights = gridOf(101, 101, [](int, int y) { return y * 2 * std::tan(glm::radians(22.0)); });
    const Landforms plane = must(Landforms::of(heights, {101, 101, 200, 200}, -1e9, {}));
    EXPECT_NEAR(plane.slopePercentiles[1], 22, 1e-3);
    EXPECT_NEAR(plane.slopeShares[4], 1, 1e-9);
    EXPECT_NEAR(plane.hypsometricIntegral, 0.5, 1e-6);
    EXPECT_NEAR(plane.hypsometry[3], 0.7, 0.011);
    EXPECT_EQ(plane.pondedShare, 0);
    EXPECT_NEAR(plane.gridBias.value_or(0), 18, 1e-9); // Every way lies in the one class of 10 degrees.

    heights(50, 50) = heights(50, 49) - 7;
    const Landforms pitted = must(Landforms::of(heights, {101, 101, 200, 200}, -1e9, {}));
    EXPECT_NEAR(pitted.pondedShare, 1.0 / (101 * 101), 1e-12);
    EXPECT_NEAR(pitted.deepestPond, 7, 1e-4);
    EXPECT_FALSE(Landforms::of(heights, {101, 101, 200, 200}, 1000, {}));
}

TEST(Landforms, FindTheExponentsOfParallelStreams) {
    // Each column is a stream, so its area is its length, and this profile falls as the length to the -0.4.
    const Landforms forms = must(Landforms::of(gridOf(22, 2700, [](int, int y) { return -std::pow(y, 0.6); }),
                                               {22, 2700, 21, 2699}, -1e9, {}));
    EXPECT_NEAR(forms.hackExponent.value_or(0), 1, 0.02);
    EXPECT_NEAR(forms.concavity.value_or(0), 0.4, 0.02);
    EXPECT_NEAR(forms.drainageDensity, 1000.0 * 20 / 22, 15);
}

TEST_F(Land, ThePresetsMeasureLikeRealLand) {
    for (const char* preset : {"mountains", "hills", "canyon"})
        for (const int seed : {1, 20, 300}) {
            SCOPED_TRACE(fmt::format("{} {}", preset, seed));
            std::filesystem::remove(scene);
            tilth(fmt::format("new --preset {} --set noise.seed={}", preset, seed));
            const Json forms = landforms();
            EXPECT_LT(forms["ponded_share"], 0.03);
            EXPECT_NEAR(forms["hack_exponent"], 0.575, 0.075);
            EXPECT_NEAR(forms["concavity"], 0.5, 0.15);
            EXPECT_LT(forms["grid_bias"], 1.68); // That of the SRTM tile in the manual.
        }
}

TEST(Presets, KeepTheNamesThatWereReleased) {
    const std::map<std::string, std::string> released{
        {"canyon", "billow:noise clamp:plateau erosion:erosion terrace:strata band:floor band:shale "
                   "band:redwall band:sandstone band:mudstone band:rim sun:sun"},
        {"desert",
         "perlin:noise dunes:dunes dunes:ripples band:trough band:crest scatter:cacti mask:hollows sun:sun"},
        {"farmland",
         "perlin:noise spline:lane spline:ditch band:pasture band:meadow tint:wheat tint:ploughed "
         "tint:rapeseed scatter:maize scatter:orchard scatter:hedges mask:bands/wheat/fields sun:sun"},
        {"glacier", "ridged:noise erosion:erosion spline:trough cellular:crevasses mask:level band:ice "
                    "band:snow sun:sun"},
        {"hills", "perlin:noise band:valley band:meadow band:heath band:slope band:summit"},
        {"island", "perlin:noise erosion:erosion band:sand band:meadow band:forest band:heath tint:beach "
                   "mask:shore scatter:trees mask:inland mask:gentle mask:patches water:water sun:sun"},
        {"mountains", "ridged:noise erosion:erosion band:valley band:forest band:alp band:rock band:snow "
                      "tint:gravel mask:channels sun:sun"}};
    for (const auto& [preset, nodes] : released) {
        const Project project = must(loadPreset(preset));
        const std::string all = nodes + " terrain:terrain bands:bands";
        for (const std::string_view node : words(all))
            EXPECT_EQ(must(findByName(project, split(node, ':')[1]))->kind().name, split(node, ':')[0])
                << preset;
    }
}

TEST_F(Land, BasinsDrainUnlessTheyAreKept) {
    tilth("new --size 257 --cell 4 --set noise.height=20");
    tilth("add stamp --set shape=crater --set radius=300");
    const Json before = landforms();
    tilth("add erosion");
    EXPECT_LT(landforms()["ponded_share"], 0.03);
    EXPECT_LT(landforms()["deepest_pond_m"], double(before["deepest_pond_m"]) / 10);
    tilth("set erosion.keep-basins=true");
    EXPECT_NEAR(landforms()["deepest_pond_m"], before["deepest_pond_m"], 3);
    EXPECT_NEAR(landforms()["ponded_share"], before["ponded_share"], 0.05);
}

TEST_F(Land, TheSeaBedStaysAndWearLessDepositIsTheChange) {
    tilth("new --size 257 --cell 4");
    const Grid<double> before = exported();
    tilth("add erosion --set sea-level=-5 --set strata=0.5 --set bed-thickness=9");
    const Grid<double> after = exported();
    const Grid<double> wear = exported("--map wear");
    const Grid<double> deposit = exported("--map deposit");
    for (size_t at = 0; at < before.values().size(); ++at) {
        ASSERT_TRUE(before.values()[at] < -5 ? after.values()[at] == before.values()[at]
                                             : after.values()[at] >= -5);
        ASSERT_NEAR(after.values()[at] - before.values()[at], deposit.values()[at] - wear.values()[at], 1e-4);
        ASSERT_GE(std::min(wear.values()[at], deposit.values()[at]), 0);
    }
    EXPECT_GT(meanOf(wear, wear.whole()), 1);
    EXPECT_GT(meanOf(deposit, wear.whole()), 0.01);
}

TEST_F(Land, HardRockAndDryLandWearLess) {
    startWithRidge();
    tilth("add erosion");
    const auto westOverEast = [&] {
        const Grid<double> wear = exported("--map wear");
        return meanOf(wear, {0, 0, 120, 257}) / meanOf(wear, {137, 0, 120, 257});
    };
    EXPECT_NEAR(westOverEast(), 1, 0.2);
    const std::string west = "--set type=polygon --set 'outline=POLYGON((-600 -600,0 -600,0 600,-600 600))'";
    tilth("add hardness --parent erosion --set amount=10");
    tilth("add mask --parent hardness " + west);
    EXPECT_LT(westOverEast(), 0.5);
    tilth("remove hardness");
    tilth("add rain --parent erosion --set elsewhere=0.01");
    tilth("add mask --parent rain " + west);
    EXPECT_GT(westOverEast(), 2);
}

TEST_F(Land, StrataGiveBothLedgesAndCliffs) {
    tilth("new --size 257 --cell 4 --set noise.height=150 --set noise.scale=900");
    tilth("add erosion --set detail=0");
    const Json even = landforms()["slope_deg"];
    tilth("set erosion.strata=1 erosion.bed-thickness=30");
    const Json stepped = landforms()["slope_deg"];
    EXPECT_LT(stepped["p50"], 0.8 * double(even["p50"]));
    EXPECT_GT(stepped["p90"], 1.2 * double(even["p90"]));
}

TEST_F(Land, AStyleSetsItsNumbersUntilOneIsChanged) {
    tilth("new --size 33");
    tilth("add erosion --set style=rolling");
    EXPECT_THAT(scratch.read("scene.xml"),
                AllOf(HasSubstr("method=\"rivers\" style=\"rolling\""), HasSubstr("rounding=\"0.6\"")));
    EXPECT_THAT(tilth("set erosion.valleys=2")["warnings"].dump(), HasSubstr("style is now custom"));
    EXPECT_THAT(scratch.read("scene.xml"), HasSubstr("rounding=\"0.6\""));
}

TEST_F(Land, RidgesAndValleysHaveTheirHeightsAndErosionKeepsThePass) {
    startWithRidge();
    tilth("set 'range.points=0,-400 0,0 0,400' 'range.heights=220 120 200' range.bank=28");
    const Grid<double> drawn = exported();
    EXPECT_NEAR(drawn(128, 228), 220, 0.1);
    EXPECT_NEAR(drawn(128, 128), 120, 0.1);
    EXPECT_NEAR(drawn(153, 28), 200 - 96 * std::tan(glm::radians(28.0)), 5);
    EXPECT_EQ(drawn(0, 128), 0);
    EXPECT_THAT(refusal({"set", scene, "range.heights=1 2"}), HasSubstr("2 for 3 points"));

    tilth("add erosion");
    const Grid<double> eroded = exported();
    const auto crestAt = [&](int row) { return std::ranges::max(eroded.row(row)); };
    EXPECT_GT(crestAt(228), 0.8 * 220);
    EXPECT_GT(crestAt(28), 0.8 * 200);
    EXPECT_NEAR(crestAt(128), 105, 25);

    tilth("set erosion.hidden=true");
    tilth("add spline --set type=valley --set 'points=-400,400 400,400' --set heights=-40,40");
    EXPECT_NEAR(exported()(128, 28), 0, 0.01);
}

TEST_F(Land, AGroupsMaskAndStrengthApplyToAllThatItHolds) {
    tilth("new --size 300 --cell 4");
    const Grid<double> before = exported();
    tilth("add layer-group --name all");
    tilth("add ridged --parent all");
    tilth("add layer-group --name inner --parent all");
    tilth("add terrace --parent inner");
    const Grid<double> whole = exported();
    tilth("add mask --parent all --set type=height --set min=0 --set max=1000 --set softness=0");
    tilth("set all.strength=0.5");
    const Grid<double> masked = exported();
    const Grid<double> inEditor = exported("--map filled");
    for (size_t at = 0; at < before.values().size(); ++at) {
        ASSERT_NEAR(masked.values()[at],
                    std::lerp(before.values()[at], whole.values()[at], before.values()[at] >= 0 ? 0.5 : 0),
                    1e-4);
        ASSERT_GE(inEditor.values()[at], masked.values()[at]);
    }
    tilth("add spline --name road --parent inner");
    EXPECT_GT(tilth("info")["splines"][0]["cut_m3"], 0);
    tilth("set all.hidden=true");
    EXPECT_TRUE(exported() == before);
    EXPECT_EQ(tilth("info")["splines"][0]["cut_m3"], 0);
}

TEST_F(Land, SnowDriftsIntoTheLeeAndSlidesToTheFoot) {
    startWithRidge();
    Grid<double> bare = exported();
    const auto depthIn = [&](const Grid<double>& covered, int column, int columns) {
        return meanOf(covered, {column, 20, columns, 200}) - meanOf(bare, {column, 20, columns, 200});
    };
    tilth("add snow --set snow-line=0 --set drift=0 --set slides=80");
    EXPECT_NEAR(depthIn(exported(), 20, 90), 2, 0.05);
    tilth("set snow.drift=0.5 snow.direction=90");
    EXPECT_NEAR(depthIn(exported(), 20, 90), 1, 0.1);
    EXPECT_NEAR(depthIn(exported(), 150, 90), 3, 0.1);

    tilth("set range.bank=60 snow.hidden=true");
    bare = exported();
    tilth("set snow.hidden=false snow.drift=0 snow.slides=38");
    const Grid<double> slid = exported();
    EXPECT_LT(depthIn(slid, 135, 15), 0.05);
    EXPECT_GT(depthIn(slid, 159, 2), 3);
    EXPECT_NEAR(depthIn(slid, 200, 40), 2, 0.05);
}

TEST_F(Land, AGlacierTurnsAVIntoAU) {
    tilth("new --size 257 --cell 4 --set noise.height=0");
    tilth("add spline --set type=valley --set 'points=0,-900 0,900' --set heights=-600,-400 --set width=1");
    const Grid<double> before = exported();
    tilth("add glacier --set ice=0 --set width=0.25 --set depth=0.2 --set snow-line=0.2");
    const Grid<double> trough = exported();
    // The rise at 80 m from the middle over that at 40 m is 2 for a V, and 4 for a parabola.
    const auto bend = [](const Grid<double>& heights) {
        const auto at = [&](int away) {
            return meanOf(heights, {128 - away, 190, 1, 40}) + meanOf(heights, {128 + away, 190, 1, 40});
        };
        return (at(20) - at(0)) / (at(10) - at(0));
    };
    EXPECT_NEAR(bend(before), 2, 0.1);
    EXPECT_NEAR(bend(trough), 4, 1);
    EXPECT_LT(trough(128, 200), before(128, 200) - 30);
    tilth("set glacier.ice=1");
    EXPECT_GT(exported()(128, 200), trough(128, 200) + 20);
}

} // namespace tilth::test
