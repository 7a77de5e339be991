#include "base/Text.h"
#include "enginecore/GeoFixtures.h"
#include "geo/CellOutline.h"
#include "geo/NearestSite.h"
#include "geo/RegionAlgebra.h"
#include "importers/FieldImport.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "scenefile/SceneFile.h"

#include <ogr_geometry.h>

namespace tilth::test {
namespace {

const std::vector<std::string> allLayouts{"cover", "lloyd", "hex", "grid"};

OGRGeometryUniquePtr asGeometry(const Region& region) {
    OGRGeometry* geometry = nullptr;
    OGRGeometryFactory::createFromWkt(formatRegion(region).c_str(), nullptr, &geometry);
    return OGRGeometryUniquePtr(geometry);
}

/// By GEOS, and with none of the planner's geometry: every sensor is inside, and their discs leave nothing.
testing::AssertionResult coversByGeos(const Region& field, const Sites& sensors, double radius) {
    constexpr int chordsPerQuarter = 90;
    const double roundTheDisc = radius / std::cos(glm::radians(45.0 / chordsPerQuarter));
    const OGRGeometryUniquePtr area = asGeometry(field);
    OGRGeometryUniquePtr rest(area->clone());
    for (const Point sensor : sensors) {
        const OGRPoint point(sensor.x, sensor.y);
        if (!area->Contains(&point))
            return testing::AssertionFailure() << "a sensor is outside, at " << sensor.x << ", " << sensor.y;
        rest.reset(
            rest->Difference(OGRGeometryUniquePtr(point.Buffer(roundTheDisc, chordsPerQuarter)).get()));
    }
    return rest->IsEmpty() ? testing::AssertionSuccess()
                           : testing::AssertionFailure() << "some of the field is uncovered";
}

double closestByBruteForce(const Sites& sites, size_t firstNew = 0) {
    double closest = INFINITY;
    for (size_t b = firstNew; b < sites.size(); ++b)
        for (size_t a = 0; a < b; ++a)
            closest = std::min(closest, glm::distance(sites[a], sites[b]));
    return closest;
}

Project projectIn(const std::string& file) {
    Warnings warnings;
    return must(loadScene(file, warnings));
}

} // namespace

class Planner : public ImportTest {
protected:
    void makeFlatScene(const std::string& outline) {
        succeed({"new", scene, "--force", "--size", "11x11", "--cell", "50", "--set", "noise.height=0"});
        succeed({"add", scene, "field", "--set", "outline=" + outline});
    }
    void makeAwkwardScene(int seed) {
        Random random(seed);
        makeFlatScene(formatRegion(awkwardRegion(random)));
    }
    Json plan(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"plan", scene});
        return succeed(flags);
    }
    Sites sensors() const { return sensorPositions(projectIn(scene)); }
    Region field() const { return must(fieldOf(projectIn(scene))); }
};

TEST_F(Planner, TheUnitSquareIsWithinOnePercentOfTheBestKnown) {
    succeed({"new", scene, "--size", "2x2"});
    for (const auto& [count, best] : {std::pair{5, 0.326161},
                                      {6, 0.298727},
                                      {7, 0.274292},
                                      {10, 0.218234},
                                      {12, 0.202276},
                                      {16, 0.169427},
                                      {25, 0.133549},
                                      {30, 0.122037}}) {
        const double gap = plan({"--layout", "cover", "--count", std::to_string(count)})["largest_gap_m"];
        EXPECT_THAT(gap / best, AllOf(testing::Gt(0.9999), testing::Lt(1.01))) << count;
        EXPECT_TRUE(coversByGeos(field(), sensors(), gap));
    }
}

TEST_F(Planner, EveryLayoutCoversAnAwkwardFieldAndCoverNeedsFewest) {
    makeAwkwardScene(30);
    std::vector<int> counts;
    for (const std::string& layout : allLayouts) {
        SCOPED_TRACE(layout);
        const Json report = plan({"--layout", layout, "--radius", "24"});
        EXPECT_EQ(report["coverage_percent"], 100);
        EXPECT_TRUE(coversByGeos(field(), sensors(), 24));
        counts.push_back(report["sensors"]);

        const Json partial = plan({"--layout", layout, "--radius", "24", "--coverage", "85"});
        EXPECT_GE(partial["coverage_percent"], 85);
        EXPECT_LT(partial["sensors"], 0.8 * counts.back());
        for (const int count : {1, 2, 17}) {
            EXPECT_EQ(plan({"--layout", layout, "--count", std::to_string(count)})["sensors"], count);
            EXPECT_TRUE(coversByGeos(field(), sensors(), 1000));
        }
    }
    EXPECT_LT(counts[0], std::ranges::min(std::span(counts).subspan(1)));
}

