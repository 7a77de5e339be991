#include "io/RasterWriter.h"

#include "io/Gdal.h"
#include "io/OutputSet.h"

#include "base/Parallel.h"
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

Result<> copyToTiff(const GdalScope& gdal, GDALDataset& source, const Path& file, CSLConstList options,
                    Job job) {
    // Otherwise GDAL leaves an .aux.xml beside the temporary file.
    const CPLConfigOptionSetter noSidecar("GDAL_PAM_ENABLED", "NO", false);
    const bool made = GDALDatasetUniquePtr(gdalDriver("GTiff").CreateCopy(
                          gdalName(file).c_str(), &source, FALSE, const_cast<char**>(options),
                          reportGdalProgress, &job)) != nullptr;
    TILTH_CHECK(job.proceed());
    return made && !gdal.failed() ? Result<>() : gdal.failure();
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
    // Strips are compressed side by side and written in order, so the bytes stay the same.
    options.SetNameValue("NUM_THREADS", std::to_string(threadCount()).c_str());
    options.SetNameValue("BLOCKYSIZE", "16");
    options.SetNameValue("PREDICTOR", dataset.GetRasterCount() == 1 ? "3" : "2");
    options.SetNameValue("PHOTOMETRIC", dataset.GetRasterCount() == 1 ? "MINISBLACK" : "RGB");
    return copyToTiff(gdal, dataset, file, options.List(), job);
}

template <class T>
Result<> writeSamples(const Path& file, const Grid<T>& grid) {
    static_assert(std::endian::native == std::endian::little);
    return writeBytes(file,
                      {reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes()});
}

} // namespace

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
