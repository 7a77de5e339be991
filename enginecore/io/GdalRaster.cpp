#include "io/Gdal.h"
#include "io/ImageReader.h"
#include "io/RasterReader.h"
#include <cstring>

namespace tilth {
namespace {

using SharedDataset = std::shared_ptr<GDALDataset>;

/// Only formats that hold their own data: none that can name another file or an address, as VRT can.
SharedDataset openPlainRaster(const std::string& name) {
    constexpr std::array drivers{"GTiff",
                                 "SRTMHGT",
                                 "DTED",
                                 "Terragen",
                                 "USGSDEM",
                                 "EHdr",
                                 "PNG",
                                 "BMP",
                                 "JPEG",
                                 "WEBP",
                                 static_cast<const char*>(nullptr)};
    return {GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data()),
            [](GDALDataset* dataset) {
                const GdalScope gdal; // A source outlives the scope that opened it.
                GDALClose(dataset);
            }};
}

/// GDAL knows only the 40 bytes that the headers of BMP versions 4 and 5 begin with. What they add is about
/// colour spaces, so it is cut out. Null for any other file.
SharedDataset openLateBmp(const Path& file) {
    constexpr std::uint32_t known = 40;
    constexpr size_t headerAt = 14;
    Result<std::string> bytes = readFile(file, headerAt + known);
    const auto numberAt = [&](size_t at) {
        std::uint32_t number = 0;
        std::memcpy(&number, &(*bytes)[at], sizeof number);
        return number;
    };
    if (!bytes || bytes->size() < headerAt + known || !bytes->starts_with("BM"))
        return nullptr;
    const std::uint32_t length = numberAt(headerAt);
    if (length != 108 && length != 124)
        return nullptr;
    const bool hasBitMasks = numberAt(30) == 3; // They stay, since GDAL looks for them right there.
    const std::uint32_t pixelsAt = numberAt(10) - (hasBitMasks ? 0 : length - known);
    if (bytes = readFile(file); !bytes || bytes->size() < headerAt + length)
        return nullptr;
    bytes->erase(headerAt + known, hasBitMasks ? 0 : length - known);
    std::memcpy(&(*bytes)[10], &pixelsAt, sizeof pixelsAt);
    std::memcpy(&(*bytes)[headerAt], &known, sizeof known);
    const auto held =
        std::make_shared<std::pair<MemoryFile, SharedDataset>>(std::string_view(*bytes), nullptr);
    held->second = openPlainRaster(held->first.name());
    return {held, held->second.get()};
}

Result<SharedDataset> openRasterFile(const Path& file, const GdalScope& gdal, std::string_view formats) {
    TILTH_TRY(const std::uint64_t bytes, readableSize(file));
    if (SharedDataset dataset = openLateBmp(file))
        return dataset;
    if (SharedDataset dataset = openPlainRaster(gdalName(file)); dataset && dataset->GetRasterCount() > 0)
        return dataset;
    if (extensionOf(file) == ".hgt")
        return fail(
            "{}: an SRTM tile is named like N44W072.hgt and has 2884802 or 25934402 bytes; this one has {}",
            file.string(), bytes);
    if (gdal.failure().message.find("not recognized") == std::string::npos)
        return fail("{}: the file is damaged or cut short: {}", file.string(), gdal.failure().message);
    return fail("{}: this is none of the formats that Tilth reads: {}", file.string(), formats);
}

bool isColour(GDALDataset& dataset) {
    GDALRasterBand& first = *dataset.GetRasterBand(1);
    return first.GetColorTable() || (dataset.GetRasterCount() >= 3 && first.GetRasterDataType() == GDT_Byte);
}

RasterHeader headerOf(GDALDataset& dataset) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const std::string_view driver = dataset.GetDriverName();
    RasterHeader header{driver == "GTiff" ? "TIFF" : std::string(driver), dataset.GetRasterXSize(),
                        dataset.GetRasterYSize()};
    if (std::array<double, 6> t{};
        dataset.GetGeoTransform(t.data()) == CE_None && t[1] * t[5] != t[2] * t[4] && driver != "BMP")
        header.placement = {{t[0], t[3]}, {t[1], t[4]}, {t[2], t[5]}};
    if (driver == "Terragen" &&
        header.placement) // GDAL gives its rows north first, and a placement that says otherwise.
        header.placement->perRow.y = -std::abs(header.placement->perRow.y);
    header.crs = wktOf(dataset.GetSpatialRef());
    header.heightUnit = band.GetUnitType();
    header.scale = band.GetScale();
    header.offset = band.GetOffset();
    int declared = 0;
    if (const double nodata = band.GetNoDataValue(&declared); declared)
        header.nodata = nodata;

    const bool picture = driver == "PNG" || driver == "BMP" || driver == "JPEG" || driver == "WEBP" ||
                         (!header.placement && header.scale == 1);
    if (isColour(dataset))
        header.coding = Coding::Rgb;
    else if (picture && band.GetRasterDataType() == GDT_Byte)
        header.coding = Coding::Levels8;
    else if (picture && band.GetRasterDataType() == GDT_UInt16)
        header.coding = Coding::Levels16;
    return header;
}

