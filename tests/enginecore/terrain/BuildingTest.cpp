#include "base/Text.h"
#include "enginecore/terrain/LandFixture.h"
#include "evaluation/GroundProducts.h"
#include "project/Names.h"
#include "scenefile/SceneFile.h"
#include "tools/PointEditTool.h"

namespace tilth::test {
namespace {

/// 200 m of level ground at 1 m a sample.
class BuildingTest : public LandTest {
protected:
    BuildingTest() {
        scratch.write("scene.xml", R"(<scene version="2"/>)");
        tilth("add stamp --name hill --set radius=50 --set height=0 --set roughness=0");
        tilth("set terrain.columns=201 terrain.rows=201 terrain.cell=1");
    }
    static double at(const Grid<double>& heights, int east, int north) {
        return heights(100 + east, 100 - north);
    }
    Project project() const {
        Warnings warnings;
        return must(loadScene(scene, warnings, {}));
    }
    double heightOf(const char* name) const {
        return std::get<glm::dvec3>(valueOf(project(), name, "position")).y;
    }
    static Value valueOf(const Project& project, const char* name, const char* key) {
        const Node& node = *must(findByName(project, name));
        return node.settings.get(*node.kind().find(key));
    }
};

TEST_F(BuildingTest, EachPointHasItsHeightWidthBankAndTilt) {
    tilth("add spline --name road --set 'points=-80,0 0,0 80,0' --set 'heights=2 6 2' --set 'widths=- 20 -' "
          "--set 'banks=- 45 -' --set 'tilts=- 5 -'");
    const Grid<double> heights = exported();
    const double tilt = std::tan(glm::radians(5.0));
    EXPECT_NEAR(at(heights, 0, 0), 6, 1e-3);
    EXPECT_NEAR(at(heights, -40, 0), 4, 1e-3);
    EXPECT_NEAR(at(heights, 0, 10), 6 + 10 * tilt, 1e-3);
    EXPECT_NEAR(at(heights, 0, -13), 6 - 10 * tilt - 3, 0.02);
    EXPECT_NEAR(at(heights, -80, 6), 2 - 2 * std::tan(glm::radians(33.0)), 0.02);
    EXPECT_THAT(refusal({"set", scene, "road.widths=1 2"}), HasSubstr("there are 2 for 3 points"));
}

TEST_F(BuildingTest, AFreeRoadReachesAGivenHeightWithinItsGradeOrSaysSo) {
    tilth("add spline --name road --set 'points=-80,0 0,0 80,0' --set 'heights=- 4 -'");
    const Grid<double> heights = exported();
    EXPECT_NEAR(at(heights, 20, 0), 2, 1e-3);
    EXPECT_NEAR(at(heights, 60, 0), 0, 1e-3);
    tilth("set 'road.heights=0 - 40'");
    EXPECT_NEAR(at(exported(), 0, 0), 20, 1e-3);
    EXPECT_THAT(warningsOf(tilth("export --what roads " + scratch / "r.glb")),
                HasSubstr("more steeply than its grade"));
}

TEST_F(BuildingTest, ABridgeLeavesTheGroundAloneAndCarriesBodies) {
    tilth("set hill.height=-30");
    const Grid<double> before = exported();
    tilth("add spline --set 'points=-90,0 -55,0 55,0 90,0' --set bridges=2");
    EXPECT_EQ(exported(), before);
    tilth("add entity --name crate --set shape=box --set mass=5 --set position=10,3,0");
    tilth("drop crate");
    EXPECT_NEAR(heightOf("crate"), 0.52, 0.02);
}

TEST_F(BuildingTest, ARoadMeetsAnEarlierOneAtItsHeight) {
    tilth("add spline --set 'points=-80,0 80,0' --set heights=3");
    tilth("add spline --name side --set 'points=0,80 0,-80' --set grade=4");
    const Grid<double> heights = exported();
    for (int north = -4; north <= 4; ++north)
        EXPECT_NEAR(at(heights, 1, north), 3, 1e-4);
    for (int north = 0; north < 80; ++north)
        EXPECT_NEAR(at(heights, 0, north), at(heights, 0, north + 1), 0.0401);
    tilth("set side.joins=false");
    EXPECT_LT(at(exported(), 0, 0), 2.5);
}

TEST_F(BuildingTest, AFootingFollowsTheGroundWithAllThatItsNodeHolds) {
    tilth("add entity --name hut --set shape=box --set size=2,4,2 --set position=12,99,-5");
    tilth("add footing --parent hut --set lift=0.5");
    EXPECT_NEAR(heightOf("hut"), 2.5, 1e-3);
    tilth("set hill.height=30");
    EXPECT_NEAR(heightOf("hut"), at(exported(), 12, 5) + 2.5, 1e-3);
    tilth("set hut.position=500,7,0");
    EXPECT_THAT(warningsOf(tilth("info")), HasSubstr("hut keeps its height"));
}

TEST_F(BuildingTest, APadIsLevelAtTheMeanHeightTurnsWithItsNodeAndGrowsNothing) {
    tilth("set hill.height=12");
    const Grid<double> before = exported();
    tilth("add group --name yard --set position=22,0,0 --set rotation=0,90,0");
    tilth("add footing --parent yard --set pad-width=24 --set pad-depth=8");
    const Grid<double> heights = exported();
    EXPECT_NEAR(heightOf("yard"), meanOf(before, {118, 88, 9, 25}), 0.1);
    for (int north = -12; north <= 12; north += 4)
        for (int east = 18; east <= 26; east += 4)
            EXPECT_NEAR(at(heights, east, north), heightOf("yard"), 1e-3);
    EXPECT_GT(at(heights, 10, 0), heightOf("yard") + 1);
    EXPECT_EQ(at(heights, -22, 0), at(before, -22, 0));

    tilth("add scatter --set model=cone --set density=4000 --set spacing=0.5");
    tilth("export --what scatter " + scratch / "all.csv");
    const std::string table = scratch.read("all.csv");
    for (const std::string_view line : words(table) | std::views::drop(1)) {
        const auto cells = split(line, ',');
        ASSERT_FALSE(std::abs(*parseNumber(cells[2]) - 22) < 4 && std::abs(*parseNumber(cells[4])) < 12)
            << line;
    }
}

TEST_F(BuildingTest, KnobsSetTheirNumbersByHowFarTheyAreDragged) {
    tilth("add spline --name road --set 'points=-80,0 0,0 80,0'");
    const Project start = project();
    const SharedGround ground = must(groundOf(Query(start)));
    const auto pointingAt = [](glm::dvec3 place) {
        const glm::dvec3 way = glm::normalize(glm::dvec3(0.3, -1, -1));
        return Pointer{.ray = {place - 100.0 * way, way},
                       .place = toMap(place - way * (place.y / way.y)),
                       .pixel = 0.05};
    };
    const auto dragged = [&](const char* name, size_t knob, glm::dvec3 by, const char* key) {
        PointEditTool tool(*must(findByName(start, name)), [&] { return SharedGround(ground); });
        EXPECT_TRUE(tool.hover(start, pointingAt({})));
        const glm::dvec3 place = tool.marks(start).knobs.at(knob).place;
        EXPECT_TRUE(tool.grab(start, pointingAt(place)));
        return valueOf(must(*tool.drag(start, pointingAt(place + by)).project), name, key);
    };
    EXPECT_EQ(dragged("road", 0, {0, 3, 0}, "heights"), Value("- 3 -"));
    EXPECT_EQ(dragged("road", 1, {0, 0, 2}, "widths"), Value("- 12 -"));
    EXPECT_EQ(dragged("hill", 0, {0, 7, 0}, "height"), Value(7.0));
    EXPECT_EQ(dragged("hill", 1, {-10, 0, 0}, "radius"), Value(40.0));
    EXPECT_EQ(dragged("hill", 2, {50, 0, 0}, "rotation"), Value(45.0));

    PointEditTool tool(*must(findByName(start, "road")), [&] { return SharedGround(ground); });
    Pointer onLine = pointingAt({40, 0, 0});
    onLine.control = true;
    EXPECT_EQ(valueOf(must(*tool.click(start, onLine).project), "road", "bridges"), Value("2"));
    EXPECT_EQ(snappedToRoads(start, pointingAt({30, 0, 3})), Point(30, 0));
}

} // namespace
} // namespace tilth::test
