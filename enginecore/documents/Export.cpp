#include "documents/Export.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "io/Csv.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

namespace tilth {
namespace {

Result<> exportSensors(const Project& project, const Path& file, OutputSet& output, const Job& job) {
    TILTH_TRY(const SharedGround ground, groundOf(project, job));
    std::string table = "id,east_m,north_m,elevation_m\n";
    for (const Node* node : project.all(Sensor::kind())) {
        const Point place = node->as<Sensor>()->position();
        const auto height = ground ? ground->heightAt(place) : std::nullopt;
        table += fmt::format("{},{:.6f},{:.6f},{}\n", csvText(node->name), place.x, place.y,
                             height ? fmt::format("{:.3f}", *height) : "");
    }
    return output.add(file, table);
}

Result<RasterSummary> exportRaster(const Project& project, const ExportRequest& request, OutputSet& output,
                                   const Job& job) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    const glm::ivec2 size = request.size.value_or(glm::ivec2(recipe.terrain.columns, recipe.terrain.rows));
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > limits::samplesInMemory)
        return fail("a file holds 2 to {} samples a side", withThousands(limits::samplesInMemory));
    const bool png = extensionOf(request.file) == ".png";
    const bool colour = request.map == "colour";
    if (colour ? !png : request.map.value_or("height") != "height")
        return fail("the maps are height, and colour as .png");
    const GridShape shape = recipe.terrain.shape().resampled(size.x, size.y);
    TILTH_TRY(const Grid<float> heights, paintWindow(recipe.painter(shape), shape.whole(), job.part(0, 0.3)));
    const Range range = request.range.value_or(HeightStatistics::of(heights.values()).range());
    const ColourRamp ramp = rampOf(project);
    TILTH_CHECK(output.addWith(request.file, [&](const Path& file) {
        if (colour)
            return writePng(file,
                            heights.map([&](float h) { return ramp.colourAt(heightFraction(h, range)); }),
                            job.part(0.3, 1));
        const auto levels = heights.map([&](float h) {
            return std::uint16_t(std::lround(std::clamp(heightFraction(h, range), 0.0, 1.0) * 65535));
        });
        return png ? writePng(file, levels, job.part(0.3, 1)) : writeRaw(file, levels);
    }));
    return RasterSummary{shape.columns, shape.rows, range};
}

} // namespace

Result<ExportReport> exportProject(const Project& project, const ExportRequest& request, const Job& job) {
    const std::string extension = extensionOf(request.file);
    ExportReport report;
    OutputSet output;
    if (extension == ".csv") {
        TILTH_CHECK(exportSensors(project, request.file, output, job));
    } else if (extension == ".png" || extension == ".r16" || extension == ".raw") {
        TILTH_TRY(report.raster, exportRaster(project, request, output, job));
    } else {
        return fail("{}: the extension picks the format; use .png, .r16, .raw or .csv",
                    request.file.string());
    }
    TILTH_CHECK(job.proceed());
    TILTH_TRY(report.files, output.commit());
    return report;
}

} // namespace tilth
