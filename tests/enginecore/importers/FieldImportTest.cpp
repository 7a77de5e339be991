#include "importers/FieldImport.h"
#include "enginecore/GeoFixtures.h"
#include "scenefile/Presets.h"
#include "tools/OutlineTools.h"

namespace tilth::test {
namespace {

// 0.01 degrees a side at 50 north is 716.9 x 1112.3 m, from the ellipsoid's two radii of curvature.
constexpr double plotHectares = 79.74;
constexpr auto plot = "[[[10,50],[10.01,50],[10.01,50.01],[10,50.01],[10,50]]]";

std::string isoxmlRing(int role, double west, double south, double side) {
    std::string ring = fmt::format(R"(<PLN A="1"><LSG A="{}">)", role);
    const Region square = Region::rectangle({{west, south}, Point(west, south) + side});
    for (const Point corner : square.parts[0][0])
        ring += fmt::format(R"(<PNT A="2" C="{}" D="{}"/>)", corner.y, corner.x);
    return ring + "</LSG></PLN>";
}

} // namespace

using FieldImport = ImportTest;

TEST_F(FieldImport, EveryFormatAndSystemGivesTheGeodesicArea) {
    const std::string source = scratch.write("a.geojson", geoJsonOf({plot}));
    translateVector(source, scratch / "a.shp", {"-t_srs", "EPSG:25832"});
    translateVector(source, scratch / "a.gpkg", {"-t_srs", "EPSG:3857"});
    translateVector(source, scratch / "a.kml", {});
    const auto member = [&](const std::string& name) {
        return std::pair{"Export/" + name, scratch.read(name)};
    };
    writeZip(scratch / "shp.zip", {member("a.shp"),
                                   member("a.shx"),
                                   member("a.dbf"),
                                   member("a.prj"),
                                   {"__MACOSX/Export/._a.shp", "junk"}});
    writeZip(scratch / "gpkg.zip", {member("a.gpkg")});
    writeZip(scratch / "a.kmz", {member("a.kml")});
    for (const char* name : {"a.geojson", "a.shp", "a.gpkg", "a.kml", "shp.zip", "gpkg.zip", "a.kmz"}) {
        const Json info = import({"--field", scratch / name});
        EXPECT_NEAR(info["field"]["area_ha"], plotHectares, 0.01) << name;
        EXPECT_EQ(info["terrain"]["max_m"], 0);
        EXPECT_EQ(warningsOf(info), "[]");
    }
    std::filesystem::remove(scratch / "a.prj");
    EXPECT_THAT(warningsOf(import({"--field", scratch / "a.shp"})), HasSubstr("--field-crs"));
    std::filesystem::remove(scratch / "a.shx");
    EXPECT_THAT(importRefusal({"--field", scratch / "a.shp"}), HasSubstr(".shx"));
}

TEST_F(FieldImport, AFaultyPositionIsRefusedAndNeverCostsAHoleOrAPart) {
    for (const char* position :
         {"[10.002]", "[null,50.001]", R"(["10.002",50.001])", "[10.002,50.001,null]"}) {
        const std::string rings = fmt::format("[[[10,50],[10.01,50],[10.01,50.01],[10,50]],"
                                              "[[10.005,50.001],{},[10.006,50.002],[10.005,50.001]]]",
                                              position);
        EXPECT_THAT(importRefusal({"--field", scratch.write("a.geojson", geoJsonOf({rings}))}),
                    AllOf(HasSubstr("a.geojson"), HasSubstr(position)));
    }
    const auto notANumber = R"({"type":"Polygon","coordinates":[[[10,50],[NaN,50],[11,51],[10,50]]]})";
    EXPECT_THAT(importRefusal({"--field", scratch.write("a.geojson", notANumber)}),
                HasSubstr("not a number"));
}

TEST_F(FieldImport, AMisspeltFeatureIsRefusedAndNeverLosesItsName) {
    std::string text = geoJsonOf({plot});
    text.replace(text.find("\"Feature\""), 9, "\"feature\"");
    EXPECT_THAT(importRefusal({"--field", scratch.write("a.geojson", text)}),
                HasSubstr("the type 'feature'"));
}

TEST_F(FieldImport, AnUnknownSystemInGeoJsonIsAskedFor) {
    for (const char* name : {"EPSG:999999", "farm grid"}) {
        const std::string file = scratch.write("a.geojson", geoJsonOf({plot}, name));
        EXPECT_THAT(importRefusal({"--field", file}), HasSubstr("--field-crs"));
        EXPECT_NEAR(import({"--field", file, "--field-crs", "EPSG:4326"})["field"]["area_ha"], plotHectares,
                    0.01);
    }
    const std::string known = scratch.write("a.geojson", geoJsonOf({plot}, "urn:ogc:def:crs:OGC:1.3:CRS84"));
    EXPECT_NEAR(import({"--field", known})["field"]["area_ha"], plotHectares, 0.01);
}

TEST_F(FieldImport, GeoJsonInUtf16IsReadFromAnArchiveToo) {
    std::string wide = "\xff\xfe";
    for (const char c : geoJsonOf({plot}))
        wide += {c, '\0'};
    writeZip(scratch / "a.zip", {{"a.geojson", wide}});
    EXPECT_NEAR(import({"--field", scratch / "a.zip"})["field"]["area_ha"], plotHectares, 0.01);
}

TEST_F(FieldImport, KmlKeepsEveryHoleWhateverItsSpacing) {
    const auto ring = [](const char* points) {
        return fmt::format("<LinearRing><coordinates>{}</coordinates></LinearRing>", points);
    };
    const std::string kml = "<kml><Placemark><Polygon><outerBoundaryIs>" +
                            ring("\n\t10,50,0\t10.01, 50,0\r\n10.01,50.01,0  10,50.01,0\n10,50,0 ") +
                            "</outerBoundaryIs><innerBoundaryIs>" +
                            ring("10.001,50.001 10.002,50.001 10.002,50.002 10.001,50.002 10.001,50.001") +
                            ring("10.005,50.005 10.006,50.005 10.006,50.006 10.005,50.006 10.005,50.005") +
                            "</innerBoundaryIs></Polygon></Placemark></kml>";
    const Json field = import({"--field", scratch.write("a.kml", kml)})["field"];
    EXPECT_EQ(field["holes"], 2);
    EXPECT_NEAR(field["area_ha"], 0.98 * plotHectares, 0.01);
    EXPECT_THAT(importRefusal({"--field", scratch.write("cut.kml", kml.substr(0, 200))}),
                HasSubstr("cut short"));
}

TEST_F(FieldImport, IsoxmlFindsHolesListedFirstInAnotherFile) {
    writeZip(
        scratch / "task.zip",
        {{"TASKDATA/TASKDATA.XML",
          R"(<ISO11783_TaskData><XFR A="PFD00001" B="1"/><PFD A="PFD1" C="Empty"/></ISO11783_TaskData>)"},
         {"TASKDATA/pfd00001.xml", R"(<XFC><PFD A="PFD7" C="Long acre">)" +
                                       isoxmlRing(2, 10.004, 50.004, 0.001) + isoxmlRing(1, 10, 50, 0.01) +
                                       "</PFD></XFC>"}});
    const Json field = import({"--field", scratch / "task.zip", "--feature", "PFD7"})["field"];
    EXPECT_EQ(field["holes"], 1);
    EXPECT_NEAR(field["area_ha"], 0.99 * plotHectares, 0.01);
}

TEST_F(FieldImport, ManyFieldsAreOfferedAndNeverGuessed) {
    const std::string file =
        scratch.write("a.geojson", geoJsonOf({"[[[10,50],[10.01,50],[10,50.01],[10,50]]]", plot}));
    EXPECT_THAT(importRefusal({"--field", file}),
                AllOf(HasSubstr("--feature"), HasSubstr("79.74 ha  Plot 1")));
    EXPECT_THAT(importRefusal({"--field", file, "--feature", "9"}), HasSubstr("no field '9'"));
    EXPECT_NEAR(import({"--field", file, "--feature", "1"})["field"]["area_ha"], plotHectares, 0.01);
    EXPECT_NEAR(import({"--field", file, "--feature", "Plot 0"})["field"]["area_ha"], plotHectares / 2, 0.01);
    EXPECT_EQ(succeed({"fields", file})["fields"].size(), 2U);
}

TEST_F(FieldImport, FaultyRingsAreRepairedWithAWarning) {
    for (const auto& [rings, fault, share] :
         {std::tuple{"[[[10,50],[10.01,50.01],[10.01,50],[10,50.01],[10,50]]]", "crosses itself", 0.5},
          {"[[[10,50],[10.01,50],[10.01,50.01],[10,50.01]]]", "not closed", 1.0},
          {"[[[10,50],[10.01,50],[10.01,50],[10.01,50.01],[10,50.01],[10,50]]]", "1 repeated point", 1.0}}) {
        const Json info = import({"--field", scratch.write("a.geojson", geoJsonOf({rings}))});
        EXPECT_THAT(warningsOf(info), HasSubstr(fault));
        EXPECT_NEAR(info["field"]["area_ha"], share * plotHectares, 0.01);
    }
    EXPECT_THAT(
        importRefusal({"--field", scratch.write("a.geojson", geoJsonOf({"[[[10,50],[10.01,50],[10,50]]]"}))}),
        HasSubstr("no area"));
}

TEST_F(FieldImport, AFieldThatMissesTheTerrainGetsTheLikelyCause) {
    const std::string dem = RasterFile{Grid<float>(30, 30, 5),
                                       std::array<double, 6>{9.99, 0.001, 0, 50.02, 0, -0.001}, "EPSG:4326"}
                                .write(scratch / "dem.tif");
    const auto refusalOf = [&](const char* rings) {
        return importRefusal({"--dem", dem, "--field", scratch.write("a.geojson", geoJsonOf({rings}))});
    };
    EXPECT_THAT(refusalOf("[[[50,10],[50,10.01],[50.01,10.01],[50,10]]]"),
                HasSubstr("with the axes swapped"));
    EXPECT_THAT(refusalOf("[[[571000,5539000],[572000,5539000],[572000,5540000],[571000,5539000]]]"),
                HasSubstr("another coordinate system"));
    EXPECT_THAT(refusalOf("[[[20,50],[20.01,50],[20.01,50.01],[20,50]]]"),
                HasSubstr("another coordinate system"));
}

TEST_F(FieldImport, AFieldAndItsSensorsStayPutWhenElevationArrivesLater) {
    import({"--field", scratch.write("a.geojson", geoJsonOf({plot}))});
    succeed({"plan", scene, "--count", "1", "--layout", "lloyd"});
    succeed({"import", scene, "--dem",
             RasterFile{Grid<float>(300, 300, 5), std::array<double, 6>{9.9, 0.001, 0, 50.2, 0, -0.001},
                        "EPSG:4326"}
                 .write(scratch / "dem.tif")});
    const Json info = succeed({"info", scene});
    EXPECT_NEAR(info["field"]["area_ha"], plotHectares, 0.01);
    EXPECT_LT(info["terrain"]["width_m"], 2000);
    succeed({"export", scene, scratch / "s.csv"});
    EXPECT_THAT(scratch.read("s.csv"), testing::ContainsRegex(",5.000,10.00(499|500)[0-9]*,50.00(499|500)"));
}

TEST(OutlineTools, DrawCutMoveAndRemoveCorners) {
    const auto at = [](double east, double north) { return Pointer{.place = {east, north}, .pixel = 0.1}; };
    const auto draw = [&](const Project& project, OutlineDrawTool::Purpose purpose, const Extent& square) {
        OutlineDrawTool tool(purpose);
        for (const Point corner : Ring(Region::rectangle(square).parts[0][0]))
            EXPECT_FALSE(tool.click(project, at(corner.x, corner.y)).project);
        return must(*tool.click(project, at(square.min.x, square.min.y + 0.2)).project);
    };
    const auto areaOf = [](const Project& project) { return project.only<Field>()->outline->area(); };
    Project project =
        draw(must(loadPreset("plain")), OutlineDrawTool::Purpose::NewField, {{0, 0}, {100, 100}});
    project = draw(project, OutlineDrawTool::Purpose::FieldHole, {{40, 40}, {50, 50}});
    project = draw(project, OutlineDrawTool::Purpose::FieldPart, {{200, 0}, {220, 20}});
    EXPECT_EQ(areaOf(project), 10'300);

    OutlineEditTool tool(project.only(Field::kind())->id);
    EXPECT_FALSE(tool.grab(project, at(20, 20)));
    ASSERT_TRUE(tool.grab(project, at(50, 0.3)));
    EXPECT_THAT(messageOf(*tool.drag(project, at(50, 150)).project), HasSubstr("crosses itself"));
    project = must(*tool.drag(project, at(50, -10)).project);
    EXPECT_EQ(areaOf(project), 10'800);
    EXPECT_EQ(areaOf(must(*tool.doubleClick(project, at(50, -10)).project)), 10'300);
}

using RealFields = SampleDataTest;

TEST_F(RealFields, AreasAndHolesAreRight) {
    translateVector(sample("cookfarm/boundary.geojson"), scratch / "mercator.geojson",
                    {"-t_srs", "EPSG:3857"});
    for (const std::string& file : {sample("cookfarm/boundary.geojson"),
                                    sample("boundaries/cook_boundary.kml"), scratch / "mercator.geojson"})
        EXPECT_NEAR(import({"--field", file})["field"]["area_ha"], 37.52, 0.006) << file;
    const Json withHole = import({"--field", sample("boundaries/ofpe_with_hole.shp")})["field"];
    EXPECT_NEAR(withHole["area_ha"], 55.91, 0.006);
    EXPECT_EQ(withHole["holes"], 1);
}

TEST_F(RealFields, TheInnerRingOfTopconsTaskDataIsAHoleThoughItComesFirst) {
    const std::string file = sample("boundaries/isoxml_topcon_taskdata.zip");
    const Polygon rings = must(chooseFields({file, "PFD9"})).at(0).region.parts.at(0);
    ASSERT_EQ(rings.size(), 2U);
    // The areas that the terminal wrote into the file.
    EXPECT_NEAR(geodesicArea({{{rings[0]}}}), 6745, 10);
    EXPECT_NEAR(geodesicArea({{{rings[1]}}}), 455, 2);
    // That hole straddles the outer ring, so only its inner part can be taken away.
    const Json info = import({"--field", file, "--feature", "PFD9"});
    EXPECT_THAT(warningsOf(info), HasSubstr("beyond the outer ring"));
    EXPECT_THAT(double(info["field"]["area_ha"]), AllOf(testing::Gt(0.629), testing::Lt(0.67)));
}

TEST_F(RealFields, EveryDutchAndBrazilianFieldOpens) {
    for (const char* name : {"boundaries/nl_brp_2023.gpkg", "boundaries/br_lem_shp.zip"}) {
        const std::vector<FieldChoice> fields = must(listFields({sample(name)}));
        ASSERT_EQ(fields.size(), 100U);
        for (const FieldChoice& field : fields) {
            Warnings warnings;
            const Project project =
                must(importInto({}, {.field = FieldRequest{sample(name), field.id}}, {}, warnings)).project;
            EXPECT_NEAR(project.only<Field>()->outline->area() / 1e4 / field.hectares, 1, 0.002) << field.id;
        }
    }
}

} // namespace tilth::test
