#include "enginecore/GeoFixtures.h"

#include <gdal_priv.h>
#include <gdal_utils.h>
#include <ogr_spatialref.h>

namespace tilth::test {
namespace {

OGRSpatialReference systemNamed(const std::string& text) {
    OGRSpatialReference system;
    system.SetFromUserInput(text.c_str());
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

std::string writeBands(RasterFile raster, std::vector<Grid<float>> bands, const std::string& file) {
    GDALAllRegister();
    const int columns = raster.values.columns();
    const int rows = raster.values.rows();
    const GDALDatasetUniquePtr memory(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", columns, rows, int(bands.size()), GDALGetDataTypeByName(raster.type.c_str()), nullptr));
    if (raster.transform)
        memory->SetGeoTransform(raster.transform->data());
    if (const OGRSpatialReference system = systemNamed(raster.crs); !raster.crs.empty())
        memory->SetSpatialRef(&system);
    for (GDALRasterBand* band : memory->GetBands()) {
        if (raster.nodata)
            band->SetNoDataValue(*raster.nodata);
        EXPECT_EQ(band->RasterIO(GF_Write, 0, 0, columns, rows, bands[band->GetBand() - 1].values().data(),
                                 columns, rows, GDT_Float32, 0, 0, nullptr),
                  CE_None);
    }
    EXPECT_TRUE(
        GDALDatasetUniquePtr(GetGDALDriverManager()
                                 ->GetDriverByName(raster.driver.c_str())
                                 ->CreateCopy(file.c_str(), memory.get(), FALSE, nullptr, nullptr, nullptr)));
    return file;
}

} // namespace

std::string RasterFile::write(const std::string& file) const {
    return writeBands(*this, {values}, file);
}

std::string RasterFile::writeRgb(const std::string& file) const {
    RasterFile bytes = *this;
    bytes.type = "Byte";
    const auto channel = [&](int shift) {
        return values.map([=](float value) { return float(int(value) >> shift & 255); });
    };
    return writeBands(bytes, {channel(16), channel(8), channel(0)}, file);
}

Point reprojected(Point point, const std::string& from, const std::string& to) {
    const OGRSpatialReference source = systemNamed(from);
    const OGRSpatialReference target = systemNamed(to);
    EXPECT_TRUE(
        std::unique_ptr<OGRCoordinateTransformation>(OGRCreateCoordinateTransformation(&source, &target))
            ->Transform(1, &point.x, &point.y));
    return point;
}

void translateVector(const std::string& from, const std::string& to, std::vector<const char*> arguments) {
    GDALAllRegister();
    arguments.push_back(nullptr);
    GDALDatasetH source = GDALOpenEx(from.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr);
    GDALVectorTranslateOptions* options =
        GDALVectorTranslateOptionsNew(const_cast<char**>(arguments.data()), nullptr);
    GDALClose(GDALVectorTranslate(to.c_str(), nullptr, 1, &source, options, nullptr));
    GDALVectorTranslateOptionsFree(options);
    GDALClose(source);
}

void writeZip(const std::string& file, const std::vector<std::pair<std::string, std::string>>& members) {
    void* archive = CPLCreateZip(file.c_str(), nullptr);
    for (const auto& [name, bytes] : members) {
        CPLCreateFileInZip(archive, name.c_str(), nullptr);
        CPLWriteFileInZip(archive, bytes.data(), int(bytes.size()));
        CPLCloseFileInZip(archive);
    }
    CPLCloseZip(archive);
}

std::string geoJsonOf(const std::vector<std::string>& polygons, const std::string& crs) {
    Json collection{{"type", "FeatureCollection"}};
    if (!crs.empty())
        collection["crs"] = {{"type", "name"}, {"properties", {{"name", crs}}}};
    for (const std::string& rings : polygons)
        collection["features"].push_back(
            {{"type", "Feature"},
             {"properties", {{"name", fmt::format("Plot {}", collection["features"].size())}}},
             {"geometry", {{"type", "Polygon"}, {"coordinates", Json::parse(rings)}}}});
    return collection.dump();
}

Json ImportTest::import(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"new", scene, "--force"});
    const Json made = succeed(flags);
    Json info = succeed({"info", scene});
    info.update(made);
    return info;
}

std::string ImportTest::importRefusal(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"new", scene, "--force"});
    return refusal(flags);
}

GdalRaster ImportTest::exportedHeights() {
    succeed({"export", scene, scratch / "exported.tif"});
    return GdalRaster(scratch / "exported.tif");
}

void SampleDataTest::SetUp() {
    if (!std::getenv("TILTH_SAMPLE_DATA"))
        GTEST_SKIP() << "TILTH_SAMPLE_DATA is not set";
}

std::string SampleDataTest::sample(const std::string& name) {
    return Path(std::getenv("TILTH_SAMPLE_DATA")) / name;
}

} // namespace tilth::test