TEST_F(Planner, ASensorStaysInsideThoughTheCentroidIsNotAndOneCoversASmallField) {
    makeFlatScene("POLYGON((0 0, 100 0, 100 100, 80 100, 80 20, 20 20, 20 100, 0 100))");
    for (const std::string& layout : allLayouts) {
        plan({"--layout", layout, "--count", "1"});
        EXPECT_TRUE(coversByGeos(field(), sensors(), 150)) << layout;
        EXPECT_EQ(plan({"--layout", layout, "--radius", "500"})["sensors"], 1) << layout;
    }
    EXPECT_NEAR(plan({"--count", "1"})["largest_gap_m"], std::hypot(50, 80), 0.05);
}

TEST_F(Planner, TheSameSeedGivesTheSamePlanAtAnyThreadCount) {
    makeAwkwardScene(31);
    for (const auto& [layout, count] : {std::pair{"cover", "14"}, {"lloyd", "1100"}}) {
        plan({"--layout", layout, "--count", count, "--threads", "1"});
        const std::string first = scratch.read("scene.xml");
        for (const char* threads : {"2", "8"}) {
            plan({"--layout", layout, "--count", count, "--threads", threads});
            EXPECT_TRUE(scratch.read("scene.xml") == first) << layout << " " << threads;
        }
    }
}

TEST_F(Planner, EveryLayoutKeepsEveryConstraint) {
    // Level, but for a bank between 20 and 40 m east that rises at 45 degrees, and a pit without data.
    const auto height = [](int x, int y) {
        return x > 6 && x < 12 && y > 6 && y < 12 ? NAN : std::clamp(5.0 * x - 120, 0.0, 20.0);
    };
    import(
        {"--dem", RasterFile{gridOf(41, 41, height), std::array<double, 6>{-102.5, 5, 0, 102.5, 0, -5}}.write(
                      scratch / "bank.tif")});
    succeed({"add", scene, "exclusion", "--set", "outline=POLYGON((-40 -60, -10 -60, -10 -30, -40 -30))"});
    for (const std::string& layout : allLayouts) {
        SCOPED_TRACE(layout);
        plan(
            {"--layout", layout, "--radius", "35", "--setback", "8", "--spacing", "20", "--max-slope", "10"});
        EXPECT_TRUE(coversByGeos(field(), sensors(), 35));
        EXPECT_GE(closestByBruteForce(sensors()), 20);
        for (const Point sensor : sensors()) {
            EXPECT_LE(std::max(std::abs(sensor.x), std::abs(sensor.y)), 92);
            EXPECT_FALSE(sensor.x > 20 && sensor.x < 40);
            EXPECT_FALSE((Extent{{-40, -60}, {-10, -30}}.contains(sensor)) ||
                         (Extent{{-65, 45}, {-45, 65}}.contains(sensor)));
        }
    }
}

TEST_F(Planner, WhatCannotBeMetIsNamedWithTheBestFigureAndChangesNothing) {
    makeFlatScene("POLYGON((0 0, 100 0, 100 100, 0 100))");
    const std::string before = scratch.read("scene.xml");
    const auto refused = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"plan", scene});
        return refusal(flags);
    };
    EXPECT_THAT(refused({"--count", "3", "--setback", "60"}),
                AllOf(HasSubstr("setback of 60 m"), HasSubstr("nowhere")));
    // A 40 m square grown by 10 m is 35.1% of the field.
    EXPECT_THAT(refused({"--radius", "10", "--setback", "30", "--max-slope", "5"}),
                AllOf(HasSubstr("with the setback of 30 m, "), testing::ContainsRegex("at most 3[45]\\.")));
    // Nine points in a square of 100 m are at most 50 m apart.
    EXPECT_THAT(refused({"--count", "9", "--spacing", "60"}),
                AllOf(HasSubstr("spacing of 60 m"), testing::ContainsRegex("best reached is (4[0-9]|50)")));
    EXPECT_THAT(refused({"--radius", "15", "--spacing", "40"}),
                AllOf(HasSubstr("spacing of 40 m"), HasSubstr("best coverage reached is")));
    EXPECT_THAT(refused({"--radius", "0.01"}), HasSubstr("100,000"));
    EXPECT_EQ(scratch.read("scene.xml"), before);
}

