#include "importers/LayerImport.h"

#include "base/Text.h"
#include "geo/Rasterise.h"
#include "importers/PlanImport.h"
#include "io/RasterReader.h"
#include "io/Samples.h"
#include "io/table/Sheets.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "sensors/MapLayer.h"
#include "sensors/PointLog.h"

#include <set>

namespace tilth {

namespace {

Error missesTheFarm() {
    return fail(
        "it misses the farm; the likely cause is another place, another coordinate system, or swapped axes");
}

/// Over the farm, with cells of 2 m or more.
GridShape layerGridOver(const Extent& farm, int mostSamples) {
    const double longest = std::max(farm.size().x, farm.size().y);
    const double cell = std::max(longest / mostSamples, std::min(2.0, longest / 64));
    const glm::ivec2 cells = glm::ceil(farm.size() / cell) + 4.0;
    return {cells.x + 1, cells.y + 1, cells.x * cell, cells.y * cell};
}

WeightMap mapOf(const Grid<float>& values, const GridShape& shape, Point centre) {
    return {makeFloatBlob(values.values()),
            shape.columns,
            shape.rows,
            shape.width,
            shape.depth,
            centre.x,
            centre.y};
}

Result<MapLayer> layerOfAreas(const Samples& samples, const PointMap& toScene, const Extent& farm,
                              Warnings& warnings) {
    const GridShape shape = layerGridOver(farm, 1024);
    const Extent cells = shape.extent().grown(shape.cellWidth() / 2);
    const PixelFrame frame{{cells.min + farm.centre(), cells.max + farm.centre()}, shape.columns, shape.rows};
    std::vector<std::pair<Region, std::string>> areas;
    std::set<std::string> classes;
    bool hasText = false;
    for (auto [area, text] : samples.areas)
        if (const auto placed = mapRegion(area, toScene);
            placed && placed->extent().overlaps(farm) && !trim(text).empty()) {
            std::ranges::replace(text, ';', ',');
            hasText = hasText || !parseNumber(text);
            classes.insert(areas.emplace_back(*placed, text).second);
        }
    constexpr size_t mostClasses = 40;
    if (hasText && classes.size() > mostClasses)
        return fail(
            "the column {} holds text, with {} different values; a layer takes numbers, or up to {} classes",
            samples.column, classes.size(), mostClasses);
    if (hasText)
        warnings.push_back(fmt::format("the column {} holds text, so its {} values are taken as classes",
                                       samples.column, classes.size()));
    Grid<float> values(shape.columns, shape.rows, NAN);
    for (const auto& area : areas) {
        const auto value = float(hasText ? double(std::distance(classes.begin(), classes.find(area.second)))
                                         : *parseNumber(area.second));
        forEachSpan(frame, area.first, [&](int row, int first, int end) {
            std::fill_n(&values(first, row), end - first, value);
        });
    }
    return MapLayer{mapOf(values, shape, farm.centre()), "",
                    hasText ? fmt::format("{}", fmt::join(classes, ";")) : "",
                    counted(std::ssize(areas), "polygon")};
}

Result<MapLayer> layerOfLog(const Samples& samples, const PointMap& toScene, const Extent& farm,
                            const Job& job, ImportedLayer& facts, Warnings& warnings) {
    if (samples.texts > samples.values.size() / 20)
        return fail("the column {} holds text, such as '{:.40}', and a log of points needs numbers",
                    samples.column, samples.firstText);
    const GridShape shape = layerGridOver(farm, 500);
    PointLog log;
    for (size_t index = 0; index < samples.places.size(); ++index)
        if (const auto place = toScene(samples.places[index]);
            place && shape.extent().contains(*place - farm.centre())) {
            log.places.push_back(*place);
            log.values.push_back(samples.values[index]);
        }
    if (log.places.empty() && !samples.places.empty())
        return missesTheFarm();
    const auto note = [&](size_t count, std::string_view why) {
        if (count > 0)
            warnings.push_back(fmt::format("{} left out, {}", counted(std::int64_t(count), "point"), why));
    };
    note(samples.missing, "for having no number");
    note(samples.places.size() - log.places.size(), "for lying beyond the farm");
    note(facts.outliers = log.dropOutliers(), "as far from the values around them");
    TILTH_TRY(const KrigedLog kriged, krigeLog(log, shape, farm.centre(), job));
    facts.points = log.places.size();
    facts.error = kriged.error;
    if (!(kriged.error < 0.95 * kriged.spread) && kriged.spread > 0)
        warnings.emplace_back(
            "kriging guesses its values no better than their mean does, so the map shows mostly noise");
    return MapLayer{mapOf(kriged.values, shape, farm.centre()), "", "",
                    fmt::format("kriged from {} in cells of {:.2g} m, with a cross-validated error of {:.3g} "
                                "against a spread of {:.3g}",
                                counted(std::ssize(log.places), "point"), shape.cellWidth(), kriged.error,
                                kriged.spread)};
}

Result<MapLayer> readLayer(const Project& project, const LayerRequest& request, const Job& job,
                           ImportedLayer& facts, Warnings& warnings) {
    const std::string file = request.file.string();
    const Path plain = extensionOf(request.file) == ".gz" ? request.file.stem() : request.file;
    if (!isTableFile(plain) &&
        std::ranges::count(words(".geojson .json .shp .gpkg .gml .zip"), extensionOf(plain)) == 0) {
        TILTH_TRY(const RasterSource source, openRaster(request.file, {}, warnings));
        if (!request.column.empty() || source.header.bands > 1)
            warnings.push_back(fmt::format("{}: of a raster only the first band is read", file));
        TILTH_TRY(const WeightMap map, readOntoTerrain(project, source, request.file, job, warnings));
        return MapLayer{map, "", "", "a raster"};
    }
    const Georeference scene = georeferenceOf(project);
    TILTH_TRY(const Samples samples,
              readSamples(request.file, request.column, !scene.crs.empty(), request.tables, warnings));
    TILTH_TRY(const PointMap toScene, mapFor({{}, samples.frame, samples.crs}, scene, request.crs).at(file));
    const Extent farm = fieldOf(project)->extent();
    Warnings own;
    TILTH_TRY(MapLayer layer, (samples.areas.empty() ? layerOfLog(samples, toScene, farm, job, facts, own)
                                                     : layerOfAreas(samples, toScene, farm, own))
                                  .at(file));
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", file, warning));
    if (const size_t open = samples.column.find_first_of("(["); open != std::string::npos)
        layer.unit = samples.column.substr(open + 1, samples.column.find_first_of(")]", open) - open - 1);
    layer.origin = fmt::format("{}, {}", samples.column, layer.origin);
    return layer;
}

bool hasValuesIn(const MapLayer& layer, const Region& field) {
    const PixelFrame frame{field.extent(), 64, 64};
    bool has = false;
    forEachSpan(frame, field, [&](int row, int first, int end) {
        for (int column = first; column < end && !has; ++column)
            has = !std::isnan(layer.valueAt(frame.centreOf(column, row)));
    });
    return has;
}

} // namespace

Result<LayerRequest> LayerRequest::parse(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size())
        return fail("'{:.60}' is not NAME=FILE or NAME=FILE:COLUMN", text);
    const std::string_view rest = text.substr(equals + 1);
    // Either may have a colon of its own.
    std::error_code unreadable;
    size_t colon = rest.find(':');
    while (colon != std::string_view::npos && !std::filesystem::exists(rest.substr(0, colon), unreadable))
        colon = rest.find(':', colon + 1);
    return LayerRequest{std::string(text.substr(0, equals)), rest.substr(0, colon),
                        colon == std::string_view::npos ? "" : std::string(rest.substr(colon + 1))};
}

