#include "base/Text.h"
#include "drawing/SceneView.h"
#include "enginecore/FullScene.h"
#include "enginecore/GeoFixtures.h"
#include "project/Names.h"
#include "project/SceneGraph.h"
#include "project/SensorQueries.h"
#include "scenefile/SceneFile.h"
#include "sensors/Field.h"
#include "simulation/Simulation.h"

#include <ranges>

// Settings that once did nothing or something else, and figures that were wrong with no word.
namespace tilth::test {
namespace {

class RightResults : public ImportTest {
protected:
    Json tilth(const std::string& line) {
        std::vector<std::string> given;
        for (const std::string_view word : words(line))
            given.emplace_back(word);
        given.insert(given.begin() + 1, scene);
        return succeed(given);
    }

    Project saved() {
        Warnings warnings;
        return must(loadScene(scene, warnings));
    }

    std::int64_t scattered() {
        const SceneView shown = must(viewOf(Query(saved())));
        return shown.drawList.stands.empty() ? 0
                                             : std::int64_t(shown.drawList.stands.front().planting->count());
    }

    /// A level field of 400 x 400 m, with its middle at 500,000 east and 5,400,000 north.
    Json flatField(const std::string& crs = "EPSG:32632") {
        return import({"--field", scratch.write("field.geojson",
                                                geoJsonOf({"[[[499800,5399800],[500200,5399800],[500200,"
                                                           "5400200],[499800,5400200],[499800,5399800]]]"},
                                                          crs))});
    }

