#include "exporters/RasterExport.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "drawing/HeightPatch.h"
#include "evaluation/GroundColours.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/SampleCaps.h"
#include "evaluation/WaterProducts.h"
#include "exporters/RasterLayout.h"
#include "exporters/WeightsExport.h"
#include "io/RasterWriter.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/TerrainQueries.h"
#include "terrain/ElevationLayer.h"
#include "terrain/Erosion.h"
#include "terrain/Mask.h"

#include <nlohmann/json.hpp>

namespace tilth {
namespace {

std::string formatNumbersFile(const RasterSummary& raster, const ExportRequest& request) {
    nlohmann::ordered_json numbers{
        {"generator", "Tilth"},          {"columns", raster.shape.columns},
        {"rows", raster.shape.rows},     {"width_m", raster.shape.width},
        {"depth_m", raster.shape.depth}, {"min_m", raster.range.min},
        {"max_m", raster.range.max},     {"first_row", raster.southFirst ? "south" : "north"}};
    if (request.tiles)
        numbers["tiles"] = {request.tiles->x, request.tiles->y};
    if (request.engine)
        numbers["for"] = *request.engine;
    for (const EngineNumber& number : raster.numbers)
        numbers[number.key] = number.value;
    return numbers.dump(2) + '\n';
}

Result<Grid<float>> gatherTiles(const Build<Grid<float>>&, const Derived<Ground>& ground) {
    return ground->samples().read(ground->shape().whole());
}

class RasterExporter {
public:
    using Raster = MapKind::Raster;

    RasterExporter(const Query& query, const ExportRequest& request, const RasterLayout& layout,
                   OutputSet& output)
        : query_(query),
          project_(query.project),
          request_(request),
          recipe_(*query.terrain),
          layout_(layout),
          output_(output),
          extension_(extensionOf(request.file)) {}

    Result<RasterSummary> run(const Job& job, Warnings& warnings) {
        TILTH_TRY(painter_, painterOf(true, job.part(0, 0.2)));
        range_ = request_.range;
        if (!range_ && layout_.map->raster == Raster::Masked)
            range_ = {0, 1};
        if (!range_ && request_.tiles) {
            TILTH_TRY(range_, rangeOfAllTiles(job.part(0.2, 0.3)));
        }
        if (layout_.map->raster == Raster::Colours) {
            TILTH_TRY(cover_, groundColoursOf(query_.silent(), &warnings));
        }
        const Job writing = job.part(0.3, 1);
        const double count = request_.onlyTile ? 1 : layout_.tiles.x * layout_.tiles.y;
        for (int index = 0; index < count; ++index)
            TILTH_CHECK(exportTile(
                request_.onlyTile.value_or(glm::ivec2(index % layout_.tiles.x, index / layout_.tiles.x)),
                writing.part(index / count, (index + 1) / count)));

        TILTH_CHECK(warnOfMap(warnings));
        if (isLogarithmic())
            warnings.push_back(fmt::format("the levels are logarithmic: a value is {:g} + {:g}^(level / "
                                           "65535) - 1. A .tif file has the values themselves",
                                           range_->min, 1 + range_->span()));

        const RasterSummary summary = layout_.summary(*range_);
        if (layout_.isOfHeights() && !isGisFormat())
            TILTH_CHECK(output_.add(numbersFileFor(request_.file), formatNumbersFile(summary, request_)));
        if (layout_.isOfHeights() && layout_.engine && layout_.engine->name == "gazebo")
            TILTH_CHECK(output_.add(Path(request_.file).replace_extension(".sdf"),
                                    gazeboModel(request_.file, layout_.shape, *range_)));
        if (filledPainter_)
            warnings.emplace_back("this format cannot mark voids, so they were filled; the _mask.png file is "
                                  "black where they are");
        if (clipped_)
            warnings.push_back(fmt::format("some heights lie outside --range {:g}:{:g}, and were cut off",
                                           range_->min, range_->max));
        return summary;
    }

    Result<MapArray> array(Warnings& warnings) {
        TILTH_TRY(MapArray values, wholeMap(warnings));
        TILTH_CHECK(warnOfMap(warnings));
        return values;
    }

private:
    Result<MapArray> wholeMap(Warnings& warnings) {
        if (layout_.isOfHeights()) {
            const Query query = query_.on(layout_.shape);
            TILTH_TRY(const auto ground, groundOf(query));
            TILTH_TRY(const std::shared_ptr<const Grid<float>> heights,
                      query.derive({query.onGrid("heights in rows")}, gatherTiles, ground));
            return MapArray(heights);
        }
        TILTH_TRY(painter_, painterOf(true, query_.job));
        if (mapValues_ && mapShape_ == layout_.shape)
            return MapArray(mapValues_);
        TILTH_TRY(HeightPatch patch,
                  HeightPatch::paint(painter_, layout_.shape, layout_.shape.whole(), query_.job));
        const auto shared = []<class T>(T values) {
            return MapArray(std::make_shared<const T>(std::move(values)));
        };
        if (layout_.map->raster == Raster::Colours) {
            TILTH_TRY(cover_, groundColoursOf(query_, &warnings));
            return shared(patch.colours(rampOf(project_),
                                        HeightStatistics::of(patch.heights.values()).range(), cover_));
        }
        if (layout_.map->raster == Raster::Normals)
            return shared(patch.normals(false));
        return shared(layout_.map->raster == Raster::Slopes ? patch.slopes()
                                                            : std::move(patch).takeHeights());
    }