Result<ImportedLayer> importLayer(const Project& project, const LayerRequest& request, const Job& job,
                                  Warnings& warnings) {
    TILTH_CHECK(fieldOf(project));
    if (request.name.find(',') != std::string::npos)
        return fail("a layer's name may have no comma, since commas part the names in a list");
    ImportedLayer made;
    TILTH_TRY(MapLayer layer, readLayer(project, request, job, made, warnings));
    const Farm farm(project);
    std::vector<std::string> missed;
    for (const Farm::Plot& field : farm.fields())
        if (!hasValuesIn(layer, field.area.region()))
            missed.push_back(field.name());
    if (missed.size() == farm.fields().size())
        return Result<ImportedLayer>(missesTheFarm()).at(request.file.string());
    if (!missed.empty())
        warnings.push_back(fmt::format("{}: it has no values in {}", request.file.string(), someOf(missed)));
    made.origin = layer.origin =
        fmt::format("{}: {}", asPlainText(request.file.filename().string()), layer.origin);
    const std::vector<const Node*> layers = project.all(MapLayer::kind());
    const auto same = std::ranges::find(layers, request.name, &Node::name);
    TILTH_TRY(made.project, same == layers.end() ? addNode(project, {request.name, layer})
                                                 : setSettings(project, (*same)->id, layer));
    return made;
}

} // namespace tilth
