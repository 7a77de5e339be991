#include "project/Farm.h"
#include "enginecore/GeoFixtures.h"
#include "geo/RegionAlgebra.h"
#include "sensors/FewProbes.h"
#include "sensors/GatewayChoice.h"
#include "sensors/PointLog.h"
#include "sensors/Zoning.h"

#include <numbers>
#include <ogrsf_frmts.h>
#include <set>

namespace tilth::test {
namespace {

/// Three fields side by side, of 3, 6 and 12 ha, on a gentle slope with a map that rises to the north.
class Farms : public ImportTest {
protected:
    static std::string parcel(const char* name, int west, int east, const char* crop) {
        return fmt::format(
            R"({{"type":"Feature","properties":{{"name":"{0}","crop":"{3}","lease":{1}}},"geometry":{{"type":"Polygon",
            "coordinates":[[[{1},5000000],[{2},5000000],[{2},5000300],[{1},5000300],[{1},5000000]]]}}}})",
            name, 500'000 + west, 500'000 + east, crop);
    }
    std::string parcels(int westOfLast) {
        return scratch.write(
            "parcels.geojson",
            fmt::format(
                R"({{"type":"FeatureCollection","crs":{{"type":"name","properties":{{"name":"EPSG:32633"}}}},"features":[{},{},{}]}})",
                parcel("=Pond <b>", 0, 100, "Potato"), parcel("Mill", 100, 300, "Winter wheat"),
                parcel("Long", westOfLast, 720, "Grass")));
    }
    template <class Value>
    std::string raster(const char* name, Value value, double west = 499'900) {
        return RasterFile{gridOf(93, 51, value), std::array<double, 6>{west, 10, 0, 5'000'400, 0, -10},
                          "EPSG:32633"}
            .write(scratch / name);
    }
    void SetUp() override {
        import({"--field", parcels(320), "--feature", "all", "--dem",
                raster("dem.tif", [](int x, int) { return 100 + 0.1 * x; }), "--layer",
                "yield=" + raster("yield.tif", [](int, int y) { return 12 - 0.2 * y; })});
    }
    static std::vector<int> sensorsByField(const Json& report) {
        std::vector<int> counts;
        for (const Json& field : report["fields"])
            counts.push_back(field["sensors"]);
        return counts;
    }
    Json exported(const std::string& what) {
        succeed({"export", scene, scratch / "out.geojson", "--what", what});
        return Json::parse(scratch.read("out.geojson"))["features"];
    }
};

} // namespace

TEST_F(Farms, ABudgetIsSharedByAreaWithOneInEach) {
    EXPECT_EQ(sensorsByField(succeed({"plan", scene, "--count", "3"})), (std::vector{1, 1, 1}));
    const Json planned = succeed({"plan", scene, "--count", "7", "--spacing", "90"});
    EXPECT_EQ(sensorsByField(planned), (std::vector{1, 2, 4}));
    EXPECT_NEAR(planned["fields"][1]["area_ha"], 6 / 0.9992, 1e-3);
    EXPECT_THAT(refusal({"plan", scene, "--count", "2"}), HasSubstr("too small for 3 fields"));
    EXPECT_THAT(warningsOf(succeed({"plan", scene, "--count", "2", "--least-per-field", "0"})),
                HasSubstr("get no sensor: =Pond"));
    succeed({"set", scene, "Long.sensors=0"});
    EXPECT_EQ(sensorsByField(succeed({"plan", scene, "--count", "3"})), (std::vector{1, 2, 0}));
    const Json covered = succeed({"plan", scene, "--radius", "120"});
    for (const Json& field : covered["fields"])
        EXPECT_EQ(field["coverage_percent"], 100);
}

TEST_F(Farms, EachFieldHasItsOwnSeason) {
    succeed({"set", scene, "Mill.texture=sand", "Mill.sowing=120"});
    const Json farm = succeed({"season", scene})["fields"][1];
    import({"--field", parcels(320), "--feature", "Mill", "--dem", scratch / "dem.tif"});
    succeed({"add", scene, "soil", "--set", "texture=sand", "--set", "sowing=120"});
    double alone = 0;
    for (const Json season = succeed({"season", scene}); const Json& day : season["days"])
        alone += double(day["et_mm"]);
    EXPECT_EQ(farm["crop"], "wheat");
    EXPECT_NEAR(farm["et_mm"], alone, 0.01 * alone);
}

TEST_F(Farms, BadInputIsNamedAndChangesNothing) {
    const std::string before = scratch.read("scene.xml");
    EXPECT_THAT(refusal({"import", scene, "--field", parcels(250), "--feature", "Mill", "Long"}),
                HasSubstr("Mill and Long overlap by 1.5 ha"));
    EXPECT_THAT(refusal({"import", scene, "--layer",
                         "far=" + scratch.write("far.csv", "x,y,ec\n600000,5000000,3\n")}),
                HasSubstr("misses the farm"));
    EXPECT_THAT(refusal({"import", scene, "--layer",
                         "crop=" + scratch.write("log.csv", "x,y,Crop\n500010,5000010,rye\n") + ":Crop"}),
                HasSubstr("Crop holds text, such as 'rye'"));
    EXPECT_THAT(refusal({"zones", scene, "--layers", "ndvi"}), HasSubstr("no layer 'ndvi'"));
    EXPECT_EQ(scratch.read("scene.xml"), before);
}