template <class T>
Result<> readBand(GDALRasterBand& band, const Window& window, Grid<T>& into, Job job) {
    constexpr GDALDataType type = std::is_same_v<T, float> ? GDT_Float32 : GDT_UInt16;
    const GdalScope gdal;
    GDALRasterIOExtraArg extra;
    INIT_RASTERIO_EXTRA_ARG(extra);
    extra.pfnProgress = reportGdalProgress;
    extra.pProgressData = &job;
    extra.eResampleAlg =
        type == GDT_Float32 || band.GetColorTable() ? GRIORA_NearestNeighbour : GRIORA_Average;
    const CPLConfigOptionSetter strict("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE", false);
    const CPLErr status =
        band.RasterIO(GF_Read, window.column, window.row, window.columns, window.rows, into.values().data(),
                      into.columns(), into.rows(), type, 0, 0, &extra);
    // Some drivers report a damaged block, and still give CE_None.
    if (status == CE_None && !gdal.failed())
        return {};
    TILTH_CHECK(job.proceed());
    return fail("the file is damaged or cut short: {}", gdal.failure().message);
}

Result<Image> readColours(GDALDataset& dataset, const Window& window, glm::ivec2 size, const Job& job) {
    const GdalScope gdal;
    Image image(size.x, size.y);
    GDALRasterBand& first = *dataset.GetRasterBand(1);
    for (int channel = 0; channel < 4; ++channel) {
        GDALRasterBand& band = channel == 3
                                   ? *first.GetMaskBand()
                                   : *dataset.GetRasterBand(dataset.GetRasterCount() >= 3 ? channel + 1 : 1);
        Grid<std::uint16_t> levels(size.x, size.y);
        TILTH_CHECK(readBand(band, window, levels, job.part(channel / 4.0, (channel + 1) / 4.0)));
        const int shift =
            band.GetRasterDataType() == GDT_Byte || std::ranges::max(levels.values()) < 256 ? 0 : 8;
        constexpr std::array members{&Colour::red, &Colour::green, &Colour::blue, &Colour::alpha};
        for (size_t index = 0; index < levels.values().size(); ++index)
            image.values()[index].*members[channel] = std::uint8_t(levels.values()[index] >> shift);
    }
    if (const GDALColorTable* palette = first.GetColorTable())
        for (Colour& colour : image.values())
            if (const GDALColorEntry* entry = palette->GetColorEntry(colour.red))
                colour = {std::uint8_t(entry->c1), std::uint8_t(entry->c2), std::uint8_t(entry->c3),
                          std::min(colour.alpha, std::uint8_t(entry->c4))};
    return image;
}

Result<Grid<float>> readValues(GDALDataset& dataset, const Window& window, glm::ivec2 size, const Job& job) {
    if (isColour(dataset)) {
        TILTH_TRY(const Image image, readColours(dataset, window, size, job));
        return image.map(
            [](Colour c) { return c.alpha == 0 ? NAN : float(c.red << 16 | c.green << 8 | c.blue); });
    }
    const GdalScope gdal;
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    Grid<float> values(size.x, size.y);
    TILTH_CHECK(readBand(band, window, values, job.part(0, 0.7)));
    if (band.GetMaskFlags() == GMF_ALL_VALID)
        return values;
    Grid<float> mask(size.x, size.y);
    TILTH_CHECK(readBand(*band.GetMaskBand(), window, mask, job.part(0.7, 1)));
    std::ranges::transform(values.values(), mask.values(), values.values().begin(),
                           [](float value, float valid) { return valid > 0 ? value : NAN; });
    return values;
}

} // namespace

Result<RasterSource> openGdalRaster(const Path& file) {
    const GdalScope gdal;
    // Otherwise GDAL drops the vertical system, which holds the unit of the heights.
    const CPLConfigOptionSetter compound("GTIFF_REPORT_COMPD_CS", "YES", false);
    TILTH_TRY(const SharedDataset dataset,
              openRasterFile(file, gdal,
                             "GeoTIFF, Esri ASCII, SRTM .hgt, DTED, XYZ, Terragen, PNG, BMP, RAW and EXR"));
    return RasterSource{headerOf(*dataset),
                        [dataset, file](const Window& window, glm::ivec2 size, const Job& job) {
                            return readValues(*dataset, window, size, job).at(file.string());
                        }};
}

Result<ImageSource> openImage(const Path& file) {
    const GdalScope gdal;
    TILTH_TRY(const SharedDataset dataset, openRasterFile(file, gdal, "GeoTIFF, PNG, JPEG, WebP and BMP"));
    return ImageSource{headerOf(*dataset),
                       [dataset, file](const Window& window, glm::ivec2 size, const Job& job) {
                           return readColours(*dataset, window, size, job).at(file.string());
                       }};
}

Result<Image> decodeImage(std::string_view bytes, const Job& job) {
    const GdalScope gdal;
    const MemoryFile file(bytes);
    const SharedDataset dataset = openPlainRaster(file.name());
    if (!dataset || dataset->GetRasterCount() == 0)
        return fail("the image is damaged: {}", gdal.failure().message);
    const glm::ivec2 whole(dataset->GetRasterXSize(), dataset->GetRasterYSize());
    return readColours(*dataset, {0, 0, whole.x, whole.y}, glm::min(whole, largestImageSide), job);
}

} // namespace tilth
