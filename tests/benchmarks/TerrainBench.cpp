#include "Pairs.h"
#include "PeakMemory.h"
#include "documents/Export.h"
#include "documents/Presets.h"
#include "project/Edits.h"
#include "project/Evaluation.h"

#include <unistd.h>

namespace tilth::bench {
namespace {

void timeExport(benchmark::State& state, ExportRequest request) {
    const Path folder = std::filesystem::temp_directory_path() / fmt::format("tilth-bench-{}", ::getpid());
    std::filesystem::create_directory(folder);
    request.file = folder / request.file;
    const PeakMemory memory;
    for ([[maybe_unused]] auto iteration : state)
        if (const auto report = exportProject(*loadPreset(defaultPreset), request, {}); !report)
            state.SkipWithError(report.error().message.c_str());
    state.counters["peak_MB"] = memory.megabytes();
    std::filesystem::remove_all(folder);
}

const bool exportRaw = add("export/r16-4097", [](benchmark::State& state) {
    timeExport(state, {.file = "heights.r16", .size = glm::ivec2(4097)});
});

const bool exportTiles = add("export/tiles-16385", [](benchmark::State& state) {
    timeExport(state, {.file = "heights.r16", .size = glm::ivec2(16385), .tiles = glm::ivec2(8)});
});

/// One step of a slider, from the edit to a ground that can be drawn.
const bool perlinSlider = add("slider/perlin-1025", [](benchmark::State& state) {
    const Project island = *setFromText(*loadPreset(defaultPreset), {"noise.falloff=1", "noise.octaves=8"});
    StageCache cache(size_t(64) << 20);
    int seed = 0;
    for ([[maybe_unused]] auto iteration : state)
        if (!evaluate(*setFromText(island, {fmt::format("noise.seed={}", ++seed)}), {}, Detail::Full, cache,
                      {}))
            state.SkipWithError("the island could not be evaluated");
});

} // namespace
} // namespace tilth::bench