TEST_F(Farms, ZonesOfARampAreItsThirdsAndTheirSensorsTheirMiddles) {
    const Json made = succeed({"zones", scene, "--layers", "yield", "--count", "3"});
    ASSERT_EQ(made["zones"].size(), 9);
    EXPECT_EQ(made["zones"][8]["field"], "Long");
    EXPECT_NEAR(made["zones"][8]["area_ha"], 4, 0.2);
    const Json zones = exported("zones");
    EXPECT_NEAR(double(zones[7]["properties"]["yield_mean"]) - double(zones[6]["properties"]["yield_mean"]),
                2, 0.1);

    succeed({"plan", scene, "--count", "9", "--layout", "zones", "--setback", "20"});
    std::set<std::string> held;
    for (const Json& sensor : exported("sensors")) {
        const Json& place = sensor["geometry"]["coordinates"];
        const double north = reprojected({place[0], place[1]}, "EPSG:4326", "EPSG:32633").y;
        EXPECT_NEAR(std::fmod(north, 100), 50, 5);
        held.insert(std::string(sensor["properties"]["zone"]));
        EXPECT_THAT(sensor["properties"]["reason"],
                    HasSubstr("Typical of " + std::string(sensor["properties"]["zone"])));
    }
    EXPECT_EQ(held.size(), 9);
}

TEST_F(Farms, EveryFileCarriesTheGatewaysAndWhatCameIn) {
    succeed({"plan", scene, "--count", "4", "--keep",
             scratch.write("old.csv", "id,x,y,serial\nOld,500050,5000050,007\n")});
    const Json links =
        succeed({"links", scene, "--sites",
                 scratch.write("sites.csv", "name,x,y\nBarn,500310,5000310\nSilo,499950,5000000\n")});
    ASSERT_EQ(links["gateways"].size(), 1);
    for (const std::string extension : {"geojson", "gpkg", "shp", "kml", "gpx", "csv"}) {
        const std::string file = scratch / ("crew." + extension);
        succeed({"export", scene, file});
        const GDALDatasetUniquePtr read(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR));
        EXPECT_EQ(read->GetLayer(0)->GetFeatureCount(), extension == "csv" ? 4 : 5) << file;
        EXPECT_THAT(scratch.read(extension == "shp" ? "crew.dbf" : file),
                    AllOf(HasSubstr("007"), HasSubstr("Mill")))
            << file;
        const Json moved = succeed({"import", scene, "--sensors", file})["moved"];
        ASSERT_EQ(moved.size(), 4) << file;
        EXPECT_LT(moved[3]["distance_m"], 1e-3) << file;
    }
    EXPECT_THAT(scratch.read("crew_gateways.csv"), HasSubstr(" gateway,"));
    EXPECT_THAT(scratch.read("crew.csv"), HasSubstr(",'=Pond <b>,"));
    EXPECT_THAT(scratch.read("crew.gpx"), HasSubstr("<rtept"));
    EXPECT_EQ(exported("fields")[1]["properties"]["lease"], 500'100);
    EXPECT_NEAR(
        succeed({"import", scene, "--sensors",
                 scratch.write("found.csv", "id,x,y\nOld,500053,5000054\n")})["moved"][0]["distance_m"],
        5, 1e-3);

    succeed({"export", scene, scratch / "TASKDATA.XML"});
    EXPECT_NEAR(succeed({"fields", scratch / "TASKDATA.XML"})["fields"][2]["area_ha"], 12 / 0.9992, 1e-3);
    EXPECT_THAT(scratch.read("TASKDATA.XML"), HasSubstr(R"(<PNT A="5" B="Old")"));
}

TEST_F(Farms, ThePdfHasAPageForEachFieldAndAddsUpTheBill) {
    succeed({"plan", scene, "--count", "3"});
    succeed({"links", scene});
    succeed({"add", scene, "handover", "--set", "title=Hof & <Söhne>", "--set", "units=us", "--set",
             "sensor-yearly=20.5"});
    succeed({"export", scene, scratch / "plan.pdf"});
    succeed({"export", scene, scratch / "again.pdf"});
    EXPECT_TRUE(scratch.read("plan.pdf") == scratch.read("again.pdf"));
    const std::string command = "pdftotext -layout " + scratch / "plan.pdf";
    ASSERT_EQ(pclose(popen(command.c_str(), "w")), 0);
    const std::string text = scratch.read("plan.txt");
    EXPECT_THAT(text, AllOf(HasSubstr("Hof & <Söhne>"), HasSubstr("\f=Pond <b>"),
                            HasSubstr("\fLong\n29.68 ac"), testing::ContainsRegex("In all +2,400 +61.50")));
}

