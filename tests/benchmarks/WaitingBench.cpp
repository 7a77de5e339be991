#include "Pairs.h"
#include "documents/Presets.h"
#include "documents/SceneFile.h"
#include "project/Brush.h"
#include "project/Edits.h"
#include "project/Evaluation.h"

#include <unistd.h>

namespace tilth::bench {

namespace {

Project hillsWith(int side, const std::vector<std::string>& more = {}) {
    return *setFromText(*setFromText(*loadPreset(defaultPreset), {fmt::format("terrain.columns={}", side),
                                                                  fmt::format("terrain.rows={}", side)}),
                        more);
}

/// What LiveEvaluator does between an edit and the first picture of it.
class Editing {
public:
    explicit Editing(const Project& start) : latest(*evaluate(start, {}, Detail::Full, cache_, {})) {}
    void show(const Project& project) {
        latest = *evaluate(project, {}, needsCoarsePass(project, cache_) ? Detail::Coarse : Detail::Full,
                           cache_, {});
    }

private:
    StageCache cache_{size_t(768) << 20};

public:
    Evaluation latest;
};

void timePreview(benchmark::State& state, int side, bool erodes) {
    const Project start = erodes ? *addNode(hillsWith(side), {.settings = ErosionLayer{}}) : hillsWith(side);
    Editing editing(hillsWith(33));
    int seed = 1;
    for ([[maybe_unused]] auto iteration : state)
        editing.show(*setFromText(start, {fmt::format("noise.seed={}", ++seed)}));
}

void timeDabs(benchmark::State& state, int side, bool undoes) {
    const Project start = *addNode(hillsWith(side), {.settings = SculptLayer{}});
    Editing editing(start);
    BrushStroke stroke = *BrushStroke::begin(start, Id::None, {}, editing.latest.ground());
    stroke.moveTo({100, 100});
    const std::array versions{*stroke.project(), start};
    size_t step = 0;
    for ([[maybe_unused]] auto iteration : state) {
        if (!undoes)
            stroke.moveTo({step % 2 == 0 ? 108 : 100, 100});
        editing.show(undoes ? versions[step % 2] : *stroke.project());
        ++step;
    }
}

void timeSensorDrag(benchmark::State& state, int count) {
    Project project = *addNode(*setOnly(hillsWith(1025), SensorPlan{.radius = 700 / std::sqrt(count)}),
                               {.settings = Gateway{}});
    Random random(1);
    for (int index = 0; index < count; ++index)
        project = *addNode(
            project, {std::to_string(index), Sensor{random.between(-500, 500), random.between(-500, 500)}});
    Editing editing(project);
    for ([[maybe_unused]] auto iteration : state)
        editing.show(*setSettings(project, project.newest(), Sensor{random.between(-9, 9), 100}));
}

void timeFile(benchmark::State& state, int count, bool opens) {
    Random random(1);
    Project project;
    for (int index = 0; index < count - 1; ++index)
        project.insert(
            {.name = std::to_string(index),
             .settings = Entity{.place = {{random.below(1000), 0, random.below(1000)}}, .shape = Shape::Box},
             .parent = Id::Root});
    const Path file = std::filesystem::temp_directory_path() / fmt::format("tilth-bench-{}.xml", ::getpid());
    std::ignore = saveScene(project, file);
    Warnings warnings;
    for ([[maybe_unused]] auto iteration : state)
        if (opens ? !loadScene(file, warnings) : !saveScene(project, file))
            state.SkipWithError("the scene could not be opened or saved");
    std::filesystem::remove(file);
}

const bool waits = [] {
    add("slider/perlin-3241", [](benchmark::State& state) { timePreview(state, 3241, false); });
    add("preview/perlin-4097", [](benchmark::State& state) { timePreview(state, 4097, false); });
    add("preview/perlin-12955", [](benchmark::State& state) { timePreview(state, 12'955, false); });
    add("preview/erosion-4097", [](benchmark::State& state) { timePreview(state, 4097, true); });
    add("preview/erosion-12955", [](benchmark::State& state) { timePreview(state, 12'955, true); });
    add("dab/4097", [](benchmark::State& state) { timeDabs(state, 4097, false); });
    add("dab/12955", [](benchmark::State& state) { timeDabs(state, 12'955, false); });
    add("undo/4097", [](benchmark::State& state) { timeDabs(state, 4097, true); });
    add("drag/500-sensors", [](benchmark::State& state) { timeSensorDrag(state, 500); });
    add("drag/5000-sensors", [](benchmark::State& state) { timeSensorDrag(state, 5000); });
    add("open/100000", [](benchmark::State& state) { timeFile(state, 100'000, true); });
    add("open/million", [](benchmark::State& state) { timeFile(state, 1'000'000, true); });
    add("save/100000", [](benchmark::State& state) { timeFile(state, 100'000, false); });
    add("save/million", [](benchmark::State& state) { timeFile(state, 1'000'000, false); });
    return add("pick/4097", [](benchmark::State& state) {
        const Editing editing(hillsWith(4097));
        Random random(1);
        for ([[maybe_unused]] auto iteration : state)
            benchmark::DoNotOptimize(
                editing.latest.ground()->hit({{0, 900, 3000}, {random.between(-0.5, 0.5), -0.3, -1}}));
    });
}();

} // namespace

} // namespace tilth::bench
