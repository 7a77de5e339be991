#include "io/Mosaic.h"

#include "base/Text.h"
#include "geo/Crs.h"

namespace tilth {

namespace {

/// Of its cells' outer edges.
Extent extentOfCells(const RasterHeader& header) {
    Extent extent;
    extent.add(header.placement->toCrs({0, 0}));
    extent.add(header.placement->toCrs({header.columns, header.rows}));
    return extent;
}

std::string crsLabelOf(const RasterHeader& header) {
    const Result<Crs> crs = Crs::parse(header.crs);
    return crs ? crs->label() : "none";
}

Result<> checkAlike(const Tile& tile, const Tile& first) {
    const RasterHeader& own = tile.source.header;
    const RasterHeader& other = first.source.header;
    if (!own.placement || !own.placement->isUpright() || own.coding != Coding::Lengths)
        return fail("{}: a tile must hold heights, and say where it lies with north up", tile.file.string());
    if (own.crs != other.crs && crsLabelOf(own) != crsLabelOf(other))
        return fail("{}: its coordinate system is {}, and that of {} is {}; tiles need the same",
                    tile.file.string(), crsLabelOf(own), first.file.string(), crsLabelOf(other));
    if (own.heightUnit != other.heightUnit && !(own.heightUnit + other.heightUnit).starts_with('m'))
        return fail("{}: its heights are in '{}', and those of {} in '{}'; tiles need the same unit",
                    tile.file.string(), own.heightUnit, first.file.string(), other.heightUnit);
    return {};
}

/// Fills what is still a void in `values`, whose samples lie as `wanted` says.
Result<> layTile(const RasterSource& tile, const GridPlacement& wanted, bool appliesScale,
                 Grid<float>& values, const Job& job) {
    const RasterHeader& header = tile.header;
    const GridPlacement& own = *header.placement;
    const glm::dvec2 from = own.toGrid(wanted.toCrs({0, 0}));
    const glm::dvec2 to = own.toGrid(wanted.toCrs({values.columns(), values.rows()}));
    const glm::dvec2 whole(header.columns, header.rows);
    const glm::ivec2 first = glm::clamp(glm::floor(glm::min(from, to) + 1e-6), glm::dvec2(0), whole);
    const glm::ivec2 end = glm::clamp(glm::ceil(glm::max(from, to) - 1e-6), glm::dvec2(0), whole);
    if (first.x >= end.x || first.y >= end.y)
        return {};
    const glm::dvec2 step = (to - from) / glm::dvec2(values.columns(), values.rows());
    const glm::ivec2 size = glm::ceil(glm::dvec2(end - first) / glm::max(glm::abs(step) - 1e-6, 1.0));
    TILTH_TRY(const Grid<float> read,
              tile.read({first.x, first.y, end.x - first.x, end.y - first.y}, size, job));
    const auto indexAlong = [&](int axis, int sample) {
        return int(std::floor((from[axis] + (sample + 0.5) * step[axis] - first[axis]) * size[axis] /
                              (end[axis] - first[axis])));
    };
    for (int y = 0; y < values.rows(); ++y)
        for (int row = indexAlong(1, y), x = 0; row >= 0 && row < size.y && x < values.columns(); ++x)
            if (const int column = indexAlong(0, x);
                column >= 0 && column < size.x &&
                (std::isnan(values(x, y)) || values(x, y) == -9999 || values(x, y) == -32'768))
                values(x, y) = appliesScale ? float(read(column, row) * header.scale + header.offset)
                                            : read(column, row);
    return {};
}

} // namespace

Result<RasterSource> mosaicOf(const std::vector<Tile>& tiles, Warnings& warnings) {
    Extent extent;
    glm::dvec2 cell(INFINITY);
    for (const Tile& tile : tiles) {
        TILTH_CHECK(checkAlike(tile, tiles.front()));
        const Extent own = extentOfCells(tile.source.header);
        extent.add(own.min);
        extent.add(own.max);
        cell = glm::min(cell, own.size() / glm::dvec2(tile.source.header.columns, tile.source.header.rows));
    }
    const glm::dvec2 size = glm::round(extent.size() / cell);
    if (!(std::max(size.x, size.y) < 1e9))
        return fail("{}: the tiles lie too far apart to be of one place", tiles.front().file.string());
    RasterHeader header = tiles.front().source.header;
    header.format = fmt::format("{} in {} tiles", header.format, tiles.size());
    header.columns = int(size.x);
    header.rows = int(size.y);
    header.placement = {{extent.min.x, extent.max.y}, {cell.x, 0}, {0, -cell.y}};

    bool differInScale = false;
    std::vector<std::string> offGrid;
    for (const Tile& tile : tiles) {
        const RasterHeader& own = tile.source.header;
        const Extent cells = extentOfCells(own);
        differInScale = differInScale || own.scale != header.scale || own.offset != header.offset;
        const glm::dvec2 start = (cells.min - extent.min) / cell;
        if (glm::length(start - glm::round(start)) +
                glm::length(cells.size() / cell - glm::dvec2(own.columns, own.rows)) >
            0.05)
            offGrid.push_back(tile.file.filename().string());
        const auto earlier = std::find_if(tiles.data(), &tile, [&](const Tile& other) {
            return extentOfCells(other.source.header).contains(cells.centre());
        });
        if (earlier != &tile && tile.isFromArchive)
            return fail("{} and {} cover the same ground, so they are no tiles; unpack the archive, and give "
                        "the one that you mean",
                        earlier->file.string(), tile.file.filename().string());
        if (earlier != &tile)
            warnings.push_back(fmt::format("{} lies under {}, and shows only where that has no heights",
                                           tile.file.string(), earlier->file.string()));
    }
    if (!offGrid.empty())
        warnings.push_back(fmt::format(
            "these tiles are coarser than the finest or off its grid, so their nearest samples are taken: {}",
            someOf(offGrid)));
    if (differInScale) {
        header.scale = 1;
        header.offset = 0;
    }
    return RasterSource{
        header,
        [tiles, differInScale, placement = *header.placement](const Window& window, glm::ivec2 count,
                                                              const Job& job) -> Result<Grid<float>> {
            Grid<float> values(count.x, count.y, NAN);
            const auto total = double(tiles.size());
            for (size_t index = 0; index < tiles.size(); ++index)
                TILTH_CHECK(layTile(tiles[index].source, placement.part(window, count), differInScale, values,
                                    job.part(double(index) / total, double(index + 1) / total)));
            return values;
        }};
}

} // namespace tilth
