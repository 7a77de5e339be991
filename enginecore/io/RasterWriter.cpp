#include "io/RasterWriter.h"

#include "io/Gdal.h"
#include "io/OutputSet.h"

#include <bit>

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
    const bool made =
        GDALDatasetUniquePtr(gdalDriver(driver).CreateCopy(
            file.c_str(), &source, FALSE, const_cast<char**>(options), reportGdalProgress, &job)) != nullptr;
    TILTH_CHECK(job.proceed());
    return made && !gdal.failed() ? Result<>() : gdal.failure();
}

template <class T>
Result<> writePngBands(const Path& file, const Grid<T>& grid, GDALDataType type, int bands, const Job& job) {
    const GdalScope gdal;
    CPLStringList options;
    options.SetNameValue("ZLEVEL", "2"); // Heights barely compress; higher levels cost several times as long.
    return copyWithGdal(gdal, *lendToGdal(grid, type, bands), "PNG", file, options.List(), job);
}

} // namespace

Result<> writePng(const Path& file, const Grid<std::uint16_t>& grey, const Job& job) {
    return writePngBands(file, grey, GDT_UInt16, 1, job);
}

Result<> writePng(const Path& file, const Grid<std::uint8_t>& grey, const Job& job) {
    return writePngBands(file, grey, GDT_Byte, 1, job);
}

Result<> writePng(const Path& file, const Image& image, const Job& job) {
    return writePngBands(file, image, GDT_Byte, 3, job);
}

Result<> writeRaw(const Path& file, const Grid<std::uint16_t>& grey) {
    static_assert(std::endian::native == std::endian::little);
    return writeBytes(file,
                      {reinterpret_cast<const char*>(grey.values().data()), grey.values().size_bytes()});
}

} // namespace tilth
