#include "enginecore/GeoFixtures.h"
#include "importers/FileKinds.h"
#include "support/LasFile.h"

#include <gdal_priv.h>

namespace tilth::test {
namespace {

double slopeAt(Point place) {
    return 200 + 0.1 * place.x + 0.05 * place.y;
}

class Downloads : public ImportTest {
protected:
    /// 6 x 5 samples of the slope, 10 m apart, from `west` metres on.
    std::string tile(const std::string& name, int west, const std::string& driver = "GTiff") {
        return RasterFile{gridOf(6, 5, [&](int x, int y) { return slopeAt({west + 10 * x, 40 - 10 * y}); }),
                          std::array<double, 6>{499'995.0 + west, 10, 0, 5'000'045, 0, -10},
                          "EPSG:32633",
                          {},
                          "Float32",
                          driver}
            .write(scratch / name);
    }

    /// The scene must be that slope, wherever it has heights.
    void expectSlope(const std::vector<std::string>& flags, double width) {
        SCOPED_TRACE(flags[1]);
        EXPECT_NEAR(import(flags)["terrain"]["width_m"], width, 1e-3);
        const GdalRaster raster = exportedHeights();
        const Grid<double>& heights = raster.bands[0];
        double known = 0;
        for (int y = 0; y < heights.rows(); ++y)
            for (int x = 0; x < heights.columns(); ++x)
                if (heights(x, y) > 0) {
                    ++known;
                    ASSERT_NEAR(heights(x, y),
                                slopeAt({raster.transform[0] + (x + 0.5) * raster.transform[1] - 500'000,
                                         raster.transform[3] + (y + 0.5) * raster.transform[5] - 5'000'000}),
                                0.005);
                }
        EXPECT_GT(known, 0.99 * double(heights.values().size()));
    }

    /// The corners of 100 x 40 m, and then points all over it.
    Point scattered(std::uint32_t index) {
        return index < 4 ? Point(100 * (index & 1), 20 * (index & 2))
                         : Point(random.between(0, 100), random.between(0, 40));
    }

    static Point degreesAt(double east, double north) {
        return reprojected({500'000 + east, 5'000'000 + north}, "EPSG:32633", "EPSG:4326");
    }
    /// The points, each through a format that gets the longitude and the latitude.
    static std::string listed(const std::vector<Point>& metres, const char* format) {
        std::string text;
        for (const Point point : metres)
            text += fmt::format(fmt::runtime(format), degreesAt(point.x, point.y).x,
                                degreesAt(point.x, point.y).y);
        return text;
    }

    Random random{5};
};

} // namespace

TEST_F(Downloads, TilesArchivesAndOtherFormatsGiveTheSameGround) {
    const std::string west = tile("west.tif", 0);
    expectSlope({"--dem", tile("east.tif", 60), "--dem", west}, 110);
    writeZip(scratch / "both.zip", {{"readme.txt", "Heights"},
                                    {"dem/west.tif", scratch.read("west.tif")},
                                    {"dem/east.tif", scratch.read("east.tif")}});
    expectSlope({"--dem", scratch / "both.zip"}, 110);
    expectSlope({"--dem", tile("erdas.img", 0, "HFA")}, 50);
    writeZip(scratch / "twice.zip",
             {{"dtm.tif", scratch.read("west.tif")}, {"dsm.tif", scratch.read("west.tif")}});
    EXPECT_THAT(importRefusal({"--dem", scratch / "twice.zip"}), HasSubstr("cover the same ground"));
}

TEST_F(Downloads, AVrtMayNameOnlyLocalFiles) {
    tile("west.tif", 0);
    const auto naming = [&](const char* source) {
        return scratch.write("all.vrt",
                             fmt::format(R"(<VRTDataset rasterXSize="6" rasterYSize="5"><SRS>EPSG:32633</SRS>
                <GeoTransform>499995,10,0,5000045,0,-10</GeoTransform><VRTRasterBand dataType="Float32" band="1">
                <SimpleSource><SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
                                         source));
    };
    expectSlope({"--dem", naming("west.tif")}, 50);
    EXPECT_THAT(importRefusal({"--dem", naming("/vsicurl/http://127.0.0.1:9/west.tif")}),
                HasSubstr("no file on this computer"));
}

TEST_F(Downloads, AnotherFilesHeaderIsNotApplied) {
    expectSlope({"--dem", tile("grid.flt", 0, "EHdr")}, 50);
    EXPECT_THAT(importRefusal({"--dem", scratch.write("grid.grd", std::string(120, 'x'))}),
                HasSubstr("none of the formats"));
    EXPECT_THAT(importRefusal({"--dem", scratch.write("grid.bil", std::string(900, 'x'))}),
                HasSubstr("belongs to another file"));
}

TEST_F(Downloads, SurveyedPointsOfAPlaneGiveThatPlane) {
    std::string table = "Point;Northing;Easting;Elevation (ft);Code\n";
    for (std::uint32_t index = 0; index < 60; ++index) {
        const Point place = scattered(index);
        table += fmt::format("{};{:.4f};{:.4f};{:.4f};GND\n", index + 1, 5e6 + place.y, 5e5 + place.x,
                             slopeAt(place) / 0.3048);
    }
    const std::string file = scratch.write("survey.csv", table);
    expectSlope({"--dem", file, "--crs", "EPSG:32633", "--cell", "2"}, 100);
    EXPECT_EQ(kindOfFile(file), FileKind::Elevation);
}

TEST_F(Downloads, LidarGivesTheGroundAndTheCanopy) {
    for (const std::uint32_t count : {900, 330'000}) {
        const std::string cloud =
            writeLas(scratch / "cloud.las", count, count > 900, [&](std::uint32_t index) {
                const Point place = scattered(index);
                const bool isUnderRoof = glm::distance(place, Point(50, 20)) < 9;
                return index == 9 ? LasPoint{{place, 900}, 7}
                       : isUnderRoof || (index > 4 && index % 5 == 0)
                           ? LasPoint{{place, slopeAt(place) + 14}, 5}
                           : LasPoint{{place, slopeAt(place)}};
            });
        expectSlope({"--dem", cloud, "--crs", "EPSG:32633", "--cell", "1"}, 100);
        EXPECT_THAT(scratch.read("scene.xml"), HasSubstr("<canopy"));
    }
    std::string bytes = scratch.read("cloud.las").substr(0, 1000);
    EXPECT_THAT(importRefusal({"--dem", scratch.write("short.las", bytes)}), HasSubstr("cut short"));
    bytes[104] = char(134);
    EXPECT_THAT(importRefusal({"--dem", scratch.write("cloud.laz", bytes)}),
                HasSubstr("laszip -i cloud.laz"));
}

TEST_F(Downloads, SatellitePicturesKeepTheirColours) {
    const std::string ground = tile("west.tif", 0);
    const auto colourOf = [&](bool isStated, std::vector<std::string> flags) {
        {
            const GDALDatasetUniquePtr picture(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
                (scratch / "scene.tif").c_str(), 8, 8, 4, GDT_UInt16, nullptr));
            constexpr std::array meanings{GCI_BlueBand, GCI_GreenBand, GCI_RedBand, GCI_Undefined};
            for (int band = 1; band <= 4; ++band) {
                picture->GetRasterBand(band)->Fill(500 * band);
                if (isStated)
                    picture->GetRasterBand(band)->SetColorInterpretation(meanings[band - 1]);
            }
        }
        flags.insert(flags.end(), {"--dem", ground, "--photo", scratch / "scene.tif"});
        import(flags);
        succeed({"export", scene, scratch / "colour.png", "--map", "colour"});
        const GdalRaster map(scratch / "colour.png");
        return std::vector{map.bands[0](2, 2), map.bands[1](2, 2), map.bands[2](2, 2)};
    };
    const auto orange = testing::Pointwise(testing::DoubleNear(2), std::vector{255.0, 170.0, 85.0});
    EXPECT_THAT(colourOf(true, {}), orange);
    EXPECT_THAT(colourOf(false, {"--bands", "3,2,1"}), orange);
    EXPECT_THAT(warningsOf(import({"--dem", ground, "--photo", scratch / "scene.tif"})),
                HasSubstr("--bands"));
}

TEST_F(Downloads, BoundariesComeAsTracksCornersAndFences) {
    const std::vector<Point> outline{{0, 0}, {400, 0}, {400, 300}, {0, 300}};
    const std::vector<Point> pond{{100, 100}, {200, 100}, {200, 200}, {100, 200}, {100, 100}};
    const auto line = [&](const std::vector<Point>& points) {
        std::string list = listed(points, "[{},{}],");
        list.pop_back();
        return R"({"type":"Feature","properties":{},"geometry":{"type":"LineString","coordinates":[)" + list +
               "]}}";
    };
    const auto placemark = [&](const char* name, const std::vector<Point>& ring) {
        return fmt::format("<Placemark>{}<Polygon><outerBoundaryIs><LinearRing><coordinates>{}</coordinates>"
                           "</LinearRing></outerBoundaryIs></Polygon></Placemark>",
                           name, listed(ring, "{},{},0 "));
    };
    const std::string fences = scratch.write(
        "fences.geojson",
        fmt::format(R"({{"type":"FeatureCollection","features":[{},{},{},{}]}})",
                    line({outline[0], outline[1]}), line(pond), line({outline[0], outline[3], outline[2]}),
                    line({outline[1], outline[2]})));
    translateVector(fences, scratch / "fences.gml", {"-f", "GML"});
    const std::vector<std::pair<std::string, double>> files{
        {scratch.write("walk.gpx", "<gpx><trk><trkseg>" + listed(outline, R"(<trkpt lon="{}" lat="{}"/>)") +
                                       "</trkseg></trk></gpx>"),
         12},
        {scratch.write("walk.kml", R"(<kml xmlns:gx="g"><Placemark><gx:Track>)" +
                                       listed(outline, "<gx:coord>{} {} 0</gx:coord>") +
                                       "</gx:Track></Placemark></kml>"),
         12},
        {scratch.write("corners.csv", "Latitude,Longitude\n" + listed(outline, "{1},{0}\n")), 12},
        {scratch.write("Field.kml", "<kml><Folder><name>Boundaries</name>" +
                                        placemark("<name>Top</name>", outline) + placemark("", pond) +
                                        "</Folder></kml>"),
         11},
        {fences, 11},
        {scratch / "fences.gml", 11}};
    for (const auto& [file, hectares] : files) {
        EXPECT_NEAR(import({"--field", file})["field"]["area_ha"], hectares / 0.9992, 0.002) << file;
        EXPECT_EQ(kindOfFile(file), FileKind::Boundary) << file;
    }
}

} // namespace tilth::test