TEST_F(Planner, AWeightDrawsSensorsToHighValues) {
    const std::array<double, 6> place{-102.5, 5, 0, 102.5, 0, -5};
    import({"--dem", RasterFile{gridOf(41, 41, [](int x, int) { return std::max(x - 20, 0); }), place}.write(
                         scratch / "dem.tif")});
    const std::string yield =
        RasterFile{gridOf(41, 41, [](int x, int) { return x < 20 ? 9 : 2; }), place}.write(scratch /
                                                                                           "yield.tif");
    const auto inTheEast = [&](std::vector<std::string> flags) {
        flags.insert(flags.end(), {"--layout", "lloyd", "--count", "60"});
        plan(flags);
        return std::ranges::count_if(sensors(), [](Point sensor) { return sensor.x > 0; });
    };
    EXPECT_NEAR(inTheEast({}), 30, 4);
    EXPECT_GT(inTheEast({"--weight", "slope"}), 42);
    EXPECT_LT(inTheEast({"--weight", yield}), 18);
}

TEST_F(Planner, TheCurveRisesToFullCoverUnderItsBound) {
    makeFlatScene("POLYGON((0 0, 100 0, 100 100, 0 100))");
    const Json curve = succeed({"curve", scene, "--radius", "20.3", "--cost", "250"})["curve"];
    ASSERT_GT(curve.size(), 8U);
    for (size_t index = 1; index < curve.size(); ++index) {
        EXPECT_GT(curve[index]["coverage_percent"], curve[index - 1]["coverage_percent"]);
        EXPECT_LE(curve[index]["coverage_percent"], curve[index]["bound_percent"]);
    }
    EXPECT_NEAR(curve[1]["coverage_percent"], curve[1]["bound_percent"],
                0.01); // So few discs need not overlap.
    EXPECT_EQ(curve.back(),
              Json::parse(R"({"sensors":12,"coverage_percent":100,"bound_percent":100,"cost":3000})"));
}

TEST(CellOutline, IsValidAndHoldsOnlySetCells) {
    Random random(32);
    for (int trial = 0; trial < 20; ++trial) {
        const auto cells =
            Grid<std::uint8_t>(17, 12).map([&](auto) { return std::uint8_t(random.unit() < 0.8); });
        const Region region = outlineOfCells(cells, [](int x, int y) { return Point(x, -y); });
        EXPECT_TRUE(checkRegion(region));
        int inside = 0;
        for (int y = 0; y < 12; ++y)
            for (int x = 0; x < 17; ++x)
                if (containsByBruteForce(region, {x + 0.5, -y - 0.5}))
                    inside += cells(x, y) != 0 ? 1 : 1000;
        EXPECT_EQ(region.area(), inside);
        EXPECT_GT(inside, 90);
    }
}

TEST(NearestSite, EqualsBruteForceInBothMetrics) {
    Random random(33);
    Sites sites(30);
    for (Point& site : sites)
        site = {random.between(-20, 120), random.between(-20, 80)};
    const PixelFrame frame{{{0, 0}, {100, 60}}, 67, 41};
    for (const Metric metric : {Metric::Euclidean, Metric::Manhattan}) {
        const Grid<int> nearest = nearestSites(frame, sites, metric);
        for (int y = 0; y < frame.rows; ++y)
            for (int x = 0; x < frame.columns; ++x) {
                const auto distance = [&](Point site) {
                    const Point offset = glm::abs(site - frame.centreOf(x, y));
                    return metric == Metric::Manhattan ? offset.x + offset.y : glm::length(offset);
                };
                ASSERT_EQ(nearest(x, y), std::ranges::min_element(sites, {}, distance) - sites.begin());
            }
    }
}

using RealPlans = SampleDataTest;

