#include "Pairs.h"
#include "Scenes.h"
#include "drawing/SceneView.h"
#include "project/Edits.h"
#include "render/HeadlessRenderer.h"
#include "render/OrbitCamera.h"
#include "render/QualityGovernor.h"
#include "scenefile/Presets.h"
#include <chrono>

namespace tilth::bench {
namespace {

/// The default view at 1280 x 720, while the camera circles.
void timeFrames(benchmark::State& state, const Project& project, const Quality& quality,
                bool isGoverned = false) {
    const auto renderer = HeadlessRenderer::create();
    if (!renderer) {
        state.SkipWithError(renderer.error().message.c_str());
        return;
    }

    const DrawList list = viewOf(Query(project))->drawList;
    View view{.quality = quality};
    OrbitCamera orbit;
    orbit.lookAfresh(list.water.has_value());
    orbit.frame(list.outline(true), view.aspect());
    const auto draw = [&] {
        view.camera = orbit.camera(list.bounds());
        return (*renderer)->draw(list, view);
    };
    QualityGovernor governor(true);
    for (int frame = 0; isGoverned && frame < 12; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        benchmark::DoNotOptimize(draw());
        governor.note(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        view.quality = governor.whileMoving();
    }
    state.counters["resolution"] = view.quality.resolution;
    state.counters["triangles"] = double(draw()->statistics.trianglesDrawn);
    for ([[maybe_unused]] auto iteration : state) {
        orbit.orbit(1, 0);
        benchmark::DoNotOptimize(draw());
    }
}

/// At full quality, and not read back. It is meant for a graphics card.
void timeLargeFrames(benchmark::State& state, const std::string& preset) {
    const auto headless = HeadlessRenderer::create();
    if (!headless || (*headless)->renderer().isSoftware()) {
        state.SetLabel("needs a graphics card");
        for ([[maybe_unused]] auto iteration : state)
            benchmark::ClobberMemory();
        return;
    }
    const DrawList list = viewOf(Query(*loadPreset(preset)))->drawList;
    View view{.size = {2560, 1440}};
    OrbitCamera orbit;
    orbit.lookAfresh(list.water.has_value());
    orbit.frame(list.outline(true), view.aspect());
    const auto draw = [&] {
        orbit.orbit(1, 0);
        view.camera = orbit.camera(list.bounds());
        return (*headless)->renderer().rehearse(list, view);
    };
    if (const auto first = draw(); !first)
        state.SkipWithError(first.error().message.c_str());
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(draw());
}

const bool largeFrames = [] {
    for (const char* preset : {"hills", "island", "mountains", "glacier", "desert", "canyon", "farmland"})
        benchmark::RegisterBenchmark(fmt::format("frame-1440/{}", preset).c_str(), timeLargeFrames, preset)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    return true;
}();

const bool frameMoving = add("frame/1025-moving", [](benchmark::State& state) {
    timeFrames(state, hillsWith(1025), QualityGovernor(true).whileMoving());
});
const bool frameIslandMoving = add("frame/island-moving", [](benchmark::State& state) {
    timeFrames(state, *loadPreset("island"), QualityGovernor(true).whileMoving());
});
const bool frameIslandGoverned = add("frame/island-governed", [](benchmark::State& state) {
    timeFrames(state, *loadPreset("island"), QualityGovernor(true).whileMoving(), true);
});
const bool frameIsland =
    add("frame/island", [](benchmark::State& state) { timeFrames(state, *loadPreset("island"), {}); });
const bool frameSmall =
    add("frame/1025", [](benchmark::State& state) { timeFrames(state, hillsWith(1025), {}); });
const bool frameLarge =
    add("frame/8193", [](benchmark::State& state) { timeFrames(state, hillsWith(8193), {}); });
const bool frameForest = add("frame/5000000-plants", [](benchmark::State& state) {
    timeFrames(
        state,
        *addNode(*setFromText(hillsWith(1025), {"terrain.cell=8"}), {.settings = Scatter{.density = 746}}),
        QualityGovernor(true).whileMoving());
});

} // namespace
} // namespace tilth::bench