TEST(Farm, APivotHasTheAreaOfItsCircle) {
    EXPECT_NEAR(pivotOutline({30, 40}, 400).area(), std::numbers::pi * 400 * 400, 0.01);
}

TEST(PointLog, SpikesAreDroppedAndTheSurfaceIsFound) {
    const auto truth = [](Point place) { return 8 + 2 * std::sin(place.x / 50) + place.y / 100; };
    Random random(3);
    PointLog log;
    for (int index = 0; index < 20'000; ++index) {
        log.places.emplace_back(random.between(-150, 150), random.between(-100, 100));
        log.values.push_back(index % 100 == 0 ? (index % 200 == 0 ? 0 : 40)
                                              : truth(log.places.back()) + random.between(-0.6, 0.6));
    }
    EXPECT_EQ(log.dropOutliers(), 200);
    const GridShape shape{101, 41, 500, 200};
    const KrigedLog kriged = must(krigeLog(log, shape, {}, {}));
    for (int column = 22; column < 79; ++column)
        EXPECT_NEAR(kriged.values(column, 20), truth(shape.pointAt(column, 20)), 0.25);
    EXPECT_TRUE(std::isnan(kriged.values(0, 20)));
    EXPECT_NEAR(kriged.error, 0.35 / std::sqrt(8), 0.04); // The noise that is left in a mean of eight points.
}

TEST(Zoning, ZonesTileTheFieldWithNoSmallPatchAndTheIndicesFindTheNumber) {
    for (int seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        const Region field{{{randomStar({}, 120, 260, 14, random)}}};
        const Covariate blotchy{"yield", [seed](Point at) {
                                    return std::round(std::sin(at.x / 37 + seed) * std::cos(at.y / 29) *
                                                      1.3) +
                                           0.05 * std::sin(at.x);
                                }};
        const FieldSamples samples = must(FieldSamples::of(field, {blotchy}, 5000));
        const FuzzyClasses three = FuzzyClasses::of(samples, 3);
        for (const int other : {2, 4, 5})
            EXPECT_LT(three.entropy, FuzzyClasses::of(samples, other).entropy);
        const std::vector<Region> zones = zonesFrom(field, samples, three, 5000);
        EXPECT_NEAR(zones[0].area() + zones[1].area() + zones[2].area(), field.area(), 0.1);
        EXPECT_NEAR(unionOf(zones).area(), field.area(), 0.1);
        for (const Region& zone : zones) {
            EXPECT_FALSE(zone.empty()) << seed;
            for (const Polygon& part : zone.parts)
                EXPECT_GE(Region{{part}}.area(), 5000) << seed;
        }
    }
}

TEST(Hypercube, EachShareOfEachLayerGetsOneSensor) {
    const RegionIndex field(Region::rectangle({{0, 0}, {600, 600}}));
    const PlanProblem problem{{.count = 6, .spacing = 60}, field, field, {{50, 450}}};
    const std::vector<Covariate> layers{{"east", [](Point at) { return at.x; }},
                                        {"north", [](Point at) { return std::exp(at.y / 100); }}};
    std::set<int> columns{0};
    std::set<int> rows{4};
    for (const Placed& placed : must(placeByHypercube(problem, layers))) {
        columns.insert(int(placed.place.x / 100));
        rows.insert(int(placed.place.y / 100));
    }
    EXPECT_EQ(columns.size() + rows.size(), 12);
}

TEST(GatewayChoice, IsThatOfBruteForce) {
    constexpr int sites = 6;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const Grid<double> needs = Grid<double>(9, sites).map(
            [&](double) { return random.unit() < 0.55 ? INFINITY : 3.0 * (1 + random.below(3)); });
        // The number of sites, and then the masts; with none if some sensor that could be served is not.
        const auto costOf = [&](const std::vector<double>& masts) {
            double cost = 0;
            for (int sensor = 0; sensor < needs.columns(); ++sensor) {
                bool could = false;
                bool is = false;
                for (int site = 0; site < sites; ++site) {
                    could = could || std::isfinite(needs(sensor, site));
                    is = is || masts[site] >= needs(sensor, site);
                    cost += sensor == 0 && masts[site] > 0 ? 1000 + masts[site] : 0;
                }
                cost = could && !is ? INFINITY : cost;
            }
            return cost;
        };
        double least = INFINITY;
        std::vector<double> masts(sites);
        for (int all = 0; all < 1 << 2 * sites; ++all) {
            for (int site = 0; site < sites; ++site)
                masts[site] = 3 * (all >> 2 * site & 3);
            least = std::min(least, costOf(masts));
        }
        EXPECT_EQ(costOf(chooseMasts(needs).masts), least) << seed;
    }
}

} // namespace tilth::test
