#include "documents/Export.h"

#include "documents/MeshExport.h"
#include "documents/PlanPage.h"
#include "documents/RasterExport.h"
#include "documents/SceneExport.h"
#include "documents/SceneFile.h"
#include "documents/SensorExport.h"

#include <array>

namespace tilth {
namespace {

Result<> refuseFlags(const ExportRequest& request, const std::vector<std::string_view>& allowed) {
    const std::array<std::pair<std::string_view, bool>, 7> given{
        {{"--map", request.map.has_value()},
         {"--for", request.engine.has_value()},
         {"--size", request.size.has_value()},
         {"--range", request.range.has_value()},
         {"--tiles", request.tiles.has_value()},
         {"--only-tile", request.onlyTile.has_value()},
         {"--error", request.error.has_value()}}};
    for (const auto& [flag, isGiven] : given)
        if (isGiven && std::ranges::count(allowed, flag) == 0)
            return fail("{} does not apply to a {} file", flag, extensionOf(request.file));
    return {};
}

} // namespace

Result<ExportReport> exportProject(const Project& project, const ExportRequest& request, const Job& job) {
    const auto isOneOf = [extension = extensionOf(request.file)](const auto& extensions) {
        return std::ranges::count(extensions, extension) > 0;
    };
    ExportReport report;
    OutputSet output;
    if (isOneOf(rasterExtensions)) {
        TILTH_CHECK(refuseFlags(request, {"--map", "--for", "--size", "--range", "--tiles", "--only-tile"}));
        TILTH_TRY(report.raster, exportRaster(project, request, output, job, report.warnings));
    } else if (isOneOf(meshExtensions)) {
        TILTH_CHECK(refuseFlags(request, {"--size", "--error"}));
        TILTH_TRY(report.mesh, exportMesh(project, request, output, job, report.warnings));
    } else if (isOneOf(sensorExtensions)) {
        TILTH_CHECK(refuseFlags(request, {}));
        TILTH_CHECK(exportSensors(project, request.file, output, job, report.warnings));
    } else if (extensionOf(request.file) == ".html") {
        TILTH_CHECK(refuseFlags(request, {}));
        TILTH_TRY(const std::string page,
                  planPage(project, request.file.stem().string(), job, report.warnings));
        TILTH_CHECK(output.add(request.file, page));
    } else if (extensionOf(request.file) == ".xml") {
        TILTH_CHECK(refuseFlags(request, {}));
        TILTH_TRY(report.files, exportGathered(project, request.file, job, report.warnings));
        return report;
    } else {
        return fail("{}: the extension picks the format. Use {} for heights and maps, {} for a mesh, {} for "
                    "sensors, .html for the plan, or .xml",
                    request.file.string(), fmt::join(rasterExtensions, " "), fmt::join(meshExtensions, " "),
                    fmt::join(sensorExtensions, " "));
    }
    TILTH_CHECK(job.proceed());
    TILTH_TRY(report.files, output.commit());
    return report;
}

} // namespace tilth