    Result<> warnOfMap(Warnings& warnings) const {
        if (layout_.map->isOfField)
            warnOfFlatGround(project_, warnings);
        else
            warnings +=
                capsOn(query_.on(layout_.shape),
                       layout_.map->raster == Raster::Colours ? CapsOf::CoveredGround : CapsOf::BareGround);
        if (mapShape_)
            warnings += capOf(fmt::format("the {} map", layout_.map->name), *mapShape_, layout_.shape);
        if (layout_.map->name == "water") {
            TILTH_TRY(const auto water, waterOf(query_.on(*mapShape_).silent()));
            warnings += waterWarnings(project_, *water);
        }
        return {};
    }

    /// Tiles share one range, whether they are written together or alone. Eroding a large world finely just
    /// to find it would take too long, so there it comes from a coarser grid, with room for finer gullies.
    Result<Range> rangeOfAllTiles(const Job& job) const {
        const GridShape coarse = layout_.shape.thinnedTo(512);
        const bool hasRivers = std::ranges::any_of(recipe_.layers, [](const LayerRecipe& layer) {
            return layer.settings.as<ErosionLayer>() && !layer.settings.as<ErosionLayer>()->isClassic();
        });
        if (!hasRivers || layout_.map->values || layout_.shape == layout_.shape.thinnedTo(2048)) {
            TILTH_TRY(const HeightStatistics all, measureHeights(painter_, layout_.shape, job));
            return all.range();
        }
        TILTH_TRY(const auto all, heightStatisticsOf(query_.on(coarse).during(job)));
        const double room = layout_.isOfHeights() ? 0.03 * all->range().span() : 0;
        return Range{all->range().min - room, all->range().max + room};
    }

    Result<Painter> painterOf(bool keepsVoids, const Job& job) {
        const Query query =
            (keepsVoids || layout_.map->isOfField ? query_ : query_.withVoidsFilled()).during(job);
        if (layout_.map->raster == Raster::Masked)
            return maskPainter(query);
        if (!layout_.map->values)
            return heightPainterOf(query.on(layout_.shape));
        // More samples than the terrain's show more of the land, but say nothing new of a field.
        const bool isFiner = !layout_.map->isOfField && layout_.shape.columns > query.shape.columns;
        TILTH_TRY(MapValues map,
                  layout_.map
                      ->values(isFiner ? query.on(layout_.shape.thinnedTo(std::max(
                                             {query.shape.columns, query.shape.rows, Drainage::mostCells})))
                                       : query)
                      .at("--map"));
        mapShape_ = map.shape;
        mapValues_ = map.values;
        if (!keepsVoids) {
            // What is still not known is written as the worst.
            const auto least = float(std::min(HeightStatistics::of(map.values->values()).range().min, 0.0));
            map.values = std::make_shared<const Grid<float>>(
                map.values->map([&](float value) { return std::isnan(value) ? least : value; }));
        }
        return resamplingPainter(map.values, map.shape, layout_.shape);
    }
    Result<Painter> maskPainter(const Query& query) {
        TILTH_TRY(const Node* node,
                  findByName(project_, request_.map->substr(request_.map->find(':') + 1)).at("--map"));
        if (!node->as<Mask>() && !findNodeKind(Mask::kind().name)->mayStandIn(node->kind()))
            return fail("--map: {} is no mask, and cannot hold any", node->name);
        mapShape_ = layout_.shape.thinnedTo(Drainage::mostCells);
        TILTH_TRY(const Weights weights, maskWeightsOf(query, *node, mapShape_));
        return resamplingPainter(weights, *mapShape_, layout_.shape);
    }

    /// On an even scale, nearly all of these would be black.
    bool isLogarithmic() const {
        const std::string_view map = layout_.map->name;
        return isSixteenBit() && !request_.range && (map == "flow" || map == "streams" || map == "wetness");
    }

    bool isGisFormat() const { return extension_.starts_with(".tif") || extension_ == ".asc"; }
    bool isSixteenBit() const { return extension_ == ".png" || extension_ == ".r16" || extension_ == ".raw"; }

