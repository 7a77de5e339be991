// GDAL writes the tags, and libtiff adds strips that were packed here. Their own predictor and deflate would
// take most of an export's time.
#include "base/Parallel.h"
#include "io/Gdal.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"

#include <isa-l/igzip_lib.h>
#include <tiffio.h>

#include <bit>
#include <cfloat>
#include <cstring>

namespace tilth {
namespace {

constexpr int rowsInStrip = 16;

struct TiffLayout {
    int columns;
    int rows;
    bool isPicture; ///< Three bytes a sample; otherwise one float.
    /// Gives one row as TIFF's predictor leaves it. Any thread may call it.
    std::function<void(int row, std::uint8_t* bytes)> predict;

    size_t rowBytes() const { return size_t(columns) * (isPicture ? 3 : sizeof(float)); }
};

/// Predictor 3: the highest bytes of all samples come first, and each byte is less the one before it.
void predictFloats(std::span<const float> values, std::uint8_t* __restrict bytes) {
    const size_t count = values.size();
    const auto byteOf = [&](size_t at, size_t plane) {
        return std::uint8_t(std::bit_cast<std::uint32_t>(values[at]) >> (24 - 8 * plane));
    };
    for (size_t plane = 0; plane < 4; ++plane)
        bytes[plane * count] = byteOf(0, plane) - (plane > 0 ? byteOf(count - 1, plane - 1) : 0);
    for (size_t plane = 0; plane < 4; ++plane)
        for (size_t at = 1; at < count; ++at)
            bytes[plane * count + at] = byteOf(at, plane) - byteOf(at - 1, plane);
}

/// Predictor 2.
void predictColours(std::span<const Colour> colours, std::uint8_t* __restrict bytes) {
    for (Colour before{0, 0, 0}; const Colour colour : colours) {
        *bytes++ = colour.red - before.red;
        *bytes++ = colour.green - before.green;
        *bytes++ = colour.blue - before.blue;
        before = colour;
    }
}

/// Empty if it fails.
std::vector<std::uint8_t> packStrip(const TiffLayout& layout, int strip) {
    const int rows = std::min(rowsInStrip, layout.rows - strip * rowsInStrip);
    std::vector<std::uint8_t> plain(layout.rowBytes() * rows);
    for (int row = 0; row < rows; ++row)
        layout.predict(strip * rowsInStrip + row, &plain[layout.rowBytes() * row]);

    std::vector<std::uint8_t> workspace(ISAL_DEF_LVL3_DEFAULT);
    std::vector<std::uint8_t> packed(plain.size() + plain.size() / 8 + 1024);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 3; // At levels 1 and 2 the bytes now and then depend on where the stream lies in memory.
    stream->level_buf = workspace.data();
    stream->level_buf_size = std::uint32_t(workspace.size());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = plain.data();
    stream->avail_in = std::uint32_t(plain.size());
    stream->next_out = packed.data();
    stream->avail_out = std::uint32_t(packed.size());
    packed.resize(isal_deflate_stateless(stream.get()) == COMP_OK ? stream->total_out : 0);
    return packed;
}

/// The whole file but for its strips.
Result<> writeTiffTags(const Path& file, const TiffLayout& layout, const RasterPlace& place) {
    const GdalScope gdal;
    // Otherwise GDAL leaves an .aux.xml beside the file.
    const CPLConfigOptionSetter noSidecar("GDAL_PAM_ENABLED", "NO", false);
    CPLStringList options;
    options.SetNameValue("SPARSE_OK", "YES");
    options.SetNameValue("BIGTIFF", "IF_SAFER");
    options.SetNameValue("COMPRESS", "DEFLATE");
    options.SetNameValue("BLOCKYSIZE", std::to_string(rowsInStrip).c_str());
    options.SetNameValue("PREDICTOR", layout.isPicture ? "2" : "3");
    options.SetNameValue("PHOTOMETRIC", layout.isPicture ? "RGB" : "MINISBLACK");
    const MemoryFile tags({}, ".tif");
    GDALDatasetUniquePtr dataset(
        gdalDriver("GTiff").Create(tags.name().c_str(), layout.columns, layout.rows, layout.isPicture ? 3 : 1,
                                   layout.isPicture ? GDT_Byte : GDT_Float32, options.List()));
    if (!dataset)
        return gdal.failure();
    const auto& [corner, perColumn, perRow] = place.placement;
    std::array transform{corner.x, perColumn.x, perRow.x, corner.y, perColumn.y, perRow.y};
    dataset->SetGeoTransform(transform.data());
    dataset->SetProjection(place.crs.c_str());
    if (!layout.isPicture)
        dataset->GetRasterBand(1)->SetUnitType(place.unit.c_str());
    if (!layout.isPicture && place.nodata)
        dataset->GetRasterBand(1)->SetNoDataValue(*place.nodata);
    dataset.reset();
    return gdal.failed() ? gdal.failure() : writeBytes(file, tags.bytes());
}

Result<> writeTiff(const Path& file, const TiffLayout& layout, const RasterPlace& place, const Job& job) {
    TILTH_CHECK(writeTiffTags(file, layout, place));
    bool failed = false;
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    const TIFFErrorHandlerExtR note = [](TIFF*, void* flag, const char*, const char*, va_list) {
        if (flag)
            *static_cast<bool*>(flag) = true;
        return 1;
    };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note, &failed);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note, nullptr);
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpenExt(file.c_str(), "r+", options.get()),
                                                           TIFFClose);

    constexpr int stripsAtOnce = 32;
    const int strips = (layout.rows + rowsInStrip - 1) / rowsInStrip;
    for (int first = 0; first < strips && tiff && !failed; first += stripsAtOnce) {
        TILTH_CHECK(job.proceed());
        job.report(double(first) / strips);
        std::vector<std::vector<std::uint8_t>> packed(std::min(stripsAtOnce, strips - first));
        parallelFor(int(packed.size()), [&](int index) { packed[index] = packStrip(layout, first + index); });
        for (int strip = first; std::vector<std::uint8_t> & bytes : packed)
            if (TIFFWriteRawStrip(tiff.get(), strip++, bytes.data(), std::ssize(bytes)) <= 0)
                failed = true;
    }
    return tiff && TIFFFlush(tiff.get()) == 1 && !failed ? Result<>()
                                                         : fail("it was cut short, as on a full disk");
}

} // namespace

Result<> writeGeoTiff(const Path& file, Grid<float> values, const RasterPlace& place, const Job& job) {
    RasterPlace inFloats = place;
    if (place.nodata) {
        const auto nodata =
            float(std::isnan(*place.nodata) ? NAN : std::clamp<double>(*place.nodata, -FLT_MAX, FLT_MAX));
        std::ranges::replace_if(values.values(), [](float value) { return std::isnan(value); }, nodata);
        inFloats.nodata = nodata;
    }
    const auto predict = [&](int row, std::uint8_t* bytes) { predictFloats(values.row(row), bytes); };
    return writeTiff(file, {values.columns(), values.rows(), false, predict}, inFloats, job);
}

Result<> writeGeoTiff(const Path& file, const Image& image, const RasterPlace& place, const Job& job) {
    const auto predict = [&](int row, std::uint8_t* bytes) { predictColours(image.row(row), bytes); };
    return writeTiff(file, {image.columns(), image.rows(), true, predict}, place, job);
}

} // namespace tilth
