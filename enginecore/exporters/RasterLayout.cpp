#include "exporters/RasterLayout.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "terrain/Terrain.h"

namespace tilth {
namespace {

Result<const MapKind*> chooseMap(const ExportRequest& request) {
    const std::string name = request.map == "color" ? "colour" : request.map.value_or("height");
    static const MapKind mask{"mask", "Mask", "", false, MapKind::Raster::Masked};
    const MapKind* map = name.starts_with("mask:") ? &mask : findMap(name);
    if (!map || !map->isExported())
        return fail("--map: '{}' is not one of {}, mask:NAME", name, mapNames(&MapKind::isExported));
    if (std::ranges::count(extensionsOf(*map), extensionOf(request.file)) == 0)
        return fail("a {} map is written as {}", name, fmt::join(extensionsOf(*map), " "));
    return map;
}

Result<> checkEngine(const Engine& engine, const ExportRequest& request) {
    if (std::ranges::count(engine.extensions, extensionOf(request.file)) == 0)
        return fail("{} takes heights as {}", engine.label, fmt::join(engine.extensions, " or "));
    if (engine.name == "gazebo" && (request.range || request.tiles))
        return fail("Gazebo takes one heightmap that spans its own range, so leave out --range and --tiles");
    return {};
}

Result<> checkTiling(glm::ivec2 size, const ExportRequest& request) {
    const glm::ivec2 tiles = request.tiles.value_or(glm::ivec2(1));
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > limits::samplesInTiledExport)
        return fail("--size: an export has 2 to {} samples a side",
                    withThousands(limits::samplesInTiledExport));
    if (tiles.x >= size.x || tiles.y >= size.y)
        return fail("--tiles: {} x {} samples cannot be cut into {} x {} tiles", size.x, size.y, tiles.x,
                    tiles.y);
    const glm::ivec2 side = (size - 2) / tiles + 2;
    if (const Result<> fits = checkFitsInMemory(side.x, side.y); !fits)
        return fail("one file of {}; use more --tiles", fits.error().message);
    if (const auto only = request.onlyTile;
        only && (!request.tiles || glm::clamp(*only, glm::ivec2(0), tiles - 1) != *only))
        return fail("--only-tile: with --tiles {}x{}, tiles run from 0,0 to {},{}", tiles.x, tiles.y,
                    tiles.x - 1, tiles.y - 1);
    return {};
}

} // namespace

std::vector<std::string_view> extensionsOf(const MapKind& map) {
    if (map.raster == MapKind::Raster::Splats || map.raster == MapKind::Raster::Materials)
        return {".png"};
    return map.isPicture() ? std::vector<std::string_view>{".png", ".tif", ".tiff"}
                           : exportFormats().front().extensions;
}

Result<RasterLayout> RasterLayout::of(const GridShape& terrain, const ExportRequest& request) {
    constexpr int mostTiles = 1024;
    RasterLayout layout{.tiles = request.tiles.value_or(glm::ivec2(1))};
    if (glm::clamp(layout.tiles, 1, mostTiles) != layout.tiles)
        return fail("--tiles: there are 1 to {} tiles a side", mostTiles);
    TILTH_TRY(layout.map, chooseMap(request));
    glm::ivec2 size = request.size.value_or(glm::ivec2(terrain.columns, terrain.rows));
    if (request.engine) {
        TILTH_TRY(layout.engine, findEngine(*request.engine));
        if (layout.isOfHeights())
            TILTH_CHECK(checkEngine(*layout.engine, request));
        TILTH_TRY(size, layout.engine->legalSize(terrain, request.size, layout.tiles));
    }
    TILTH_CHECK(checkTiling(size, request));
    layout.shape = terrain.resampled(size.x, size.y);
    if (extensionOf(request.file) == ".asc" &&
        std::abs(layout.shape.cellWidth() / layout.shape.cellDepth() - 1) > 1e-9)
        return fail("--size: an .asc file has square cells, so the size must keep the terrain's proportions");
    return layout;
}

Window RasterLayout::tileWindow(glm::ivec2 tile) const {
    const glm::ivec2 cells(shape.columns - 1, shape.rows - 1);
    const glm::ivec2 first = cells * tile / tiles;
    const glm::ivec2 last = cells * (tile + 1) / tiles;
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

RasterSummary RasterLayout::summary(Range range) const {
    if (!engine || !isOfHeights())
        return {shape, range};
    const Window tile = tileWindow({0, 0});
    const glm::dvec2 share =
        glm::dvec2(tile.columns - 1, tile.rows - 1) / glm::dvec2(shape.columns - 1, shape.rows - 1);
    return {shape, range, engine->southFirst,
            engine->numbers({tile.columns, tile.rows, shape.width * share.x, shape.depth * share.y}, range)};
}

} // namespace tilth
