#include "base/Text.h"
#include "commands/Command.h"
#include "commands/FarmImports.h"
#include "commands/Requests.h"
#include "commands/Tables.h"
#include "importers/FieldImport.h"
#include "project/Edits.h"
#include "scenefile/Presets.h"

namespace tilth {
namespace {

std::vector<Option> withImportOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--dem", "FILE", "An elevation model, heightmap, survey or point cloud; repeat it for tiles", true},
         {"--crs", "EPSG:N|local", "Its coordinate system"},
         {"--z-unit", "m|ft|ftUS", "The unit of its heights"},
         {"--nodata", "V", "A value that marks its voids"},
         {"--range", "MIN:MAX", "The heights of a picture's black and white"},
         {"--cell", "METRES", "The distance between samples"},
         {"--size", "WxH", "Samples of a new terrain, or in a RAW file"},
         {"--bits", "8|16|32", "Per sample of a RAW file; 32 is floats"},
         {"--byte-order", "little|big", "Of a RAW file"},
         {"--first-row", "north|south", "Of a picture or RAW file"},
         {"--encoding", "NAME", "Of a colour picture: terrain-rgb, terrarium or grey"},
         {"--fill-voids", "", "Give places without data a height"},
         {"--field", "FILE", "A file of field boundaries"},
         {"--feature", "all|ID...", "Which fields: their ids or names, as tilth fields lists them", true,
          false, true},
         {"--pivot", "LON,LAT,RADIUS",
          "Add the field of a centre pivot, with its radius in metres; may be repeated", true},
         {"--layer", "NAME=FILE[:COLUMN]",
          "A map such as yield: a raster, polygons or logged points; may be repeated", true},
         {"--sensors", "FILE", "Where the sensors were really put, by name"},
         {"--readings", "FILE", "What the sensors measured; only what is new is added. It may be repeated",
          true},
         {"--weather", "FILE", "Recorded weather, which is joined to the scene's"},
         {"--points-crs", "EPSG:N",
          "Of the eastings and northings of layers and sensors; the scene's by default"},
         {"--field-crs", "EPSG:N|local", "The boundaries' coordinate system"},
         {"--photo", "FILE", "An image to lay on the ground"},
         {"--bands", "R,G,B", "Which of its bands are red, green and blue, such as 3,2,1"}});
    return withTableOptions(withReadingOptions(std::move(options)));
}

Result<> checkImportUsage(const Arguments& arguments) {
    for (const char* flag : {"--crs", "--z-unit", "--nodata", "--range", "--bits", "--byte-order",
                             "--first-row", "--encoding", "--fill-voids"})
        if (arguments.has(flag) && !arguments.has("--dem"))
            return fail("{} describes the file given with --dem", flag);
    for (const char* flag : {"--feature", "--field-crs"})
        if (arguments.has(flag) && !arguments.has("--field"))
            return fail("{} describes the file given with --field", flag);
    if (arguments.has("--points-crs") && !arguments.has("--layer") && !arguments.has("--sensors"))
        return fail("--points-crs describes the files given with --layer and --sensors");
    if (arguments.has("--depths") && !arguments.has("--readings"))
        return fail("--depths describes the files given with --readings");
    if (arguments.has("--bands") && !arguments.has("--photo"))
        return fail("--bands describes the file given with --photo");
    if (arguments.has("--preset") && (arguments.has("--dem") || arguments.has("--field")))
        return fail("give --preset, or --dem and --field, not both");
    return {};
}

Result<Project> withGrid(const Project& project, const Arguments& arguments) {
    TILTH_TRY(const auto size, arguments.pair("--size", 'x'));
    TILTH_TRY(const auto cell, arguments.number("--cell"));
    if (!size && !cell)
        return project;
    auto terrain = project.onlyOrUsual<Terrain>();
    terrain.columns = size ? size->x : terrain.columns;
    terrain.rows = size ? size->y : terrain.rows;
    TILTH_CHECK(checkFitsInMemory(terrain.columns, terrain.rows).at("--size"));
    terrain.cell = cell.value_or(terrain.cell);
    return setOnly(project, terrain);
}

