#include "Pairs.h"
#include "Scenes.h"
#include "exporters/Export.h"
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

const bool exports = [] {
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
