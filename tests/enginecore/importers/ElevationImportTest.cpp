#include "enginecore/GeoFixtures.h"

#include <gdal_priv.h>

#include <set>

namespace tilth::test {
namespace {

using Transform = std::array<double, 6>;
constexpr Transform inUtm{500'000, 10, 0, 5'000'000, 0, -10};

/// 5 x 3, with four different corners.
Grid<float> cornerGrid() {
    return gridOf(5, 3, [](int column, int row) { return 100 + column + 10 * row; });
}

void expectHeights(const GdalRaster& raster, const Grid<float>& expected, double tolerance) {
    ASSERT_EQ(raster.bands[0].whole(), expected.whole());
    EXPECT_THAT(raster.bands[0].values(),
                testing::Pointwise(testing::DoubleNear(tolerance),
                                   std::vector<double>(expected.values().begin(), expected.values().end())));
}

} // namespace

using ElevationImport = ImportTest;

TEST_F(ElevationImport, FourCornersRoundTripUnflippedInEveryFormat) {
    const std::string source = RasterFile{cornerGrid(), inUtm, "EPSG:32633"}.write(scratch / "source.tif");
    for (const std::string extension : {"png", "r16", "raw", "r32", "exr", "tif", "asc"}) {
        SCOPED_TRACE(extension);
        import({"--dem", source});
        succeed({"export", scene, scratch / ("out." + extension)});
        const Json info = import({"--dem", scratch / ("out." + extension)});
        EXPECT_EQ(info["terrain"]["width_m"], 40);
        EXPECT_EQ(warningsOf(info), "[]");
        expectHeights(exportedHeights(), cornerGrid(), 24.0 / 65535);
    }
    for (const std::string extension : {"tif", "asc"}) {
        const GdalRaster raster(scratch / ("out." + extension));
        expectHeights(raster, cornerGrid(), 0);
        EXPECT_EQ(raster.transform, inUtm);
        EXPECT_THAT(raster.crs, HasSubstr("33N"));
    }
    EXPECT_EQ(GdalRaster(scratch / "out.png").bands[0](0, 0), 0);
    EXPECT_EQ(GdalRaster(scratch / "out.png").bands[0](4, 2), 65535);
}

TEST_F(ElevationImport, ReadsWhatOtherProgramsWriteUnflipped) {
    RasterFile raster{cornerGrid(), inUtm, "EPSG:32633"};
    for (const auto& [driver, name] : {std::pair{"AAIGrid", "a.asc"}, {"XYZ", "a.xyz"}}) {
        raster.driver = driver;
        import({"--dem", raster.write(scratch / name)});
        expectHeights(exportedHeights(), cornerGrid(), 0);
        EXPECT_EQ(exportedHeights().transform, inUtm);
    }
    for (const auto& [driver, name] : {std::pair{"BMP", "a.bmp"}, {"PNG", "a.png"}}) {
        const Json info = import(
            {"--dem",
             RasterFile{.values = cornerGrid(), .type = "Byte", .driver = driver}.write(scratch / name),
             "--range", "0:255"});
        expectHeights(exportedHeights(), cornerGrid(), 0);
        EXPECT_THAT(warningsOf(info), AllOf(HasSubstr("steps of 1 m"), HasSubstr("--cell")));
    }

    Grid<float> southFirst = cornerGrid();
    southFirst.flipRows();
    import({"--dem", RasterFile{southFirst, Transform{500'000, 10, 0, 4'999'970, 0, 10}, "EPSG:32633"}.write(
                         scratch / "south.tif")});
    expectHeights(exportedHeights(), cornerGrid(), 0);

    // Terragen: 5 x 3 points, 10 m apart, south row first; a height is 10 m x (10 + value x 6554 / 65536).
    std::string terragen(
        "TERRAGENTERRAIN SIZE\2\0\0\0XPTS\5\0\0\0YPTS\3\0\0\0SCAL\0\0\x20\x41\0\0\x20\x41\0\0\x20\x41"
        "ALTW\x9a\x19\x0a\0",
        64);
    for (const float height : southFirst.values())
        terragen += {char(height - 100), '\0'};
    EXPECT_EQ(import({"--dem", scratch.write("a.ter", terragen + "EOF ")})["terrain"]["width_m"], 40);
    expectHeights(exportedHeights(), cornerGrid(), 0.01);
}

TEST_F(ElevationImport, AGeoTiffSurvivesBitForBit) {
    Random random(20);
    RasterFile raster{randomHeights(300, 41, random), Transform{493'178.954, 0.3, 0, 5'181'132.219, 0, -0.3},
                      "EPSG:26911", -32767};
    raster.values(3, 3) = -0.0f;
    raster.values(7, 5) = -32767;
    EXPECT_EQ(import({"--dem", raster.write(scratch / "a.tif")})["crs"], "EPSG:26911");
    const GdalRaster before(scratch / "a.tif");
    const GdalRaster after = exportedHeights();
    EXPECT_TRUE(
        std::ranges::equal(std::as_bytes(before.bands[0].values()), std::as_bytes(after.bands[0].values())));
    EXPECT_EQ(std::tie(after.transform, after.crs, after.nodata),
              std::tie(before.transform, before.crs, before.nodata));
}

TEST_F(ElevationImport, DegreesAndWebMercatorBecomeTrueMetres) {
    // A plane in the file's own coordinates, which bilinear resampling must reproduce at each place on the
    // earth.
    const Point mercator = reprojected({10, 60}, "EPSG:4326", "EPSG:3857");
    for (const auto& [crs, t] : {std::pair{"EPSG:4326", Transform{10, 0.001, 0, 60, 0, -0.001}},
                                 {"EPSG:3857", Transform{mercator.x, 111.32, 0, mercator.y, 0, -222.6}}}) {
        const Json info = import(
            {"--dem", RasterFile{gridOf(101, 51, [](int x, int y) { return 2 * x + 3 * y; }), t, crs}.write(
                          scratch / "a.tif")});
        EXPECT_NEAR(info["terrain"]["width_m"], 5588, 30); // 0.1 degrees at 60 north.
        EXPECT_NEAR(info["terrain"]["depth_m"], 5568, 30);
        const GdalRaster out = exportedHeights();
        for (const glm::ivec2 sample : {glm::ivec2(5, 7), {90, 11}, {40, 88}}) {
            const Point place = reprojected({out.transform[0] + (sample.x + 0.5) * out.transform[1],
                                             out.transform[3] + (sample.y + 0.5) * out.transform[5]},
                                            out.crs, crs);
            EXPECT_NEAR(out.bands[0](sample.x, sample.y),
                        2 * ((place.x - t[0]) / t[1] - 0.5) + 3 * ((place.y - t[3]) / t[5] - 0.5), 0.01);
        }
    }
}

TEST_F(ElevationImport, ReadsSrtmAndDtedTiles) {
    for (const auto& [driver, name, side] :
         {std::tuple{"SRTMHGT", "N10E020.hgt", 1201}, {"DTED", "n10.dt0", 121}}) {
        const double step = 1.0 / (side - 1);
        const RasterFile tile{gridOf(side, side, [=](int, int y) { return 1200 * y * step; }),
                              Transform{20 - step / 2, step, 0, 11 + step / 2, 0, -step},
                              "EPSG:4326",
                              -32767,
                              "Int16",
                              driver};
        const Json info = import({"--dem", tile.write(scratch / name), "--cell", "1000"});
        EXPECT_NEAR(info["terrain"]["depth_m"], 110'600, 600);
        EXPECT_NEAR(exportedHeights().bands[0](55, 10), 1200 * 10 / 110.6, 6);
    }
}

TEST_F(ElevationImport, FeetGiveTheSameTerrainAndTheUsersUnitWins) {
    constexpr double foot = 1200.0 / 3937;
    const std::string file = RasterFile{cornerGrid().map([](float h) { return float(h / foot); }),
                                        Transform{6e6, 10 / foot, 0, 2.1e6, 0, -10 / foot}, "EPSG:2227"}
                                 .write(scratch / "ft.tif");
    const Json info = import({"--dem", file});
    EXPECT_NEAR(info["terrain"]["width_m"], 40, 1e-9);
    EXPECT_EQ(info["source"]["z_unit"], "ftUS");
    EXPECT_THAT(warningsOf(info), HasSubstr("--z-unit"));
    expectHeights(exportedHeights(), cornerGrid(), 1e-4);
    succeed({"export", scene, scratch / "again.tif"});
    EXPECT_NEAR(import({"--dem", scratch / "again.tif"})["terrain"]["min_m"], 100, 1e-4);
    EXPECT_NEAR(import({"--dem", file, "--z-unit", "m"})["terrain"]["min_m"], 100 / foot, 1e-3);
    EXPECT_NEAR(import({"--dem", RasterFile{cornerGrid(), inUtm, "EPSG:26910+6360"}.write(
                                     scratch / "v.tif")})["terrain"]["min_m"],
                100 * foot, 1e-4);
}

TEST_F(ElevationImport, SixteenBitsKeepEveryLevelAndHitTheEndsExactly) {
    const std::string ramp =
        RasterFile{.values = gridOf(1025, 2, [](int x, int) { return std::round(x * 65535.0 / 1024); }),
                   .type = "UInt16",
                   .driver = "PNG"}
            .write(scratch / "ramp.png");
    EXPECT_THAT(importRefusal({"--dem", ramp}), HasSubstr("--range"));
    const Json info = import({"--dem", ramp, "--range", "0:28", "--cell", "2"});
    EXPECT_EQ(info["terrain"]["min_m"], 0);
    EXPECT_EQ(info["terrain"]["max_m"], 28);
    succeed({"export", scene, scratch / "out.png"});
    EXPECT_EQ(GdalRaster(scratch / "out.png").bands[0], GdalRaster(ramp).bands[0]);
}

TEST_F(ElevationImport, RawNamesBothSizesAndTakesEitherByteOrder) {
    const Grid<float> levels = gridOf(33, 33, [](int x, int y) { return 1000 + 37 * x + 91 * y; });
    std::string bigEndian;
    for (const float level : levels.values())
        bigEndian += {char(int(level) >> 8), char(int(level) & 255)};
    EXPECT_THAT(importRefusal({"--dem", scratch.write("short.raw", bigEndian.substr(1)), "--range", "0:1"}),
                AllOf(HasSubstr("2178"), HasSubstr("2177")));
    EXPECT_THAT(warningsOf(import({"--dem", scratch.write("a.raw", bigEndian), "--range", "0:65535"})),
                HasSubstr("--byte-order big"));
    import({"--dem", scratch / "a.raw", "--range", "0:65535", "--byte-order", "big"});
    expectHeights(exportedHeights(), levels, 0);
}

TEST_F(ElevationImport, DecodesWebTilesAndAsksAboutPhotos) {
    for (const auto& [name, perMetre, lowest] :
         {std::tuple{"Terrain-RGB", 10, -10'000}, {"Terrarium", 256, -32'768}}) {
        const RasterFile tile{.values = cornerGrid().map([=](float h) { return (h - lowest) * perMetre; }),
                              .driver = "PNG"};
        EXPECT_THAT(warningsOf(import({"--dem", tile.writeRgb(scratch / "tile.png")})), HasSubstr(name));
        expectHeights(exportedHeights(), cornerGrid(), 1e-3);
    }
    const RasterFile photo{.values = gridOf(9, 9, [](int x, int y) { return (20 * x << 16) + 25 * y; }),
                           .driver = "PNG"};
    EXPECT_THAT(importRefusal({"--dem", photo.writeRgb(scratch / "photo.png")}), HasSubstr("--photo"));
}

TEST_F(ElevationImport, VoidsStayVoidsUnlessFilled) {
    for (const float marker : {0.0f, NAN, 3.4e38f, -9999.0f}) {
        RasterFile raster{cornerGrid(), inUtm, "EPSG:32633", marker == 0 ? std::optional(0.0) : std::nullopt};
        raster.values(2, 1) = marker;
        const Json info = import({"--dem", raster.write(scratch / "a.tif")});
        EXPECT_EQ(info["terrain"]["voids"], 1);
        EXPECT_EQ(info["terrain"]["min_m"], 100);
        EXPECT_EQ(info["terrain"]["max_m"], 124);
        EXPECT_EQ(info["warnings"].size(), std::abs(marker) > 1 ? 1U : 0U);
    }
    EXPECT_EQ(exportedHeights().bands[0](2, 1), exportedHeights().nodata);
    EXPECT_THAT(warningsOf(succeed({"export", scene, scratch / "h.png"})), HasSubstr("filled"));
    EXPECT_NEAR(GdalRaster(scratch / "h.png").bands[0](2, 1), 65535 / 2.0, 1);
    EXPECT_EQ(std::ranges::count(GdalRaster(scratch / "h_mask.png").bands[0].values(), 0), 1);
    EXPECT_EQ(import({"--dem", scratch / "a.tif", "--nodata", "124"})["terrain"]["voids"], 2);
    import({"--dem", scratch / "a.tif", "--fill-voids"});
    expectHeights(exportedHeights(), cornerGrid(), 1e-4);
}

TEST_F(ElevationImport, TextGridsAreReadAsPeopleSaveThemOrRefusedByLine) {
    const std::string header = "ncols 2\nnrows 2\nxllcenter 1000\nyllcenter 2000\ncellsize 5\n";
    for (const std::string& file :
         {scratch.write("a.asc", "\xef\xbb\xbf" + header + "1,5 2\r\n3\t4\r\n"),
          scratch.write("a.xyz",
                        "Survey 12\nZ;X;Y\n4;1005;2000\n\n1,5;1000;2005\n3;1000;2000\n2;1005;2005\n"),
          scratch.write("points.asc", "1000 2000 3\n1000 2005 1.5\n1005 2000 4\n1005 2005 2\n"),
          scratch.write("b.xyz", "1000 2000  3\n1000 2005 1.5\n1005\t2000 4\n1005 2005 2")}) {
        import({"--dem", file});
        EXPECT_THAT(exportedHeights().bands[0].values(), testing::ElementsAre(1.5, 2, 3, 4)) << file;
        EXPECT_EQ(exportedHeights().transform, (Transform{997.5, 5, 0, 2007.5, 0, -5}));
    }
    EXPECT_THAT(importRefusal({"--dem", scratch.write("b.asc", header + "1 2\n3 x4\n")}),
                HasSubstr("line 7: 'x4'"));
    EXPECT_THAT(importRefusal({"--dem", scratch.write("c.xyz", "0 0 1\n10 0 2\n0 10 oops\n")}),
                HasSubstr("line 3"));
    EXPECT_THAT(warningsOf(import({"--dem", scratch.write("d.xyz", "0 0 1\n10 3 2\n17 10 5\n41 11.5 5\n")})),
                HasSubstr("are gridded"));
    const std::string degrees =
        scratch.write("c.asc", "ncols 2\nnrows 2\nxllcorner -104\nyllcorner 39\ncellsize 0.001\n1 2 3 4");
    EXPECT_THAT(importRefusal({"--dem", degrees}), HasSubstr("--crs"));
    EXPECT_NEAR(import({"--dem", degrees, "--crs", "EPSG:4326"})["terrain"]["width_m"], 86.6, 0.1);
}

TEST_F(ElevationImport, XyzColumnsAreFoundAndNeverMistaken) {
    const std::string numbered = "1,1000,2000,3\n2,1005,2000,4\n3,1000,2005,1\n4,1005,2005,2\n";
    for (const std::string& text :
         {numbered, "id,x,y,h\n" + numbered, "id,x,y,z\n" + numbered + "Total,4010,8010,10\n"}) {
        import({"--dem", scratch.write("a.xyz", text)});
        EXPECT_THAT(exportedHeights().bands[0].values(), testing::ElementsAre(1, 2, 3, 4)) << text;
        EXPECT_EQ(exportedHeights().transform, (Transform{997.5, 5, 0, 2007.5, 0, -5}));
    }
    for (const char* heading : {"z (ft)", "elevation_feet", "Height [ftUS]"})
        EXPECT_NEAR(import({"--dem", scratch.write("a.xyz", fmt::format("id,x,y,{}\n{}", heading,
                                                                        numbered))})["terrain"]["max_m"],
                    4 * 0.3048, 1e-4)
            << heading;
    EXPECT_THAT(importRefusal({"--dem", scratch.write("a.xyz", "id,depth,x,y\n" + numbered)}),
                HasSubstr("which column has the heights"));
    EXPECT_THAT(
        importRefusal(
            {"--dem", scratch.write("a.xyz", "1000 2000 3x\n1005 2000 4\n1000 2005 1\n1005 2005 2\n")}),
        HasSubstr("line 1: column 3 '3x'"));
}

TEST_F(ElevationImport, AnAscHeaderKeyIsUnderstoodOrRefused) {
    const auto gridWith = [&](const std::string& line) {
        return scratch.write("a.asc", "ncols 2\nnrows 2\nxllcentre 1000\nyllcentre 2000\ncellsize 5\n" +
                                          line + "\n1 2\n-1 4\n");
    };
    EXPECT_EQ(import({"--dem", gridWith("NODATA -1\nbyteorder LSBFIRST")})["terrain"]["voids"], 1);
    EXPECT_EQ(exportedHeights().transform, (Transform{997.5, 5, 0, 2007.5, 0, -5}));
    EXPECT_THAT(importRefusal({"--dem", gridWith("nodata_valeu -1")}), HasSubstr("line 6: 'nodata_valeu'"));
}

TEST_F(ElevationImport, DamagedUnknownAndOversizedFilesChangeNothing) {
    Random random(21);
    import({"--dem",
            RasterFile{randomHeights(200, 200, random), inUtm, "EPSG:32633"}.write(scratch / "good.tif")});
    const std::string before = scratch.read("scene.xml");
    for (const std::string extension : {"tif", "png", "exr", "asc", "r16"}) {
        succeed({"export", scene, scratch / ("cut." + extension)});
        std::filesystem::resize_file(scratch / ("cut." + extension),
                                     scratch.read("cut." + extension).size() * 2 / 3);
        EXPECT_THAT(importRefusal({"--dem", scratch / ("cut." + extension)}),
                    testing::ContainsRegex("cut." + extension + ".*(cut short|but the file has)"));
    }
    EXPECT_THAT(importRefusal({"--dem", scratch.write("notes.tif", "Dear diary")}),
                HasSubstr("none of the formats"));
    EXPECT_THAT(
        importRefusal(
            {"--dem",
             scratch.write(
                 "a.vrt",
                 R"(<VRTDataset rasterXSize="5" rasterYSize="5"><VRTRasterBand band="1"/></VRTDataset>)")}),
        HasSubstr("lays local files side by side"));
    EXPECT_THAT(importRefusal({"--dem", scratch.write("N10E020.hgt", "short")}), HasSubstr("2884802"));
    EXPECT_THAT(
        importRefusal(
            {"--dem", scratch.write("huge.asc",
                                    "ncols 900000\nnrows 900000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1")}),
        HasSubstr("16,385"));
    EXPECT_EQ(scratch.read("scene.xml"), before);
}

TEST_F(ElevationImport, AHugeModelIsReadOnlyAroundTheField) {
    GDALAllRegister();
    const std::array<const char*, 3> sparse{"SPARSE_OK=YES", "TILED=YES", nullptr};
    Transform transform{480'000, 1, 0, 5'020'000, 0, -1};
    const std::string file = scratch / "huge.tif";
    GDALDatasetUniquePtr(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
                             file.c_str(), 60'000, 60'000, 1, GDT_Float32, const_cast<char**>(sparse.data())))
        ->SetGeoTransform(transform.data());
    EXPECT_THAT(importRefusal({"--dem", file, "--crs", "EPSG:32633"}),
                AllOf(HasSubstr("16,385"), HasSubstr("--field")));
    const std::string field = scratch.write(
        "f.geojson",
        geoJsonOf({"[[[500000,5000000],[500200,5000000],[500200,5000100],[500000,5000000]]]"}, "EPSG:32633"));
    const Json info = import({"--dem", file, "--crs", "EPSG:32633", "--field", field});
    EXPECT_EQ(info["terrain"]["columns"], 320);
    EXPECT_EQ(info["origin"], Json({500'100, 5'000'050}));
}

TEST_F(ElevationImport, ASceneMovesWithItsDataAndSaysSoWhenThatIsMissing) {
    import({"--dem", RasterFile{cornerGrid(), inUtm, "EPSG:32633"}.write(scratch / "a.tif")});
    std::filesystem::create_directory(scratch / "moved");
    std::filesystem::rename(scene, scratch / "moved/renamed.xml");
    EXPECT_THAT(refusal({"info", scratch / "moved/renamed.xml"}), HasSubstr("moved together"));
    std::filesystem::rename(scratch / "scene.data", scratch / "moved/scene.data");
    EXPECT_EQ(succeed({"info", scratch / "moved/renamed.xml"})["terrain"]["max_m"], 124);
}

TEST_F(ElevationImport, APhotoLandsWhereItSaysItLies) {
    import({"--dem", RasterFile{Grid<float>(21, 21), inUtm, "EPSG:32633"}.write(scratch / "a.tif")});
    // Red in the north and blue in the south, over the terrain's western half, in degrees.
    const Point corner = reprojected({499'900, 5'000'000}, "EPSG:32633", "EPSG:4326");
    const Point step = (reprojected({500'100, 4'999'790}, "EPSG:32633", "EPSG:4326") - corner) / 40.0;
    const RasterFile photo{gridOf(40, 40, [](int, int y) { return y < 20 ? 0xff0000 : 0x0000ff; }),
                           Transform{corner.x, step.x, 0, corner.y, 0, step.y}, "EPSG:4326"};
    succeed({"import", scene, "--photo", photo.writeRgb(scratch / "photo.tif")});
    succeed({"export", scene, scratch / "c.png", "--map", "colour"});
    const GdalRaster colours(scratch / "c.png");
    EXPECT_EQ(colours.bands[0](8, 8), 255);
    EXPECT_EQ(colours.bands[2](8, 12), 255);
    EXPECT_GT(colours.bands[1](12, 8), 100);
}

using RealElevation = SampleDataTest;

TEST_F(RealElevation, HeightsAreThoseOfTheSourceFiles) {
    for (const auto& [name, low, high] : {std::tuple{"N44W072.hgt", 115.0, 1908.0},
                                          {"jasper_srtm_epsg3402.tif", 951.8, 2580.7},
                                          {"usace_1m_wrong_nodata.tif", 1014.58, 1081.70},
                                          {"luxembourg_int16_nodata.tif", 141.0, 547.0}}) {
        const Json info = import({"--dem", sample("dem/") + name});
        const double inward = info["source"]["resampled"] ? (high - low) / 100 : 0;
        EXPECT_NEAR(info["terrain"]["min_m"], low + inward / 2, inward / 2 + 0.06) << name;
        EXPECT_NEAR(info["terrain"]["max_m"], high - inward / 2, inward / 2 + 0.06) << name;
    }
    EXPECT_NEAR(import({"--dem", sample("dem/west_bijou_gully.asc")})["terrain"]["min_m"], 1680.78, 0.005);
    const Json usace = import({"--dem", sample("dem/usace_1m_wrong_nodata.tif")});
    EXPECT_EQ(int(usace["terrain"]["columns"]) * int(usace["terrain"]["rows"]) -
                  int(usace["terrain"]["voids"]),
              219'050);
    EXPECT_THAT(warningsOf(usace), HasSubstr("nodata"));
}

TEST_F(RealElevation, DegreesAreNeverTakenAsMetres) {
    const Json tile = import({"--dem", sample("dem/N44W072.hgt")})["terrain"];
    EXPECT_NEAR(tile["width_m"], 80'000, 500);
    EXPECT_NEAR(tile["depth_m"], 111'000, 500);
    const std::string bare = sample("dem/west_bijou_escarpment_snippet.asc");
    EXPECT_THAT(importRefusal({"--dem", bare}), HasSubstr("--crs"));
    const Json snippet = import({"--dem", bare, "--crs", "EPSG:4326"})["terrain"];
    EXPECT_NEAR(snippet["width_m"], 3100, 70);
    EXPECT_NEAR(snippet["depth_m"], 2100, 70);
}

TEST_F(RealElevation, CooksGeoTiffSurvivesBitForBit) {
    import({"--dem", sample("cookfarm/dem_10m.tif"), "--field", sample("cookfarm/boundary.geojson")});
    const GdalRaster before(sample("cookfarm/dem_10m.tif"));
    const GdalRaster after = exportedHeights();
    EXPECT_TRUE(
        std::ranges::equal(std::as_bytes(before.bands[0].values()), std::as_bytes(after.bands[0].values())));
    EXPECT_EQ(after.transform, before.transform);
}

} // namespace tilth::test
