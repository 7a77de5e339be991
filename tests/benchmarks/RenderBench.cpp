#include "Pairs.h"
#include "Scenes.h"
#include "drawing/SceneView.h"
#include "render/HeadlessRenderer.h"
#include "render/OrbitCamera.h"
#include "render/QualityGovernor.h"

namespace tilth::bench {
namespace {

/// The default view at 1280 x 720, while the camera circles.
void timeFrames(benchmark::State& state, int side, const Quality& quality) {
    const auto renderer = HeadlessRenderer::create();
    if (!renderer) {
        state.SkipWithError(renderer.error().message.c_str());
        return;
    }
    const Project project = hillsWith(side);
    const DrawList list = viewOf(Query(project))->drawList;
    View view{.quality = quality};
    OrbitCamera orbit;
    orbit.lookAfresh(false);
    orbit.frame(list.outline(true), view.aspect());
    const auto draw = [&] {
        view.camera = orbit.camera(list.bounds());
        return (*renderer)->draw(list, view);
    };
    state.counters["triangles"] = double(draw()->statistics.trianglesDrawn);
    for ([[maybe_unused]] auto iteration : state) {
        orbit.orbit(1, 0);
        benchmark::DoNotOptimize(draw());
    }
}

const bool frameMoving = add("frame/1025-moving", [](benchmark::State& state) {
    timeFrames(state, 1025, QualityGovernor(true).whileMoving());
});
const bool frameSmall = add("frame/1025", [](benchmark::State& state) { timeFrames(state, 1025, {}); });
const bool frameLarge = add("frame/8193", [](benchmark::State& state) { timeFrames(state, 8193, {}); });

} // namespace
} // namespace tilth::bench
