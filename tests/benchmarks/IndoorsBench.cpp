#include "Pairs.h"
#include "drawing/SceneView.h"
#include "operations/RoomFinding.h"
#include "render/HeadlessRenderer.h"
#include "scene/Primitives.h"
#include "spatial/Dop.h"
#include "spatial/Rotation.h"
#include "support/Towns.h"

namespace tilth::bench {
namespace {

/// Still pictures of 1280 x 720 from eye height, in four directions.
void timeViews(benchmark::State& state, const Project& project, glm::dvec3 eye, bool occludes) {
    const auto renderer = HeadlessRenderer::create();
    if (!renderer) {
        state.SkipWithError(renderer.error().message.c_str());
        return;
    }
    const DrawList list = viewOf(Query(project))->at({});
    const auto draw = [&](double yaw, bool hides) {
        return *(*renderer)->draw(
            list, {.camera = {eye, rotationFromDegrees({-3, yaw, 0}), 55}, .occludes = hides});
    };
    if (draw(10, occludes).image != draw(10, !occludes).image)
        state.SkipWithError("the pictures differ");
    for ([[maybe_unused]] auto iteration : state) {
        state.counters["objects"] = 0;
        for (const double yaw : {10, 125, 180, 300})
            state.counters["objects"] += draw(yaw, occludes).statistics.objectsDrawn / 4.0;
    }
}

template <bool Occludes>
void timeTown(benchmark::State& state) {
    timeViews(state, test::TownPlanner::town(50, 39), {0.5, 1.7, 5}, Occludes);
}

template <bool Occludes>
void timeRooms(benchmark::State& state) {
    const Project building = test::TownPlanner::building(10, 200);
    timeViews(state, *suggestRooms(Query(building), building.only(Group::kind())->id), {27, 1.7, 27},
              Occludes);
}

/// Which of 20,000 tumbled poles touch.
template <bool HasDops>
void timePoles(benchmark::State& state) {
    const auto pole = std::make_shared<const MeshTree>(cylinderMesh(8));
    Random random(6);
    const auto anywhere = [&](double most) {
        return glm::dvec3(random.unit(), random.unit(), random.unit()) * most;
    };
    World world({glm::vec3(0), glm::vec3(80)}, 3);
    std::vector<glm::dmat4> places;
    while (places.size() < 20'000)
        world.add(pole, places.emplace_back(Placement{anywhere(80), anywhere(180), {0.1, 6, 0.1}}.matrix()));
    world.refresh();
    const auto byDops = [&] {
        std::vector<Dop> dops(places.size());
        std::ranges::transform(places, dops.begin(),
                               [&](const glm::dmat4& place) { return Dop({pole->bounds(), place}); });
        return std::ranges::count_if(world.index().overlappingPairs(), [&](const auto& pair) {
            return dops[pair.first].overlaps(dops[pair.second]) &&
                   pole->touches(places[pair.first], *pole, places[pair.second]);
        });
    };
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(HasDops ? byDops() : std::ssize(world.touchingPairs()));
    if (std::ssize(world.touchingPairs()) != byDops())
        state.SkipWithError("the pairs differ");
}

const bool townOurs = add("town/tilth", timeTown<true>);
const bool townPlain = add("town/frustum", timeTown<false>);
const bool roomsOurs = add("rooms/tilth", timeRooms<true>);
const bool roomsPlain = add("rooms/frustum", timeRooms<false>);
const bool polesOurs = add("dop/tilth", timePoles<true>);
const bool polesPlain = add("dop/boxes", timePoles<false>);

} // namespace
} // namespace tilth::bench
