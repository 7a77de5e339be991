#include "enginecore/GeoFixtures.h"

#include <ogrsf_frmts.h>

#include <regex>

namespace tilth::test {

class SensorFiles : public ImportTest {
protected:
    void SetUp() override {
        import({"--dem", RasterFile{Grid<float>(21, 21, 250),
                                    std::array<double, 6>{499'895, 10, 0, 5'000'105, 0, -10}, "EPSG:32633"}
                             .write(scratch / "dem.tif")});
    }
    /// The sensor table after keeping just the file's two sensors.
    std::string kept(const std::string& file, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"plan", scene, "--count", "2", "--replace-locked", "--keep", file});
        succeed(flags);
        succeed({"export", scene, scratch / "kept.csv"});
        return scratch.read("kept.csv");
    }
    std::string refusalOf(const std::string& text) {
        return refusal({"coverage", scene, "--radius", "9", "--sensors", scratch.write("bad.csv", text)});
    }

    const std::string clean = "id,Easting,Northing\nA1,500010.5,5000020\nÜ2,499950,4999940.25\n";
};

TEST_F(SensorFiles, TablesAreReadAsPeopleSaveThem) {
    const std::string expected = kept(scratch.write("a.csv", clean));
    EXPECT_THAT(expected, HasSubstr("\nA1,10.500000,20.000000,250.000,"));
    for (const char* text :
         {"\xef\xbb\xbfid;Easting;Northing\r\nA1;500010,5;5000020\r\nÜ2;499950;4999940,25\r\n;;\r\n",
          "Probes, spring 2024\n\nName\tY (m)\tX "
          "(m)\tnote\nA1\t5000020\t500010.5\t\nÜ2\t4999940.25\t499950\twet\n",
          "sep=,\n\"SOURCEID\",\"EASTING\",\"NORTHING\"\n\"A1\",\"500,010.5\",\"5,000,020\"\n# moved in "
          "May\n\xdc"
          "2, 499950 , 4999940.25"})
        // A note comes along, in a column of its own.
        EXPECT_EQ(std::regex_replace(kept(scratch.write("b.csv", text)),
                                     std::regex(",(note|wet)\n|,\n(?=.*wet)"), "\n"),
                  expected)
            << text;
    EXPECT_THAT(refusalOf("id,x,y\nA,500010,5000020\nB,#REF!,5000020\n"), HasSubstr("line 3: x '#REF!'"));
    EXPECT_THAT(refusalOf("x,y\n500010,5000020\n#N/A,5000020\n"), HasSubstr("line 3"));
    EXPECT_THAT(refusalOf("id,x,y\nA,500010,\n"), HasSubstr("line 2: y is missing"));
    EXPECT_THAT(refusalOf("id,a,b\nA,500010,5000020\n"), HasSubstr("--column lon=HEADING"));
}

TEST_F(SensorFiles, SensorsThatMissTheTerrainGetTheLikelyCause) {
    const Point lonLat = reprojected({500'010.5, 5'000'020}, "EPSG:32633", "EPSG:4326");
    EXPECT_THAT(refusalOf(fmt::format("lon,lat\n{},{}\n", lonLat.y, lonLat.x)), HasSubstr("axes swapped"));
    const std::string inDegrees = fmt::format("x,y\n{0},{1}\n{0},{1}\n", lonLat.x, lonLat.y);
    EXPECT_THAT(refusalOf(inDegrees), AllOf(HasSubstr("another coordinate system"), HasSubstr("--crs")));
    EXPECT_THAT(kept(scratch.write("a.csv", inDegrees), {"--crs", "EPSG:4326"}),
                HasSubstr("K002,10.500000,20.000000"));
    EXPECT_THAT(kept(scratch.write("a.csv", fmt::format("east_m,north_m,lon,lat\n0,0,{0},{1}\n1,1,{0},{1}\n",
                                                        lonLat.x, lonLat.y))),
                HasSubstr("K001,10.500000,"));
}

TEST_F(SensorFiles, EveryFormatHasTheRightPlaceAndKeepsNamesAsText) {
    kept(scratch.write("a.csv",
                       "id,Easting,Northing\n=1+1,500010.5,5000020\n\"<b>&\"\",\",499950,4999940.25\n"));
    const Point expected = reprojected({500'010.5, 5'000'020}, "EPSG:32633", "EPSG:4326");
    for (const std::string extension : {"geojson", "gpkg", "kml", "gpx", "csv"}) {
        SCOPED_TRACE(extension);
        const std::string file = scratch / ("out." + extension);
        succeed({"export", scene, file});
        if (extension != "csv") {
            const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR));
            const OGRFeatureUniquePtr first(dataset->GetLayer(0)->GetNextFeature());
            EXPECT_NEAR(first->GetGeometryRef()->toPoint()->getX(), expected.x, 1e-8);
            EXPECT_NEAR(first->GetGeometryRef()->toPoint()->getY(), expected.y, 1e-8);
            EXPECT_STREQ(first->GetFieldAsString(extension == "gpkg" ? "id" : "name"), "=1+1");
        }
        EXPECT_THAT(kept(file), AllOf(testing::ContainsRegex("\n'=1\\+1,10\\.(499|500)"),
                                      HasSubstr("\n\"<b>&\"\",\",-")));
    }
    succeed({"new", scene, "--force"});
    EXPECT_THAT(refusal({"export", scene, scratch / "none.gpx"}), HasSubstr("no coordinate system"));
}

TEST_F(SensorFiles, KeptSensorsAndZonesAreNotAddedTwice) {
    const std::string zone = scratch.write(
        "pond.geojson",
        geoJsonOf({"[[[499980,4999980],[500020,4999980],[500020,5000020],[499980,4999980]]]"}, "EPSG:32633"));
    const std::vector<std::string> plan{
        "plan", scene, "--count", "5", "--keep", scratch.write("a.csv", clean), "--exclude", zone};
    succeed(plan);
    const std::string first = scratch.read("scene.xml");
    EXPECT_EQ(succeed(plan)["kept"], 2);
    EXPECT_EQ(scratch.read("scene.xml"), first);
    EXPECT_THAT(first, HasSubstr("<exclusion name=\"Plot 0\""));
    EXPECT_THAT(refusal({"plan", scene, "--count", "1"}), HasSubstr("includes the kept sensors"));
}

} // namespace tilth::test
