#include "base/Text.h"
#include "io/GdalOpening.h"
#include "io/ImageReader.h"
#include "io/RasterReader.h"

namespace tilth {
namespace {

bool isColour(GDALDataset& dataset) {
    GDALRasterBand& first = *dataset.GetRasterBand(1);
    return first.GetColorTable() || (dataset.GetRasterCount() >= 3 && first.GetRasterDataType() == GDT_Byte);
}

RasterHeader headerOf(GDALDataset& dataset) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const std::string_view driver = dataset.GetDriver()              ? dataset.GetDriverName()
                                    : dataset.GetMetadata("xml:VRT") ? "VRT"
                                                                     : "NetCDF";
    RasterHeader header{driver == "GTiff" ? "TIFF" : std::string(driver), dataset.GetRasterXSize(),
                        dataset.GetRasterYSize()};
    if (std::array<double, 6> t{};
        dataset.GetGeoTransform(t.data()) == CE_None && t[1] * t[5] != t[2] * t[4] && driver != "BMP")
        header.placement = {{t[0], t[3]}, {t[1], t[4]}, {t[2], t[5]}};
    if (driver == "Terragen" &&
        header.placement) // GDAL gives its rows north first, and a placement that says otherwise.
        header.placement->perRow.y = -std::abs(header.placement->perRow.y);
    header.bands = dataset.GetRasterCount();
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

Result<> readBand(GDALRasterBand& band, const Window& window, Grid<float>& into, bool averages, Job job) {
    const GdalScope gdal;
    GDALRasterIOExtraArg extra;
    INIT_RASTERIO_EXTRA_ARG(extra);
    extra.pfnProgress = reportGdalProgress;
    extra.pProgressData = &job;
    extra.eResampleAlg = averages ? GRIORA_Average : GRIORA_NearestNeighbour;
    const CPLConfigOptionSetter strict("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE", false);
    const CPLErr status =
        band.RasterIO(GF_Read, window.column, window.row, window.columns, window.rows, into.values().data(),
                      into.columns(), into.rows(), GDT_Float32, 0, 0, &extra);
    // Some drivers report a damaged block, and still give CE_None.
    if (status == CE_None && !gdal.failed())
        return {};
    TILTH_CHECK(job.proceed());
    return fail("the file is damaged or cut short: {}", gdal.failure().message);
}

/// Which bands are red, green and blue, and the value of white.
struct Exposure {
    glm::ivec3 bands{1};
    double white = 0; ///< At 0 it is 255 for values that fit a byte, and otherwise 65535.
};

/// By their colour interpretation or their names. Nothing if the file does not say.
std::optional<glm::ivec3> statedBandsOf(GDALDataset& dataset) {
    constexpr std::array<std::string_view, 3> names{"red b4 b04 sr_b4", "green b3 b03 sr_b3",
                                                    "blue b2 b02 sr_b2"};
    for (const bool byName : {false, true}) {
        glm::ivec3 bands(0);
        for (int number = dataset.GetRasterCount(); number > 0; --number)
            for (int colour = 0; colour < 3; ++colour)
                if (GDALRasterBand& band = *dataset.GetRasterBand(number);
                    byName ? std::ranges::count(words(names[colour]), lowerCase(band.GetDescription())) > 0
                           : band.GetColorInterpretation() == GCI_RedBand + colour)
                    bands[colour] = number;
        if (bands.r * bands.g * bands.b > 0)
            return bands;
    }
    return std::nullopt;
}

Exposure usualExposureOf(GDALDataset& dataset) {
    return {
        statedBandsOf(dataset).value_or(dataset.GetRasterCount() >= 3 ? glm::ivec3(1, 2, 3) : glm::ivec3(1))};
}

Result<Image> readColours(GDALDataset& dataset, const Exposure& exposure, const Window& window,
                          glm::ivec2 size, const Job& job) {
    const GdalScope gdal;
    Image image(size.x, size.y);
    GDALRasterBand& first = *dataset.GetRasterBand(exposure.bands.r);
    for (int channel = 0; channel < 4; ++channel) {
        GDALRasterBand& band =
            channel == 3 ? *first.GetMaskBand() : *dataset.GetRasterBand(exposure.bands[channel]);
        Grid<float> levels(size.x, size.y);
        TILTH_CHECK(readBand(band, window, levels, !band.GetColorTable(),
                             job.part(channel / 4.0, (channel + 1) / 4.0)));
        const double white = channel < 3 && exposure.white > 0         ? exposure.white
                             : std::ranges::max(levels.values()) < 256 ? 255
                                                                       : 65'535;
        constexpr std::array members{&Colour::red, &Colour::green, &Colour::blue, &Colour::alpha};
        for (size_t index = 0; index < levels.values().size(); ++index)
            image.values()[index].*members[channel] =
                std::uint8_t(std::fmin(std::fmax(levels.values()[index] * 255 / white + 0.5, 0), 255));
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
        TILTH_TRY(const Image image, readColours(dataset, usualExposureOf(dataset), window, size, job));
        return image.map(
            [](Colour c) { return c.alpha == 0 ? NAN : float(c.red << 16 | c.green << 8 | c.blue); });
    }
    const GdalScope gdal;
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    Grid<float> values(size.x, size.y);
    TILTH_CHECK(readBand(band, window, values, false, job.part(0, 0.7)));
    if (band.GetMaskFlags() == GMF_ALL_VALID)
        return values;
    Grid<float> mask(size.x, size.y);
    TILTH_CHECK(readBand(*band.GetMaskBand(), window, mask, false, job.part(0.7, 1)));
    std::ranges::transform(values.values(), mask.values(), values.values().begin(),
                           [](float value, float valid) { return valid > 0 ? value : NAN; });
    return values;
}

/// The value that 2% of the picture is brighter than, in any of the three bands, so that their balance stays.
Result<double> brightValueOf(GDALDataset& dataset, glm::ivec3 bands) {
    const Window whole{0, 0, dataset.GetRasterXSize(), dataset.GetRasterYSize()};
    std::vector<float> values;
    for (const int number : {bands.r, bands.g, bands.b}) {
        GDALRasterBand& band = *dataset.GetRasterBand(number);
        Grid<float> some(std::min(whole.columns, 256), std::min(whole.rows, 256));
        TILTH_CHECK(readBand(band, whole, some, false, {}));
        std::ranges::copy_if(some.values(), std::back_inserter(values),
                             [none = float(band.GetNoDataValue())](float value) {
                                 return value > 0 && value != none && std::isfinite(value);
                             });
    }
    std::ranges::sort(values);
    return values.empty() ? 255.0 : values[values.size() * 98 / 100];
}

constexpr std::string_view pictureFormats = "GeoTIFF, JPEG 2000, PNG, JPEG, WebP and BMP";

} // namespace

Result<ImageSource> openPhoto(const Path& file, std::optional<glm::ivec3> bands) {
    const GdalScope gdal;
    TILTH_TRY(const SharedDataset dataset, openRasterFile(file, gdal, pictureFormats));
    ImageSource source{headerOf(*dataset)};
    const int count = dataset->GetRasterCount();
    if (bands && glm::clamp(*bands, 1, count) != *bands)
        return fail("--bands: {} has {}, counted from 1", file.string(), counted(count, "band"));
    Exposure exposure = bands ? Exposure{*bands} : usualExposureOf(*dataset);
    const GDALDataType type = dataset->GetRasterBand(1)->GetRasterDataType();
    if (!bands && !statedBandsOf(*dataset) && count >= (type == GDT_Byte ? 4 : 3))
        source.remarks.push_back(
            fmt::format("{}: it does not say which of its {} bands is which, so 1, 2 and 3 are taken as red, "
                        "green and blue; most satellites need --bands 3,2,1 or 4,3,2",
                        file.string(), count));
    if (type != GDT_Byte && !dataset->GetRasterBand(1)->GetColorTable()) {
        TILTH_TRY(const double bright, brightValueOf(*dataset, exposure.bands).at(file.string()));
        const bool isFull = type == GDT_UInt16 && (bright > 32'767 || source.header.format == "PNG");
        exposure.white = isFull ? 65'535 : bright > 100 && bright < 256 ? 255 : bright;
        if (exposure.white == bright)
            source.remarks.push_back(
                fmt::format("{}: its values are stretched so that {:.4g} is white", file.string(), bright));
    }
    source.read = [dataset, exposure, file](const Window& window, glm::ivec2 size, const Job& job) {
        return readColours(*dataset, exposure, window, size, job).at(file.string());
    };
    return source;
}

Result<RasterSource> openGdalRaster(const Path& file, Warnings& warnings) {
    const GdalScope gdal;
    // Otherwise GDAL drops the vertical system, which holds the unit of the heights.
    const CPLConfigOptionSetter compound("GTIFF_REPORT_COMPD_CS", "YES", false);
    TILTH_TRY(const SharedDataset dataset,
              openRasterFile(file, gdal,
                             "GeoTIFF, Esri ASCII, SRTM .hgt, DTED, NetCDF, Erdas IMG, VRT, XYZ, LAS, "
                             "Terragen, PNG, BMP, RAW, HDR and EXR"));
    if (dataset->GetRasterCount() > 2 && !isColour(*dataset))
        warnings.push_back(
            fmt::format("{}: of its {} bands, the first is read", file.string(), dataset->GetRasterCount()));
    return RasterSource{headerOf(*dataset),
                        [dataset, file](const Window& window, glm::ivec2 size, const Job& job) {
                            return readValues(*dataset, window, size, job).at(file.string());
                        }};
}

Result<ImageSource> openImage(const Path& file) {
    const GdalScope gdal;
    TILTH_TRY(const SharedDataset dataset, openRasterFile(file, gdal, pictureFormats));
    return ImageSource{
        headerOf(*dataset), [dataset, file](const Window& window, glm::ivec2 size, const Job& job) {
            return readColours(*dataset, usualExposureOf(*dataset), window, size, job).at(file.string());
        }};
}

Result<Image> decodeImage(std::string_view bytes, const Job& job) {
    const GdalScope gdal;
    const MemoryFile file(bytes);
    const SharedDataset dataset = openPlainRaster(file.name());
    if (!dataset || dataset->GetRasterCount() == 0)
        return fail("the image is damaged: {}", gdal.failure().message);
    const glm::ivec2 whole(dataset->GetRasterXSize(), dataset->GetRasterYSize());
    return readColours(*dataset, usualExposureOf(*dataset), {0, 0, whole.x, whole.y},
                       glm::min(whole, largestImageSide), job);
}

} // namespace tilth
