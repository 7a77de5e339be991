#include "Pairs.h"
#include "Scenes.h"
#include "evaluation/ScatterInstances.h"
#include "exporters/Export.h"
#include "exporters/bundle/Bundle.h"
#include "project/Edits.h"
#include "scenefile/Presets.h"
#include "support/Scratch.h"

#include <gdal_priv.h>
#include <gdal_utils.h>

namespace tilth::bench {
namespace {

void timeExport(benchmark::State& state, ExportRequest request) {
    const test::Scratch scratch;
    request.file = scratch / request.file;
    for ([[maybe_unused]] auto iteration : state)
        if (const auto report = exportProject(Query(hillsWith(1025)), request); !report)
            state.SkipWithError(report.error().message.c_str());
    if (!request.tiles)
        state.counters["file_MB"] = double(file_size(request.file)) / 1e6;
}

/// The library behind gdal_translate, on our own export once that is in memory: it has only the writing to
/// do.
void timeTranslate(benchmark::State& state, const Path& name, const char* options) {
    const test::Scratch scratch;
    test::must(exportProject(Query(hillsWith(1025)), {.file = scratch / name, .size = glm::ivec2(4097)}));
    GDALAllRegister();
    const GDALDatasetUniquePtr ours(GDALDataset::Open((scratch / name).c_str()));
    const GDALDatasetUniquePtr source(GetGDALDriverManager()->GetDriverByName("MEM")->CreateCopy(
        "", ours.get(), FALSE, nullptr, nullptr, nullptr));
    const std::unique_ptr<GDALTranslateOptions, decltype(&GDALTranslateOptionsFree)> parsed(
        GDALTranslateOptionsNew(CPLStringList(CSLTokenizeString(options)).List(), nullptr),
        GDALTranslateOptionsFree);
    const std::string copy = scratch / ("copy-" + name.string());
    for ([[maybe_unused]] auto iteration : state)
        GDALClose(GDALTranslate(copy.c_str(), source.get(), parsed.get(), nullptr));
    state.counters["file_MB"] = double(std::filesystem::file_size(copy)) / 1e6;
}

double plantsIn(const Project& project) {
    const Query query(project);
    Warnings warnings;
    double count = 0;
    for (const ScatterInstances& scatter :
         test::must(scatterOf(query, *test::must(instancesOf(query)), warnings)))
        count += double(scatter.planting->count());
    return count;
}

/// The island, with as many more pines as make 200,000 plants.
Project woodedIsland() {
    const Project island = test::must(loadPreset("island"));
    const auto withPines = [&](double density) {
        return test::must(addNode(island, {.settings = Scatter{.density = density, .spacing = 0.5}}));
    };
    const double own = plantsIn(island);
    return withPines(100 * (201'000 - own) / (plantsIn(withPines(100)) - own));
}

/// From nothing evaluated to the files on the disk. With no engine, it is one GLB of the same scene.
void timeBundle(benchmark::State& state, std::optional<Target::Engine> engine) {
    static const Project island = woodedIsland();
    static const double plants = plantsIn(island);

    for ([[maybe_unused]] auto iteration : state)
        if (const test::Scratch scratch; engine)
            test::must(sendBundle(Query(island), {*engine, scratch / "level"}));
        else
            test::must(exportProject(Query(island), {.file = scratch / "level.glb"}));
    state.counters["plants"] = plants;
}

const bool exports = [] {
    add("bundle/glb", [](benchmark::State& state) { timeBundle(state, std::nullopt); });
    add("bundle/tilth", [](benchmark::State& state) { timeBundle(state, Target::Engine::Blender); });
    add("bundle-godot/tilth", [](benchmark::State& state) { timeBundle(state, Target::Engine::Godot); });
    add("bundle-unity/tilth", [](benchmark::State& state) { timeBundle(state, Target::Engine::Unity); });
    add("bundle-unreal/tilth", [](benchmark::State& state) { timeBundle(state, Target::Engine::Unreal); });
    add("bundle-gazebo/tilth", [](benchmark::State& state) { timeBundle(state, Target::Engine::Gazebo); });
    addOnOneThread("png", [](benchmark::State& state) {
        timeExport(state, {.file = "h.png", .size = glm::ivec2(4097)});
    });
    add("png/gdal", [](benchmark::State& state) { timeTranslate(state, "h.png", "-of PNG -co ZLEVEL=1"); });
    add("geotiff/tilth",
        [](benchmark::State& state) { timeExport(state, {.file = "h.tif", .size = glm::ivec2(4097)}); });
    add("geotiff/gdal", [](benchmark::State& state) {
        timeTranslate(state, "h.tif",
                      "-of GTiff -co COMPRESS=DEFLATE -co ZLEVEL=1 -co PREDICTOR=3 -co NUM_THREADS=ALL_CPUS");
    });
    add("export/r16-4097",
        [](benchmark::State& state) { timeExport(state, {.file = "h.r16", .size = glm::ivec2(4097)}); });
    return add("export/tiles-16385", [](benchmark::State& state) {
        timeExport(state, {.file = "h.r16", .size = glm::ivec2(16385), .tiles = glm::ivec2(8)});
    });
}();

} // namespace
} // namespace tilth::bench