Result<Outcome> importOnto(const Project& project, const Invocation& call) {
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    TILTH_TRY(const ImportRequest request, importRequestFrom(call.arguments, tables));
    TILTH_TRY(const Imported imported, importInto(project, request, call.job, call.warnings));
    Outcome outcome{imported.project};
    if (!imported.elevation && !call.arguments.has("--preset") && call.project.size() > 1 &&
        call.arguments.has("--size"))
        call.warnings.emplace_back("--size was not used, since it describes a RAW file given with --dem");
    if (const auto& facts = imported.elevation) {
        const Terrain& terrain = *imported.project.only<Terrain>();
        outcome.json["source"] = {{"format", facts->format},     {"columns", facts->columns},
                                  {"rows", facts->rows},         {"crs", facts->crs},
                                  {"z_unit", facts->heightUnit}, {"resampled", facts->resampled},
                                  {"cropped", facts->cropped}};
        outcome.summary = fmt::format(
            "Read {} x {} samples of {}, with heights in {}, in {}\nThe terrain has {} x {} samples, {:g} m "
            "apart{}{}\n",
            facts->columns, facts->rows, facts->format, facts->heightUnit,
            facts->crs.empty() ? "no coordinate system" : facts->crs, terrain.columns, terrain.rows,
            terrain.cell, facts->cropped ? ", around the field" : "", facts->resampled ? ", resampled" : "");
        if (facts->hasCanopy)
            outcome.summary += "The points that are not of the ground give the canopy\n";
        if (call.arguments.has("--size") && !facts->format.ends_with("RAW"))
            call.warnings.emplace_back(
                "--size was not used, since the file gives its own; --cell resamples a placed grid");
    }
    TILTH_CHECK(importOntoFarm(call, tables, outcome));
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

Result<Outcome> runNew(const Invocation& call) {
    Project start;
    if (!call.arguments.has("--dem") && !call.arguments.has("--field")) {
        TILTH_TRY(start, loadPreset(call.arguments.text("--preset").value_or(std::string(defaultPreset)),
                                    &call.warnings));
        TILTH_TRY(start, withGrid(start, call.arguments));
    }
    TILTH_TRY(Outcome outcome, importOnto(start, call));
    TILTH_TRY(outcome.project, setFromText(*outcome.project, call.arguments.list("--set"), &call.warnings));
    return outcome;
}

Result<Outcome> runFields(const Invocation& call) {
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    TILTH_TRY(const auto fields, listFields({*call.arguments.text("FILE"), std::nullopt,
                                             call.arguments.text("--field-crs"), tables}));
    Outcome outcome;
    for (const FieldChoice& field : fields) {
        outcome.json["fields"].push_back(
            {{"id", field.id}, {"name", field.name}, {"area_ha", field.hectares}});
        outcome.summary += fmt::format("{:>6} {:9.2f} ha  {}\n", field.id, field.hectares, field.name);
    }
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

} // namespace

std::vector<Command> importCommands() {
    return {
        {"new", "Make a scene, from a preset or from real ground",
         "tilth new farm.xml --dem dem.tif --field boundary.geojson", SceneUse::Creates,
         withImportOptions(
             {{"--preset", "NAME",
               "plain (the default), hills, island, mountains, glacier, desert, canyon, farmland, "
               "empty, or your own"},
              {"--set", "NAME.KEY=VALUE", "Change a parameter; may be repeated", true},
              {"--force", "", "Replace the file if it exists"}}),
         runNew, checkImportUsage},
        {"import", "Bring elevation, fields, a photo, map layers, sensors, readings or weather into a scene",
         "tilth import farm.xml --photo aerial.tif", SceneUse::Changes, withImportOptions({}),
         [](const Invocation& call) { return importOnto(call.project, call); },
         [](const Arguments& arguments) {
             const bool any = std::ranges::any_of(
                 words("--dem --field --photo --pivot --layer --sensors --readings --weather"),
                 [&](std::string_view flag) { return arguments.has(flag); });
             return any ? checkImportUsage(arguments)
                        : fail("import needs --dem, --field, --photo, --pivot, --layer, --sensors, "
                               "--readings or --weather");
         }},
        {"fields", "List the fields in a file of boundaries", "tilth fields parcels.gpkg", SceneUse::None,
         withTableOptions({{"FILE", "", "A file of field boundaries"},
                           {"--field-crs", "EPSG:N|local", "Its coordinate system"}}),
         runFields},
    };
}

} // namespace tilth
