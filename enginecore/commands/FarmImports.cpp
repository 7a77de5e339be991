#include "commands/FarmImports.h"

#include "base/Text.h"
#include "importers/LayerImport.h"
#include "importers/PlanImport.h"
#include "importers/ReadingsImport.h"
#include "importers/WeatherImport.h"
#include "project/Farm.h"
#include "project/TerrainQueries.h"

namespace tilth {

namespace {

Result<Project> withPivot(const Project& project, std::string_view text, Warnings& warnings) {
    const auto parts = split(text, ',');
    if (parts.size() != 3 || !parseNumber(parts[0]) || !parseNumber(parts[1]) ||
        !Range{1, 5000}.contains(parseNumber(parts[2]).value_or(0)))
        return fail("'{:.60}' is not LON,LAT,RADIUS, with a radius from 1 to 5,000 m", text);
    TILTH_TRY(const Point centre, placeInScene(project, {*parseNumber(parts[0]), *parseNumber(parts[1])}));
    const Region circle = pivotOutline(centre, *parseNumber(parts[2]));
    TILTH_TRY(const Project added, addField(project, "pivot", circle));
    if (const double share = added.find(added.newest())->as<Field>()->outline->area() / circle.area();
        share < 0.999)
        warnings.push_back(
            fmt::format("{:.1f}% of the pivot lies in other fields, and is left to them", 100 - 100 * share));
    return added;
}

Result<> importMeasured(const Invocation& call, const TableOptions& tables, Outcome& outcome) {
    Project& project = *outcome.project;
    if (const auto file = call.arguments.text("--weather")) {
        const Query query = call.query.about(project);
        TILTH_CHECK(query.needTerrain());
        TILTH_TRY(project, extendWeather(query, *file, tables, call.warnings));
        const WeatherRecord record = project.only<Weather>()->record();
        outcome.summary += fmt::format("The weather runs from {} to {}\n", formatDate(record.start),
                                       formatDate(record.dateOf(record.days.size() - 1)));
    }
    Merged tally;
    for (const std::string& file : call.arguments.list("--readings")) {
        TILTH_TRY(project, importReadings(project, file, tables, tally, call.job.silent(), call.warnings));
    }
    if (call.arguments.has("--readings")) {
        outcome.json["readings"] = {
            {"added", tally.added}, {"known", tally.known}, {"conflicting", tally.contrary}};
        outcome.summary += fmt::format(
            "Added {}; {} were there already. Sensors with readings are locked in place\n",
            counted(std::int64_t(tally.added), "reading"), withThousands(std::int64_t(tally.known)));
    }
    return {};
}

} // namespace

Result<Point> placeInScene(const Project& project, Point given) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    const Georeference scene = georeferenceOf(project);
    TILTH_TRY(const PointMap toScene, mapToScene(scene, scene.crs.empty() ? "" : wgs84));
    const auto place = scene.crs.empty() ? given : toScene(given);
    constexpr double farthestYard = 20'000; // Beyond LoRa's reach, and so a slip of the keyboard.
    if (!place || !recipe.terrain.shape().extent().grown(farthestYard).contains(*place))
        return fail("{},{} misses the terrain by over {:g} km; give {}", given.x, given.y,
                    farthestYard / 1000,
                    scene.crs.empty() ? "metres east and north of its centre"
                                      : "the longitude first, and then the latitude");
    return *place;
}

Result<> importOntoFarm(const Invocation& call, const TableOptions& tables, Outcome& outcome) {
    Project& project = *outcome.project;
    const auto crs = call.arguments.text("--points-crs");
    for (const std::string& text : call.arguments.list("--pivot")) {
        TILTH_TRY(project, withPivot(project, text, call.warnings).at("--pivot"));
    }
    for (const std::string& text : call.arguments.list("--layer")) {
        TILTH_TRY(LayerRequest request, LayerRequest::parse(text).at("--layer"));
        request.crs = crs;
        request.tables = tables;
        TILTH_TRY(const ImportedLayer layer, importLayer(project, request, call.job.silent(), call.warnings));
        project = layer.project;
        outcome.json["layers"].push_back({{"name", request.name},
                                          {"origin", layer.origin},
                                          {"points", layer.points},
                                          {"outliers", layer.outliers},
                                          {"cross_validated_rmse", layer.error}});
        outcome.summary += fmt::format("The layer {} is from {}\n", request.name, layer.origin);
    }
    if (const auto file = call.arguments.text("--sensors")) {
        std::vector<Moved> moves;
        Result<Project> surveyed = importSurvey(project, *file, crs, tables, moves, call.warnings);
        if (!surveyed) {
            std::string message = surveyed.error().message;
            const size_t flag = message.find("--crs");
            return Error{flag == std::string::npos ? message : message.insert(flag + 2, "points-")};
        }
        project = *surveyed;
        for (const auto& [name, metres] : moves) {
            outcome.json["moved"].push_back({{"id", name}, {"distance_m", metres}});
            outcome.summary += std::isnan(metres) ? fmt::format("{} is new\n", name)
                                                  : fmt::format("{} moved {:.2f} m\n", name, metres);
        }
    }
    return importMeasured(call, tables, outcome);
}

} // namespace tilth
