#include "io/RasterReader.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "io/Mosaic.h"
#include "io/Package.h"
#include "io/table/Sheets.h"

namespace tilth {

RasterSource RasterSource::inMemory(RasterHeader header, Grid<float> values) {
    header.columns = values.columns();
    header.rows = values.rows();
    return {std::move(header), [all = std::make_shared<const Grid<float>>(std::move(values))](
                                   const Window& window, glm::ivec2 size, const Job&) {
                Grid<float> part(size.x, size.y);
                for (int y = 0; y < size.y; ++y)
                    for (int x = 0; x < size.x; ++x)
                        part(x, y) = (*all)(window.column + int((x + 0.5) * window.columns / size.x),
                                            window.row + int((y + 0.5) * window.rows / size.y));
                return Result<Grid<float>>(std::move(part));
            }};
}

Result<> checkRasterSize(double columns, double rows) {
    if (columns < 2 || rows < 2)
        return fail("the grid has {:.0f} x {:.0f} samples, and a terrain needs at least 2 x 2", columns,
                    rows);
    if (std::max(columns, rows) > limits::samplesInMemory)
        return fail("the grid has {:.0f} x {:.0f} samples, over the limit of {} a side", columns, rows,
                    withThousands(limits::samplesInMemory));
    return {};
}

namespace {

Result<RasterSource> openOneRaster(const Path& file, const RawLayout& layout, const PointOptions& points,
                                   Warnings& warnings) {
    TILTH_TRY(const std::string start, readFile(file, 256));
    if (start.empty())
        return fail("{}: the file is empty", file.string());
    const std::string extension = extensionOf(file);
    if (extension == ".raw" || extension == ".r16" || extension == ".r32")
        return openRawRaster(file, layout, warnings);
    if (start.starts_with("v/1\x01"))
        return openExrRaster(file);
    if (start.starts_with("#?RADIANCE") || start.starts_with("#?RGBE"))
        return openHdrRaster(file);
    const std::string text = lowerCase(toUtf8(start));
    const auto firstWords = words(text, " \t\r\n,;");
    // Surveyors also call their lists of points .asc.
    const bool listsPoints = extension == ".asc" && !firstWords.empty() && parseNumber(firstWords.front());
    if ((extension == ".asc" && !listsPoints) ||
        (text.find("ncols") != std::string::npos && text.find("nrows") != std::string::npos))
        return openAscRaster(file);
    if (listsPoints || extension == ".xyz" || isTableFile(file))
        return openXyzRaster(file, points, warnings);
    return openGdalRaster(file, warnings);
}

bool isLas(const Path& file) {
    const Result<std::string> start = readFile(file, 4);
    return start && *start == "LASF";
}

/// The members of the one kind that is likeliest to be the heights.
std::vector<Path> elevationMembers(const Package& package) {
    for (const std::string_view kind : {".tif .tiff", ".img", ".nc", ".hgt", ".dt0 .dt1 .dt2", ".asc",
                                        ".flt .bil", ".dem", ".las .laz", ".xyz", ".csv", ".txt"})
        if (auto members = package.find(
                [&](const Path& name) { return std::ranges::count(words(kind), extensionOf(name)) > 0; });
            !members.empty())
            return members;
    return {};
}

} // namespace

Result<RasterSource> openRasters(const std::vector<Path>& files, const RawLayout& layout,
                                 const PointOptions& points, Warnings& warnings) {
    std::vector<Tile> tiles;
    std::vector<std::shared_ptr<const UnpackedFolder>> folders;
    for (const Path& file : files) {
        if (!Package::isPacked(file) ||
            std::ranges::count(words(".xlsx .xlsm .ods .raw .r16 .r32"), extensionOf(file)) > 0) {
            tiles.push_back({file});
            continue;
        }
        TILTH_TRY(const Package package, Package::open(file));
        const std::vector<Path> members = elevationMembers(package);
        if (members.empty())
            return fail("{}: it holds no elevation model that Tilth reads", file.string());
        TILTH_TRY(const auto folder, package.unpack(members).at(file.string()));
        folders.push_back(folder);
        for (const Path& member : members)
            tiles.push_back({folder->path / member, true});
    }
    // Messages name the archive, and not where it was unpacked.
    const auto renamed = [folders](std::string text) {
        for (const auto& folder : folders)
            for (size_t at = 0; (at = text.find(folder->path.string() + '/')) != std::string::npos;)
                text.replace(at, folder->path.string().size() + 1, folder->archive.string() + ", ");
        return text;
    };
    const auto open = [&]() -> Result<RasterSource> {
        if (std::ranges::all_of(tiles, isLas, &Tile::file)) {
            std::vector<Path> clouds(tiles.size());
            std::ranges::transform(tiles, clouds.begin(), &Tile::file);
            return openLasRaster(clouds, points, warnings);
        }
        for (Tile& tile : tiles) {
            TILTH_TRY(tile.source, openOneRaster(tile.file, layout, points, warnings));
        }
        return tiles.size() == 1 ? tiles[0].source : mosaicOf(tiles, warnings);
    };
    Result<RasterSource> source = open();
    std::ranges::transform(warnings, warnings.begin(), renamed);
    if (!source)
        return Error{renamed(source.error().message), source.error().cancelled};
    source->read = [read = source->read, renamed](const Window& window, glm::ivec2 size, const Job& job) {
        Result<Grid<float>> values = read(window, size, job);
        return values ? std::move(values) : Error{renamed(values.error().message), values.error().cancelled};
    };
    return source;
}

} // namespace tilth
