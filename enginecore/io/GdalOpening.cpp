#include "io/GdalOpening.h"

#include "base/Text.h"
#include "io/Xml.h"

#include <cstring>

namespace tilth {

namespace {

SharedDataset owned(GDALDataset* opened) {
    return {opened, [](GDALDataset* dataset) {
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

Result<SharedDataset> openVrt(const Path& file, const GdalScope& gdal) {
    TILTH_TRY(const std::string text, readFile(file));
    XmlFile xml;
    TILTH_CHECK(xml.parse(text));
    const std::vector<pugi::xml_node> names = descendantsNamed(xml.root(), "SourceFilename");
    if (names.empty() || xml.root().attribute("subClass") ||
        xml.root().select_node("//VRTRasterBand[@subClass and @subClass != 'VRTSourcedRasterBand']"))
        return fail("Tilth reads a VRT that lays local files side by side, and this one does not; make a "
                    "GeoTIFF of it with gdal_translate");
    for (const pugi::xml_node name : names) {
        const Path source = name.attribute("relativeToVRT").as_bool() ? file.parent_path() / name.text().get()
                                                                      : Path(name.text().get());
        if (!readableSize(source))
            return fail("it names {}, which is no file on this computer; Tilth fetches nothing",
                        asPlainText(name.text().get()))
                .at(xml.placeOf(name));
    }
    const SharedDataset dataset = owned(openWithUnlisted("VRT", gdalName(file)));
    return dataset && dataset->GetRasterCount() > 0 ? Result<SharedDataset>(dataset)
                                                    : fail("the file is damaged: {}", gdal.failure().message);
}

/// Of several variables, the one that is named like heights.
Result<SharedDataset> openNetCdf(const Path& file, const GdalScope& gdal) {
    SharedDataset dataset = owned(openWithUnlisted("netCDF", gdalName(file)));
    if (!dataset)
        return fail("the file is damaged or cut short: {}", gdal.failure().message);
    const CPLStringList parts(CSLDuplicate(dataset->GetMetadata("SUBDATASETS")));
    std::vector<std::string> variables;
    for (int number = 1; dataset->GetRasterCount() == 0; ++number) {
        const std::string name =
            parts.FetchNameValueDef(fmt::format("SUBDATASET_{}_NAME", number).c_str(), "");
        if (name.empty())
            return fail("none of its variables is named like heights: {}; take one out with gdal_translate",
                        someOf(variables));
        variables.push_back(asPlainText(name.substr(name.rfind(':') + 1)));
        if (std::ranges::count(words("z elevation elev height dem dtm topo topography altitude band1 orog"),
                               lowerCase(variables.back())) > 0)
            if (const SharedDataset variable = owned(openWithUnlisted("netCDF", name)))
                dataset = variable;
    }
    return dataset;
}

} // namespace

SharedDataset openPlainRaster(const std::string& name) {
    std::vector drivers{"GTiff", "SRTMHGT", "DTED", "Terragen", "USGSDEM",    "PNG",
                        "BMP",   "JPEG",    "WEBP", "HFA",      "JP2OpenJPEG"};
    // It would take any file for its own that has a .hdr of the same name beside it.
    if (std::ranges::count(words(".flt .bil .bip .bsq .bin .dem"), extensionOf(name)) > 0)
        drivers.push_back("EHdr");
    drivers.push_back(nullptr);
    return owned(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data()));
}

Result<SharedDataset> openRasterFile(const Path& file, const GdalScope& gdal, std::string_view formats) {
    TILTH_TRY(const std::uint64_t bytes, readableSize(file));
    TILTH_TRY(const std::string start, readFile(file, 256));
    if (start.find("<VRTDataset") != std::string::npos)
        return openVrt(file, gdal).at(file.string());
    if (start.starts_with("CDF") || start.starts_with("\x89HDF"))
        return openNetCdf(file, gdal).at(file.string());
    if (SharedDataset dataset = openLateBmp(file))
        return dataset;
    if (SharedDataset dataset = openPlainRaster(gdalName(file)); dataset && dataset->GetRasterCount() > 0) {
        const double described = double(dataset->GetRasterXSize()) * dataset->GetRasterYSize() *
                                 dataset->GetRasterCount() *
                                 GDALGetDataTypeSizeBytes(dataset->GetRasterBand(1)->GetRasterDataType());
        if (dataset->GetDriverName() == std::string_view("EHdr") &&
            std::abs(double(bytes) / described - 1) > 0.2)
            return fail("{}: the .hdr beside it describes {:.0f} bytes and not {}, so it belongs to another "
                        "file, or this one is cut short",
                        file.string(), described, bytes);
        return dataset;
    }
    if (extensionOf(file) == ".hgt")
        return fail(
            "{}: an SRTM tile is named like N44W072.hgt and has 2884802 or 25934402 bytes; this one has {}",
            file.string(), bytes);
    if (gdal.failure().message.find("not recognized") == std::string::npos)
        return fail("{}: the file is damaged or cut short: {}", file.string(), gdal.failure().message);
    return fail("{}: this is none of the formats that Tilth reads: {}", file.string(), formats);
}

} // namespace tilth