    std::string featureFile(std::string_view type, std::string_view coordinates) {
        return scratch.write(
            "zone.geojson",
            fmt::format(
                R"({{"type":"FeatureCollection","crs":{{"type":"name","properties":{{"name":"EPSG:32632"}}}},"features":[{{"type":"Feature","properties":{{}},"geometry":{{"type":"{}","coordinates":{}}}}}]}})",
                type, coordinates));
    }
};

} // namespace

TEST_F(RightResults, ASoilsNumbersCountAndATextureBringsItsOwn) {
    tilth("new --size 17");
    tilth("add soil");
    const Json usual = tilth("season")["days"];
    EXPECT_THAT(warningsOf(tilth("set soil.field-capacity=0.2")), HasSubstr("texture is now custom"));
    EXPECT_NE(tilth("season")["days"], usual);
    EXPECT_EQ(saved().only<Soil>()->wilting, 0.15) << "the silt loam's";
    tilth("set soil.texture=silt-loam");
    EXPECT_EQ(tilth("season")["days"], usual);

    std::string xml = scratch.read("scene.xml");
    scratch.write("scene.xml", xml.replace(xml.find("roots=\"1.25"), 11, "roots=\"0.3"));
    EXPECT_THAT(warningsOf(tilth("info")), HasSubstr("roots=\\\"0.3\\\" has no effect"));
    scratch.write("scene.xml", "<scene><soil texture='clay' roots='0.3'/></scene>");
    EXPECT_EQ(saved().only<Soil>()->resolved().available(), 1000 * (0.36 - 0.22) * 0.3);
}

TEST_F(RightResults, SpringsAndRigidBodiesActBesideOtherLaws) {
    scratch.write("scene.xml", R"(<scene><law name="motion"/>
        <point-mass name="wall" mass="0"/><point-mass name="bob" position="2,0,0"/><spring from="wall" to="bob" stiffness="4"/>
        <entity name="top" shape="box" mass="1" position="0,9,0" spin="0,90,0"/></scene>)");
    const Json run = tilth("simulate --seconds 1");
    EXPECT_NEAR(run["bodies"]["bob"]["position"][0], 1 + std::cos(2.0), 1e-4);
    EXPECT_NEAR(run["energy"]["start"], 2 + std::pow(std::numbers::pi / 2, 2) / 12, 1e-4);
    EXPECT_THAT(warningsOf(run), HasSubstr("there is no gravity"));
    tilth("add law --name springs --set enabled=false");
    EXPECT_EQ(tilth("simulate --seconds 1")["bodies"]["bob"]["position"][0], 2);
    tilth("add force-field --name earth");
    EXPECT_THAT(warningsOf(tilth("simulate --seconds 0")), HasSubstr("earth has no effect"));

    scratch.write("scene.xml", R"(<scene><entity name="box" shape="box" mass="1"/></scene>)");
    EXPECT_NEAR(tilth("simulate --seconds 1")["bodies"]["box"]["velocity"][1], -9.81, 0.01);
}

TEST_F(RightResults, AKeptRunGoesOnAsItWouldHave) {
    scratch.write("scene.xml", R"(<scene><law name="motion"/>
        <entity name="a" shape="box" mass="1" velocity="3,2,0" spin="0,0,60"/><entity name="b" shape="box" mass="1" position="2,0,0" velocity="3,0,1"/>
        <joint from="a" to="b" position="1,0,0" type="ball"/></scene>)");
    const auto after = [](const Project& project, double seconds) {
        Warnings warnings;
        Simulation simulation(must(environsOf(Query(project))), LawLibrary::installed());
        must(simulation.follow(project, warnings));
        simulation.engine().setFixedStep(0.002);
        must(simulation.engine().advance(seconds));
        return must(withBodiesAt(project, simulation.bodies()));
    };
    const Project whole = after(saved(), 2);
    const Project resumed = after(after(saved(), 1), 1);
    for (const Node* node : whole.all())
        for (int column = 0; column < 4; ++column)
            EXPECT_LT(glm::distance(worldPlacementOf(whole, node->id).toWorld[column],
                                    worldPlacementOf(resumed, node->id).toWorld[column]),
                      0.02)
                << node->name;
}

TEST_F(RightResults, ADropTakesJointsAndWhatTheyHoldAlong) {
    scratch.write("scene.xml", R"(<scene><terrain columns="33" rows="33"/>
        <entity name="a" shape="box" mass="1" position="0,9,0"/><entity name="b" shape="box" mass="1" position="2,9,0"/>
        <joint from="a" to="b" position="1,9,0"/></scene>)");
    EXPECT_THAT(warningsOf(tilth("drop a")), HasSubstr("falls too: b"));
    const Project dropped = saved();
    const auto placeOf = [&](const char* name) {
        return worldPlacementOf(dropped, must(findByName(dropped, name))->id).position();
    };
    EXPECT_NEAR(placeOf("b").y, 0.5, 0.02);
    for (const char* body : {"a", "b"}) // They may have swung round it.
        EXPECT_NEAR(glm::distance(placeOf("joint"), placeOf(body)), 1, 0.02);
    EXPECT_NEAR(tilth("simulate --seconds 2")["bodies"]["b"]["position"][0], placeOf("b").x, 0.02);
}

TEST_F(RightResults, ScatterIsBannedAndCappedOnlyWhereThatIsMeant) {
    tilth("new --size 257 --cell 4 --set noise.height=0");
    tilth("add scatter --name wood");
    const std::int64_t all = scattered();
    tilth("add spline --set width=200 --set strength=0");
    EXPECT_EQ(scattered(), all);
    tilth("set spline.strength=1");
    EXPECT_LT(scattered(), all * 0.8);

    tilth("remove spline");
    tilth("set wood.density=10000 wood.spacing=0.5");
    succeed({"add", scene, "mask", "--parent", "wood", "--set", "type=polygon", "--set", "softness=0",
             "--set", "outline=POLYGON((2 2,102 2,102 102,2 102))"});
    EXPECT_NEAR(scattered(), 10'000, 150);
}

TEST_F(RightResults, ARoadKeepsItsColourOverAPhoto) {
    tilth("new --size 65 --set noise.height=0");
    succeed({"add", scene, "spline", "--set", "points=-40,0 40,0", "--set", "colour=#ff0000"});
    tilth("import --photo " + RasterFile{Grid<float>(8, 8, 0x0000ff)}.writeRgb(scratch / "photo.tif"));
    tilth("export --map colour " + scratch / "colour.png");
    const GdalRaster map(scratch / "colour.png");
    EXPECT_EQ(map.bands[0](32, 32), 255);
    EXPECT_EQ(map.bands[2](32, 5), 255);
    tilth("render --view top --size 65x65 " + scratch / "top.png");
    const GdalRaster top(scratch / "top.png");
    EXPECT_GT(top.bands[0](32, 32), top.bands[2](32, 32) + 80);
    EXPECT_GT(top.bands[2](32, 15), top.bands[0](32, 15) + 80);
}

TEST_F(RightResults, TwinRowsChangeNoErrorAndStrangersAreNamed) {
    tilth("new --size 33");
    tilth("plan --count 4 --layout grid");
    std::string rows;
    for (int sensor = 1; sensor <= 4; ++sensor)
        rows += fmt::format("S00{},2025-03-01,0.{}\n", sensor, sensor);
    const Json once = tilth("season --measured " + scratch.write("a.csv", "id,date,moisture\n" + rows));
    const Json twice =
        tilth("season --measured " +
              scratch.write("b.csv", "id,date,moisture\n" + rows + rows + "CAF9,2025-03-01,0.2\n"));
    EXPECT_NEAR(once["measured"]["moisture"]["leave_one_out_rmse"]["mean"], std::sqrt(0.0125) * 4 / 3, 1e-9);
    EXPECT_EQ(twice["measured"], once["measured"]);
    EXPECT_THAT(warningsOf(twice), AllOf(HasSubstr("does not have: CAF9"), HasSubstr("4 rows averaged")));
}

TEST_F(RightResults, ProbesAndTheGatewayKeepClearOfExclusions) {
    flatField();
    const std::string pond = featureFile(
        "Polygon",
        "[[[499900,5399900],[500100,5399900],[500100,5400100],[499900,5400100],[499900,5399900]]]");
    EXPECT_THAT(warningsOf(tilth("plan --count 12 --setback 15 --exclude " + pond)),
                HasSubstr("assumed to be flat"));
    const auto clearance = [](Point place) { return glm::length(glm::max(glm::abs(place) - 100.0, 0.0)); };
    for (const Point site : sensorPositions(saved()))
        EXPECT_GE(clearance(site), 15);
    const Json gateway = tilth("links")["gateway"];
    EXPECT_GE(clearance({gateway["east_m"], gateway["north_m"]}), 15);

    const Point yard = reprojected({500'500, 5'400'000}, "EPSG:32632", "EPSG:4326");
    const Json outside = tilth(fmt::format("links --gateway {},{}", yard.x, yard.y));
    EXPECT_NEAR(outside["gateway"]["east_m"], 500, 0.01);
    EXPECT_EQ(outside["links"][0]["known"], true);
    tilth("export " + scratch / "plan.html");
    EXPECT_THAT(scratch.read("plan.html"),
                AllOf(HasSubstr("assumed to be flat"), testing::Not(HasSubstr("grid of"))));
}

TEST_F(RightResults, ALineIsWidenedAndNotFilled) {
    flatField();
    const std::string drain =
        featureFile("LineString", "[[499850,5399850],[500150,5399850],[500150,5400150]]");
    tilth("plan --count 2 --exclude-width 10 --exclude " + drain);
    EXPECT_NEAR(saved().only<Exclusion>()->outline->area(), 6000 + 25 * std::numbers::pi, 100);
    EXPECT_THAT(warningsOf(tilth("plan --count 2 --exclude " + drain)), HasSubstr("--exclude-width"));
}

TEST_F(RightResults, RadiosFollowThePlanOfThePlace) {
    flatField("EPSG:32611");
    tilth("add sensor");
    const Json american = tilth("links --gateway -116.96,48.753");
    EXPECT_EQ(american["region"], "US915");
    EXPECT_EQ(american["max_spreading_factor"], 10);
    EXPECT_EQ(american["dwell_limit_ms"], 400);
    const Json link = american["links"][0];
    EXPECT_NEAR(link["uplink_margin_db"], 14 + 3 + 137.5 - 20 - double(link["path_loss_db"]), 1e-9);
    EXPECT_EQ(tilth("links --payload 12")["max_spreading_factor"], 9);

    const Json european = tilth("links --region EU868 --payload 11 --interval 1");
    EXPECT_EQ(european["frequency_mhz"], 868);
    EXPECT_EQ(european["max_spreading_factor"], 10);
    EXPECT_THAT(warningsOf(european), AllOf(HasSubstr("US915 is usual"), HasSubstr("duty cycle")));
}

TEST_F(RightResults, XmlIsReadInTheEncodingThatItDeclares) {
    for (const auto& [encoding, bytes, name] : {std::tuple{"ISO-8859-2", "\xa3\xb1ka", "Łąka"},
                                                {"windows-1251", "\xcf\xee\xeb\xe5", "Поле"},
                                                {"ISO-8859-1", "\x80 S\xfc", "€ Sü"},
                                                {"UTF-8", "S\xfc", "Sü"},
                                                {"ISO-8859-2", "Łąka", "Łąka"},
                                                {"no-such", "S\xfc", "Sü"}}) {
        const std::string prologue = fmt::format("<?xml version='1.0' encoding='{}'?>", encoding);
        scratch.write("scene.xml", fmt::format("{}<scene><entity name='{}'/></scene>", prologue, bytes));
        EXPECT_EQ(tilth("info")["entities"][0]["name"], name) << encoding;
        const std::string kml = scratch.write(
            "field.kml", fmt::format("{}<kml><Placemark><name>{}</name><LinearRing><coordinates>9,50 9.01,50 "
                                     "9,50.01</coordinates></LinearRing></Placemark></kml>",
                                     prologue, bytes));
        EXPECT_EQ(succeed({"fields", kml})["fields"][0]["name"], name) << encoding;
    }
}

TEST_F(RightResults, TheWaterMapIsTheSeasLevelWhereverTheGroundLiesBelowIt) {
    tilth("new --size 65 --cell 16");
    EXPECT_THAT(refusal({"export", scene, scratch / "water.tif", "--map", "water"}), HasSubstr("no water"));
    tilth("add water --set level=2.5");
    tilth("export --map water " + scratch / "water.tif");
    const GdalRaster water(scratch / "water.tif");
    const Grid<double> expected = exportedHeights().bands[0].map(
        [&](double height) { return height < 2.5 ? 2.5 : water.nodata.value(); });
    EXPECT_EQ(water.bands[0], expected);
    EXPECT_GT(std::ranges::count(expected.values(), 2.5), 100);
}

TEST_F(RightResults, ResizingKeepsTheGroundAtTheSamplesThatStay) {
    tilth("new --size 65x33 --cell 8");
    tilth("brush raise --at 40,16 --radius 60 --strength 9");
    const Grid<double> before = exportedHeights().bands[0];
    EXPECT_THAT(tilth("resize --size 130x130")["warnings"].dump(),
                HasSubstr("not the terrain's proportions"));
    EXPECT_EQ(tilth("resize --size 129x65")["cell_m"], 4);
    const Grid<double> after = exportedHeights().bands[0];
    for (int y = 0; y < 33; ++y)
        for (int x = 0; x < 65; ++x)
            ASSERT_NEAR(after(2 * x, 2 * y), before(x, y), 1e-3);
    tilth("resize --size 17x9");
    tilth("resize --size 65x33");
    EXPECT_EQ(exportedHeights().bands[0], before);
}

TEST_F(RightResults, TheScatterTableHasEachCopyOnTheGround) {
    tilth("new --size 65 --cell 4");
    tilth("add scatter --name =oaks --set model=oak --set lean=0");
    tilth("export --what scatter " + scratch / "oaks.csv");
    const SharedGround ground = must(groundOf(Query(saved())));
    const std::string table = scratch.read("oaks.csv");
    const auto rows = words(table, "\n");
    ASSERT_EQ(std::ssize(rows), scattered() + 1);
    EXPECT_EQ(rows[0], "layer,model,x,y,z,qx,qy,qz,qw,scale");
    for (const std::string_view row : rows | std::views::drop(1)) {
        const auto cells = split(row, ',');
        const auto at = [&](int column) { return parseNumber(cells.at(column)).value(); };
        EXPECT_FALSE(row.starts_with('=')) << "a spreadsheet would run it";
        EXPECT_EQ(cells[1], "oak");
        EXPECT_NEAR(at(3), ground->heightNear({at(2), -at(4)}), 1e-3);
        EXPECT_NEAR(std::hypot(at(6), at(8)), 1, 1e-5) << "it is upright";
    }
}

TEST_F(RightResults, TheGatewayTakesTheSiteThatTryingEachFindsBest) {
    tilth("new --size 129 --cell 8");
    tilth("plan --count 6");
    const auto worstOf = [](const Json& report) {
        double worst = INFINITY;
        for (const Json& link : report["links"])
            worst = std::min<double>(worst, link["margin_db"]);
        return worst;
    };
    std::set<double> margins;
    for (const int east : {-450, 30, 200, 480}) {
        tilth(fmt::format("add gateway-site --set east={} --set north=100", east));
        margins.insert(worstOf(tilth(fmt::format("links --gateway {},100", east))));
    }
    ASSERT_EQ(margins.size(), 4U);
    EXPECT_EQ(worstOf(tilth("links --gateway auto")), *margins.rbegin());
}

} // namespace tilth::test
