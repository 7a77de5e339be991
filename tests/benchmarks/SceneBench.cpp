#include "Pairs.h"
#include "Scenes.h"
#include "evaluation/SceneInstances.h"
#include "project/History.h"
#include "project/SceneEdits.h"

namespace tilth::bench {

namespace {

/// Moves one of so many entities, records it, and brings the picture's content up to date.
void timeSceneEdit(benchmark::State& state, int count, bool restages) {
    Random random(1);
    const Project project = boxesWith(count + 1);
    History history(project);
    const Query query(project);
    auto instances = instancesOf(query);
    for ([[maybe_unused]] auto iteration : state) {
        history.commit(*transformNodes(history.current(), {Id{std::uint64_t(2 + random.below(count))}},
                                       glm::translate(glm::dmat4(1), {1, 0, 0})),
                       "Move");
        if (restages)
            instances = instancesOf(query.about(history.current()));
    }
    state.counters["history_bytes"] = double(history.bytes()) / double(state.iterations());
}

const bool editSmall = add("edit/1000", [](benchmark::State& state) { timeSceneEdit(state, 1000, false); });
const bool editLarge =
    add("edit/100000", [](benchmark::State& state) { timeSceneEdit(state, 100'000, false); });
const bool restageSmall =
    add("edit-and-index/1000", [](benchmark::State& state) { timeSceneEdit(state, 1000, true); });
const bool restageLarge =
    add("edit-and-index/100000", [](benchmark::State& state) { timeSceneEdit(state, 100'000, true); });

} // namespace

} // namespace tilth::bench
