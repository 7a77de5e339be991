#include "commands/Command.h"
#include "documents/Export.h"

namespace tilth {
namespace {

Result<Outcome> runExport(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    ExportRequest request{.file = *arguments.text("FILE"), .map = arguments.text("--map")};
    TILTH_TRY(request.size, arguments.pair("--size", 'x'));
    TILTH_TRY(request.range, arguments.range("--range"));
    TILTH_TRY(const ExportReport report, exportProject(call.project, request, call.job));

    call.warnings.insert(call.warnings.end(), report.warnings.begin(), report.warnings.end());
    Outcome outcome;
    for (const Path& file : report.files) {
        outcome.json["files"].push_back(file.string());
        outcome.summary += fmt::format("Wrote {}\n", file.string());
    }
    if (const auto& raster = report.raster) {
        outcome.json.update({{"columns", raster->columns},
                             {"rows", raster->rows},
                             {"min_m", raster->range.min},
                             {"max_m", raster->range.max}});
        outcome.summary += fmt::format("{} x {} samples, heights {:.2f} to {:.2f} m\n", raster->columns,
                                       raster->rows, raster->range.min, raster->range.max);
    }
    return outcome;
}

} // namespace

Command exportCommand() {
    return {"export",
            "Write heights, maps or sensors for another program",
            "tilth export island.xml island.png",
            SceneUse::Reads,
            {{"FILE", "", "Its extension picks the format"},
             {"--map", "NAME", "height (the default) or colour"},
             {"--size", "WxH", "Samples over the whole terrain; its own by default"},
             {"--range", "MIN:MAX", "The heights that 0 and 65535 stand for; the terrain's own by default"}},
            runExport};
}

} // namespace tilth