    Result<> exportTile(glm::ivec2 tile, const Job& job) {
        const Path file = request_.tiles ? withSuffix(request_.file, fmt::format("x{}_y{}", tile.x, tile.y),
                                                      request_.file.extension().string())
                                         : request_.file;
        const Window window = layout_.tileWindow(tile);
        TILTH_TRY(HeightPatch patch, HeightPatch::paint(painter_, layout_.shape, window, job.part(0, 0.2)));
        const HeightStatistics heights = HeightStatistics::of(patch.heights.values());
        range_ = range_.value_or(heights.range());
        const bool outside = heights.span.low < range_->min || heights.span.high > range_->max;
        clipped_ = clipped_ || (outside && layout_.isOfHeights() && isSixteenBit());

        const bool marksVoids = isGisFormat() && !layout_.map->isPicture();
        if (heights.voids == 0 || marksVoids)
            return writeMap(file, std::move(patch), job.part(0.2, 1));
        const Grid<std::uint8_t> mask = oriented(patch.mask());
        if (!filledPainter_) {
            TILTH_TRY(filledPainter_, painterOf(false, job.silent()));
        }
        TILTH_TRY(patch, HeightPatch::paint(filledPainter_, layout_.shape, window, job.part(0.2, 0.4)));
        TILTH_CHECK(writeMap(file, std::move(patch), job.part(0.4, 0.9)));
        return output_.addWith(withSuffix(file, "mask", ".png"),
                               [&](const Path& path) { return writePng(path, mask, job.part(0.9, 1)); });
    }

    template <class T>
    Grid<T> oriented(Grid<T> grid) const {
        if (layout_.summary({}).southFirst)
            grid.flipRows();
        return grid;
    }

    Result<> writeMap(const Path& file, HeightPatch patch, const Job& job) {
        const RasterPlace place = placeOf(patch.window);
        switch (layout_.map->raster) {
        default:
            return writeValues(file, oriented(std::move(patch).takeHeights()), *range_, place, job);
        case Raster::Slopes:
            return writeValues(file, patch.slopes(), {0, 90}, place, job);
        case Raster::Colours:
            return writeImage(file, patch.colours(rampOf(project_), *range_, cover_), place, job);
        case Raster::Normals:
            return writeImage(file, patch.normals(layout_.engine && layout_.engine->greenIsSouth), place,
                              job);
        case Raster::Splats:
            break;
        }
        return writeSplats(file, patch, job);
    }

    RasterPlace placeOf(const Window& window) const {
        const Georeference scene = georeferenceOf(project_);
        const double unit = scene.metresPerUnit();
        const glm::dvec2 cell = exactCell() / unit;
        const glm::dvec2 fromCentre(window.column - layout_.shape.columns / 2.0,
                                    layout_.shape.rows / 2.0 - window.row);
        return {{scene.toCrs({}) + fromCentre * cell, {cell.x, 0}, {0, -cell.y}},
                scene.crs.empty() || !isGisFormat() ? "" : Crs::parse(scene.crs)->wkt(),
                std::nullopt,
                std::string(layout_.map->unit)};
    }

    /// Dividing the width again could change the cell size's last digit.
    glm::dvec2 exactCell() const {
        return layout_.shape == recipe_.terrain.shape()
                   ? recipe_.terrain.cell * glm::dvec2(1, recipe_.terrain.stretch)
                   : glm::dvec2(layout_.shape.cellWidth(), layout_.shape.cellDepth());
    }

    /// The source's own value, unless a height could be mistaken for it.
    std::optional<double> nodataFor(const Grid<float>& values) const {
        std::optional<double> nodata;
        for (const LayerRecipe& layer : recipe_.layers)
            if (const auto* imported = layer.settings.as<ElevationLayer>();
                imported && !imported->nodata.empty())
                nodata = parseNumber(imported->nodata).value_or(NAN);
        const bool mustBeNumber = extension_ == ".asc";
        if (!nodata && !mustBeNumber && HeightStatistics::of(values.values()).voids == 0)
            return std::nullopt;
        for (const double candidate : {nodata.value_or(-9999), -9999.0})
            if ((!mustBeNumber || std::abs(candidate) < 1e9) &&
                std::ranges::count(values.values(), float(candidate)) == 0)
                return candidate;
        return -9'999'999;
    }

