#include "base/Text.h"
#include "commands/Command.h"
#include "commands/Requests.h"
#include "commands/Tables.h"
#include "drawing/Maps.h"
#include "importers/WeatherImport.h"

#include <ranges>

namespace tilth {
namespace {

Result<Outcome> runExport(const Invocation& call) {
    TILTH_TRY(ExportRequest request, exportRequestFrom(call.arguments));
    const TableOptions tables;
    if (const auto file = call.arguments.text("--weather")) {
        TILTH_TRY(request.weather, readStationWeather(call.query, *file, tables, false, call.warnings));
    }
    TILTH_TRY(const ExportReport report, exportProject(call.query, request));
    call.warnings += report.warnings;

    Outcome outcome;
    for (const Path& file : report.files) {
        outcome.json["files"].push_back(file.string());
        outcome.summary += fmt::format("Wrote {}\n", file.string());
    }
    if (report.files.size() > 8)
        outcome.summary = fmt::format("Wrote {} and {} more files\n", report.files.front().string(),
                                      report.files.size() - 1);
    if (const auto& raster = report.raster) {
        outcome.json.update({{"columns", raster->shape.columns},
                             {"rows", raster->shape.rows},
                             {"min_m", raster->range.min},
                             {"max_m", raster->range.max}});
        outcome.summary += fmt::format("{} x {} samples, from {:.2f} to {:.2f}\n", raster->shape.columns,
                                       raster->shape.rows, raster->range.min, raster->range.max);
        for (const EngineNumber& number : raster->numbers) {
            outcome.json["numbers"][number.key] = number.value;
            outcome.summary += fmt::format("  {:16} {:.10g}\n", number.label, number.value);
        }
    }
    if (const auto& mesh = report.mesh) {
        outcome.json.update({{"triangles", mesh->triangles}, {"error_m", mesh->error}});
        outcome.summary +=
            counted(std::int64_t(mesh->triangles), "triangle") +
            (call.project.only<Terrain>() ? fmt::format(", within {:.3g} m of every sample\n", mesh->error)
                                          : "\n");
    }
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

} // namespace

Command exportCommand() {
    static const std::string maps = mapNames(&MapKind::isExported) + "; the first by default";
    static const std::string formats =
        fmt::format("Where the extension does not tell: {}",
                    fmt::join(exportFormats() | std::views::transform(&ExportFormat::name), ", "));
    return {"export",
            "Write heights, maps, a mesh, the scene, sensors or the plan for another program",
            "tilth export island.xml island.png --for unreal",
            SceneUse::Reads,
            {{"FILE", "", "Its extension picks the format"},
             {"--map", "NAME", maps},
             {"--what", "NAME", formats},
             {"--for", "ENGINE", "unity, unreal, godot or gazebo. In a GLB it sets the units of lights"},
             {"--size", "WxH", "Samples over the whole terrain; its own by default"},
             {"--range", "MIN:MAX", "The heights that 0 and 65535 stand for; the terrain's own by default"},
             {"--tiles", "CxR", "Cut the raster into tiles that share their edges"},
             {"--only-tile", "X,Y", "Write just this tile, counted from 0,0 in the north-west"},
             {"--weather", "FILE", "A forecast, for --what week"},
             {"--error", "METRES", "How far a mesh may stray from the samples; 0 keeps every one"},
             {"--instancing", "",
              "Write a GLB's scatter with EXT_mesh_gpu_instancing, and not as a node for each copy"}},
            runExport};
}

} // namespace tilth
