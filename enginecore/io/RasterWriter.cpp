#include "io/RasterWriter.h"

#include "io/Gdal.h"
#include "io/OutputSet.h"

#include <bit>
#include <cfloat>
#include <cstring>
#include <fstream>

namespace tilth {
namespace {

/// Lends interleaved samples to GDAL without a copy.
template <class T>
GDALDatasetUniquePtr lendToGdal(const Grid<T>& grid, GDALDataType type, int bands) {
    GDALDatasetUniquePtr dataset(gdalDriver("MEM").Create("", grid.columns(), grid.rows(), 0, type, nullptr));
    for (int band = 0; band < bands; ++band) {
        const void* first =
            reinterpret_cast<const char*>(grid.values().data()) + band * GDALGetDataTypeSizeBytes(type);
        CPLStringList options;
        options.SetNameValue("DATAPOINTER", fmt::format("{}", first).c_str());
        options.SetNameValue("PIXELOFFSET", std::to_string(sizeof(T)).c_str());
        options.SetNameValue("LINEOFFSET", std::to_string(sizeof(T) * grid.columns()).c_str());
        dataset->AddBand(type, options.List());
    }
    return dataset;
}

Result<> copyWithGdal(const GdalScope& gdal, GDALDataset& source, const char* driver, const Path& file,
                      CSLConstList options, Job job) {
    // Otherwise GDAL leaves an .aux.xml beside the temporary file.
    const CPLConfigOptionSetter noSidecar("GDAL_PAM_ENABLED", "NO", false);
    const bool made = GDALDatasetUniquePtr(gdalDriver(driver).CreateCopy(
                          gdalName(file).c_str(), &source, FALSE, const_cast<char**>(options),
                          reportGdalProgress, &job)) != nullptr;
    TILTH_CHECK(job.proceed());
    return made && !gdal.failed() ? Result<>() : gdal.failure();
}

/// The PNG driver does not look at whether its last bytes reached the file when it closed it.
Result<> checkPngEnd(const Path& file) {
    constexpr std::string_view ending = "IEND\xae\x42\x60\x82";
    std::string found(ending.size(), '\0');
    if (VSILFILE* written = VSIFOpenL(gdalName(file).c_str(), "rb")) {
        if (VSIFSeekL(written, 0, SEEK_END) == 0 && VSIFTellL(written) >= found.size() &&
            VSIFSeekL(written, VSIFTellL(written) - found.size(), SEEK_SET) == 0)
            found.resize(VSIFReadL(found.data(), 1, found.size(), written));
        VSIFCloseL(written);
    }
    return found == ending ? Result<>() : fail("its end did not reach the disk, which may be full");
}

template <class T>
Result<> writePngBands(const Path& file, const Grid<T>& grid, GDALDataType type, int bands, const Job& job) {
    const GdalScope gdal;
    CPLStringList options;
    options.SetNameValue("ZLEVEL", "2"); // Heights barely compress; higher levels cost several times as long.
    TILTH_CHECK(copyWithGdal(gdal, *lendToGdal(grid, type, bands), "PNG", file, options.List(), job));
    return checkPngEnd(file);
}

Result<> writeTiffBands(const Path& file, GDALDataset& dataset, const GdalScope& gdal,
                        const RasterPlace& place, const Job& job) {
    const auto& [corner, perColumn, perRow] = place.placement;
    std::array transform{corner.x, perColumn.x, perRow.x, corner.y, perColumn.y, perRow.y};
    dataset.SetGeoTransform(transform.data());
    dataset.SetProjection(place.crs.c_str());
    CPLStringList options;
    options.SetNameValue("COMPRESS", "DEFLATE");
    options.SetNameValue("ZLEVEL", "1");
    options.SetNameValue("PREDICTOR", dataset.GetRasterCount() == 1 ? "3" : "2");
    options.SetNameValue("PHOTOMETRIC", dataset.GetRasterCount() == 1 ? "MINISBLACK" : "RGB");
    return copyWithGdal(gdal, dataset, "GTiff", file, options.List(), job);
}

template <class T>
Result<> writeSamples(const Path& file, const Grid<T>& grid) {
    static_assert(std::endian::native == std::endian::little);
    return writeBytes(file,
                      {reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes()});
}

} // namespace

Result<> writePng(const Path& file, const Grid<std::uint16_t>& grey, const Job& job) {
    return writePngBands(file, grey, GDT_UInt16, 1, job);
}

Result<> writePng(const Path& file, const Grid<std::uint8_t>& grey, const Job& job) {
    return writePngBands(file, grey, GDT_Byte, 1, job);
}

Result<> writePng(const Path& file, const Image& image, const Job& job) {
    const bool opaque =
        std::ranges::all_of(image.values(), [](Colour colour) { return colour.alpha == 255; });
    return writePngBands(file, image, GDT_Byte, opaque ? 3 : 4, job);
}

Result<std::string> encodePng(const Image& image, const Job& job) {
    const MemoryFile file;
    TILTH_CHECK(writePng(file.name(), image, job));
    return file.bytes();
}

Result<> writeGeoTiff(const Path& file, Grid<float> values, const RasterPlace& place, const Job& job) {
    const GdalScope gdal;
    const GDALDatasetUniquePtr dataset = lendToGdal(values, GDT_Float32, 1);
    dataset->GetRasterBand(1)->SetUnitType(place.unit.c_str());
    if (place.nodata) {
        const auto nodata =
            float(std::isnan(*place.nodata) ? NAN : std::clamp<double>(*place.nodata, -FLT_MAX, FLT_MAX));
        std::ranges::replace_if(values.values(), [](float value) { return std::isnan(value); }, nodata);
        dataset->GetRasterBand(1)->SetNoDataValue(nodata);
    }
    return writeTiffBands(file, *dataset, gdal, place, job);
}

Result<> writeGeoTiff(const Path& file, const Image& image, const RasterPlace& place, const Job& job) {
    const GdalScope gdal;
    return writeTiffBands(file, *lendToGdal(image, GDT_Byte, 3), gdal, place, job);
}

Result<> writeAsc(const Path& file, const Grid<float>& values, const RasterPlace& place, const Job& job) {
    const Point southWest = place.placement.toCrs({0, values.rows()});
    const double nodata = place.nodata.value_or(-9999);
    std::ofstream out(file, std::ios::binary);
    out << fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value {}\n",
                       values.columns(), values.rows(), southWest.x, southWest.y, place.placement.perColumn.x,
                       nodata);
    for (int row = 0; row < values.rows() && out && !job.stopped(); ++row) {
        std::string line;
        for (const float value : values.row(row))
            fmt::format_to(std::back_inserter(line), "{} ", std::isnan(value) ? float(nodata) : value);
        line.back() = '\n';
        out << line;
        job.report(double(row) / values.rows());
    }
    out.close();
    return out ? job.proceed() : fail("{}", std::strerror(errno));
}

std::string prjText(const std::string& crs) {
    const GdalScope gdal;
    const std::string wkt = wktIn("WKT1_ESRI", OGRSpatialReference(crs.c_str()));
    return wkt.empty() ? crs : wkt;
}

Result<> writeRaw(const Path& file, const Grid<std::uint16_t>& grey) {
    return writeSamples(file, grey);
}

Result<> writeRaw(const Path& file, const Grid<float>& values) {
    return writeSamples(file, values);
}

} // namespace tilth