    Result<> writeValues(const Path& file, Grid<float> values, Range range, RasterPlace place,
                         const Job& job) {
        if (isGisFormat())
            place.nodata = nodataFor(values);
        if (isLogarithmic()) {
            values =
                values.map([&](float value) { return float(std::log1p(std::max(value - range.min, 0.0))); });
            range = {0, std::log1p(range.span())};
        }
        TILTH_CHECK(output_.addWith(file, [&](const Path& path) {
            if (isSixteenBit())
                return extension_ == ".png" ? writePng(path, toLevels(values, range), job)
                                            : writeRaw(path, toLevels(values, range));
            if (isGisFormat())
                return extension_ == ".asc" ? writeAsc(path, values, place, job)
                                            : writeGeoTiff(path, std::move(values), place, job);
            return extension_ == ".exr" ? writeExr(path, values) : writeRaw(path, values);
        }));
        return extension_ == ".asc" && !place.crs.empty()
                   ? output_.add(Path(file).replace_extension(".prj"), prjText(place.crs))
                   : Result<>();
    }

    Result<> writeImage(const Path& file, const Image& image, const RasterPlace& place, const Job& job) {
        return output_.addWith(file, [&](const Path& path) {
            return isGisFormat() ? writeGeoTiff(path, image, place, job) : writePng(path, image, job);
        });
    }

    Result<> writeSplats(const Path& file, const HeightPatch& patch, const Job& job) {
        std::vector<const Node*> bands = project_.all(Band::kind());
        if (bands.empty())
            return fail("the scene has no colour bands to make splat maps of");
        std::ranges::stable_sort(bands, {},
                                 [&](const Node* band) { return band->as<Band>()->upperIn(*range_); });
        const auto count = double(bands.size());
        for (int band = 0; band < count; ++band)
            TILTH_CHECK(output_.addWith(
                withSuffix(file, fmt::format("{}_{}", band + 1, asFileName(bands[band]->name)), ".png"),
                [&](const Path& path) {
                    return writePng(path, patch.splat(rampOf(project_).over(*range_), *range_, band),
                                    job.part(band / count, (band + 1) / count));
                }));
        return {};
    }

    const Query& query_;
    const Project& project_;
    const ExportRequest& request_;
    const TerrainRecipe& recipe_;
    RasterLayout layout_;
    OutputSet& output_;
    std::string extension_;
    Painter painter_;
    Painter filledPainter_; // Made at the first void that needs it.
    GroundCover cover_;
    std::optional<GridShape> mapShape_; // Of a map that is not made from the heights a tile at a time.
    std::shared_ptr<const Grid<float>> mapValues_;
    std::optional<Range> range_;
    bool clipped_ = false;
};

} // namespace

Grid<std::uint16_t> toLevels(const Grid<float>& values, Range range) {
    const double perUnit = range.span() > 0 ? 65535 / range.span() : 0;
    Grid<std::uint16_t> levels(values.columns(), values.rows());
    parallelFor(values.rows(), [&](int row) {
        std::ranges::transform(values.row(row), levels.row(row).begin(), [=](float value) {
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
            return std::uint16_t(std::clamp((value - range.min) * perUnit + 0.5, 0.0, 65535.0));
        });
    });
    return levels;
}

Path withSuffix(const Path& file, std::string_view suffix, std::string_view extension) {
    return file.parent_path() / fmt::format("{}_{}{}", file.stem().string(), suffix, extension);
}

Result<std::vector<Path>> exportMaps(const Query& query, const Path& file,
                                     const std::vector<const MapKind*>& maps, Warnings& warnings) {
    OutputSet output;
    for (const MapKind* map : maps) {
        const bool isFirst = map == maps.front();
        ExportReport report;
        TILTH_CHECK(exportRaster(
            query,
            {isFirst ? file
                     : withSuffix(file, map->name.substr(map->name.find('-') + 1), file.extension().string()),
             std::string(map->name)},
            output, report));
        warnings += isFirst ? report.warnings : Warnings();
    }
    return output.commit();
}

Result<MapArray> mapArrayOf(const Query& query, const std::string& map, std::optional<glm::ivec2> size,
                            Warnings& warnings) {
    TILTH_CHECK(query.needTerrain());
    if (const MapKind* kind = findMap(map);
        kind && (kind->raster == MapKind::Raster::Splats || kind->raster == MapKind::Raster::Materials))
        return fail("--map: {} is several maps, which an export writes", map);
    const ExportRequest request{.file = "array.tif", .map = map, .size = size};
    TILTH_TRY(const RasterLayout layout, RasterLayout::of(query.shape, request));
    OutputSet unused;
    return RasterExporter(query, request, layout, unused).array(warnings);
}

Result<> exportRaster(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report) {
    TILTH_CHECK(query.needTerrain());
    TILTH_TRY(const RasterLayout layout, RasterLayout::of(query.shape, request));
    if (layout.map->raster == MapKind::Raster::Materials) {
        report.raster = layout.summary({0, 1});
        return exportWeights(query, request, layout, output, report.warnings);
    }
    TILTH_TRY(report.raster, RasterExporter(query, request, layout, output).run(query.job, report.warnings));
    return {};
}

} // namespace tilth