TEST_F(RealPlans, CookIsCoveredWithAQuarterFewerThanAGrid) {
    import({"--dem", sample("cookfarm/dem_10m.tif"), "--field", sample("cookfarm/boundary.geojson")});
    EXPECT_LE(succeed({"plan", scene, "--radius", "50"})["sensors"], 67);
    EXPECT_TRUE(coversByGeos(must(fieldOf(projectIn(scene))), sensorPositions(projectIn(scene)), 50));
}

TEST_F(RealPlans, CooksStationsAreMeasuredAndKept) {
    import({"--dem", sample("cookfarm/dem_10m.tif"), "--field", sample("cookfarm/boundary.geojson")});
    const std::string stations = sample("cookfarm/sensors.csv");
    const Json before = succeed({"coverage", scene, "--radius", "50", "--sensors", stations});
    EXPECT_NEAR(before["coverage_percent"], 67.4, 0.05);
    EXPECT_NEAR(before["largest_gap_m"], 113.4, 0.05);

    EXPECT_GT(succeed({"plan", scene, "--radius", "50", "--count", "50", "--spacing", "40", "--keep",
                       stations})["coverage_percent"],
              75);
    const Project project = projectIn(scene);
    const Sites sites = sensorPositions(project);
    EXPECT_GE(closestByBruteForce(sites, 42), 40);
    const std::string table = must(readFile(stations));
    for (const Point site : std::span(sites).first(42)) {
        const Point place = project.only<Georeference>()->toCrs(site);
        EXPECT_THAT(table, HasSubstr(fmt::format(",{:.9g},{:.10g}", place.x, place.y)));
    }
    succeed({"export", scene, scratch / "s.csv"});
    const std::string exported = scratch.read("s.csv");
    const auto first = split(split(exported, '\n')[1], ',');
    EXPECT_EQ(first[0], "CAF003");
    EXPECT_NEAR(*parseNumber(first[3]), 788.1, 0.2);
    EXPECT_NEAR(*parseNumber(first[4]), -117.08668, 1e-5);
    EXPECT_NEAR(*parseNumber(first[5]), 46.77879, 1e-5);
}

TEST_F(RealPlans, NoSensorStandsInAHole) {
    import({"--field", sample("boundaries/ofpe_with_hole.shp")});
    succeed({"plan", scene, "--radius", "60", "--layout", "hex"});
    EXPECT_TRUE(coversByGeos(must(fieldOf(projectIn(scene))), sensorPositions(projectIn(scene)), 60));
}

class RealFieldPlans : public SampleDataTest, public testing::WithParamInterface<const char*> {};

TEST_P(RealFieldPlans, AllHundredAreCoveredFromInside) {
    const std::string file = sample(std::string("boundaries/") + GetParam());
    for (const FieldChoice& choice : must(listFields({file}))) {
        SCOPED_TRACE(choice.id);
        Warnings warnings;
        const double radius = std::sqrt(choice.hectares * 1e4) / 4;
        const Project asked =
            must(setOnly(must(importInto({}, {.field = FieldRequest{file, choice.id}}, {}, warnings)).project,
                         SensorPlan{.radius = radius}));
        const Result<Project> planned = planProject(Query(asked));
        ASSERT_TRUE(planned) << messageOf(planned);
        EXPECT_TRUE(coversByGeos(must(fieldOf(*planned)), sensorPositions(*planned), radius));
    }
}

INSTANTIATE_TEST_SUITE_P(Countries, RealFieldPlans, testing::Values("nl_brp_2023.gpkg", "br_lem_shp.zip"));

TEST_F(Planner, ASlopeLimitOnRuggedGroundLeavesThousandsOfIslandsAndStillPlans) {
    succeed(
        {"new", scene, "--size", "400x400", "--set", "noise.octaves=8", "--set", "noise.persistence=0.55"});
    plan({"--radius", "60", "--max-slope", "25"});
    EXPECT_TRUE(coversByGeos(field(), sensors(), 60));
    succeed({"export", scene, scratch / "slope.tif", "--map", "slope"});
    const GdalRaster slopes(scratch / "slope.tif");
    for (const Point sensor : sensors())
        EXPECT_LE(slopes.bands[0](int(sensor.x + 200), int(200 - sensor.y)), 25);
}

} // namespace tilth::test
