#include "Pairs.h"
#include "PeakMemory.h"
#include "Scenes.h"
#include "base/Parallel.h"
#include "drawing/LiveView.h"
#include "nature/GroundMaterial.h"
#include "operations/Brush.h"
#include "project/Edits.h"
#include "render/PageTexels.h"
#include "scenefile/SceneFile.h"
#include "support/Scratch.h"
#include "terrain/Mask.h"

namespace tilth::bench {
namespace {

/// The editor's own evaluator, waited for.
class Editing {
public:
    explicit Editing(const Project& start) { show(start, Detail::Full); }

    /// Returns with the first result that is at least this fine.
    SceneView show(const Project& project, Detail detail = Detail::Coarse) {
        std::unique_lock lock(mutex_);
        latest_.reset();
        evaluator_.request(project, {});
        delivered_.wait(lock, [&] {
            return latest_ && latest_->project.isSameVersion(project) &&
                   (detail == Detail::Coarse || latest_->detail == detail);
        });
        return *latest_;
    }

private:
    std::mutex mutex_;
    std::condition_variable delivered_;
    std::optional<SceneView> latest_;
    LiveView evaluator_{[this](Result<SceneView> result) {
                            const std::scoped_lock lock(mutex_);
                            latest_ = *std::move(result);
                            delivered_.notify_one();
                        },
                        {}};
};

/// Every page at its finest, which is more than any one picture needs.
void prepareForUpload(const Ground& ground, std::vector<PageTexels>& texels) {
    const int pages = ((ground.shape().columns - 2) >> PageTexels::cellsShift) + 1;
    texels.resize(pages);
    parallelFor(pages, [&](int y) {
        for (int x = 0; x < pages; ++x)
            texels[y].sample(ground, glm::ivec2(x, y) << PageTexels::cellsShift, 0);
    });
}

void timeSlider(benchmark::State& state, const Project& start, Detail detail) {
    Editing editing(hillsWith(33));
    std::vector<PageTexels> texels;
    int seed = 1;
    for ([[maybe_unused]] auto iteration : state)
        prepareForUpload(
            *editing.show(*setFromText(start, {fmt::format("noise.seed={}", ++seed)}), detail).ground(),
            texels);
}

/// On the top one of four materials, with rules.
void timePaint(benchmark::State& state) {
    Project project = *addNode(hillsWith(4097), {.settings = GroundMaterial{}});
    for (const char* source : {"rock", "soil", "sand"}) {
        project = *addNode(project, {.settings = GroundMaterial{source}});
        project =
            *addNode(project, {.settings = Mask{Mask::Type::Slope, 20, 90}, .parent = project.newest()});
    }
    Editing editing(project);
    BrushStroke stroke = *BrushStroke::begin(project, project.find(project.newest())->parent,
                                             {.mode = Brush::Mode::Paint, .strength = 0.001},
                                             editing.show(project, Detail::Full).ground());
    stroke.moveTo({0, 0});
    for (int step = 0; [[maybe_unused]] auto iteration : state) {
        stroke.moveTo({++step % 2 * 8, 0});
        editing.show(*stroke.project());
    }
}
const bool paintDab = add("paint/4097", timePaint);

void timeDabs(benchmark::State& state, int side, bool undoes) {
    const Project start = hillsWith(side, SculptLayer{});
    Editing editing(start);
    BrushStroke stroke = *BrushStroke::begin(start, Id::None, {}, editing.show(start).ground());
    stroke.moveTo({100, 100});
    const std::array versions{*stroke.project(), start};
    size_t step = 0;
    for ([[maybe_unused]] auto iteration : state) {
        if (!undoes)
            stroke.moveTo({step % 2 == 0 ? 108 : 100, 100});
        if (editing.show(undoes ? versions[step % 2] : *stroke.project()).ground()->shape().columns != side)
            state.SkipWithError("the ground fell back to a preview");
        ++step;
    }
}

void timePicks(benchmark::State& state, int side) {
    const Project project = hillsWith(side);
    const SharedGround ground = Editing(project).show(project).ground();
    Random random(1);
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(
            ground->hit({{0, 0.22 * side, 0.73 * side}, {random.between(-0.5, 0.5), -0.3, -1}}));
}

void timeSensorDrag(benchmark::State& state, int count) {
    const Project project = sensorsWith(count);
    Editing editing(project);
    Random random(2);
    for ([[maybe_unused]] auto iteration : state)
        editing.show(*setSettings(project, project.newest(), Sensor{random.between(-9, 9), 100}),
                     Detail::Full);
}

void timeSave(benchmark::State& state, int nodes) {
    const test::Scratch scratch;
    const Project project = boxesWith(nodes);
    for ([[maybe_unused]] auto iteration : state)
        test::must(saveScene(project, scratch / "scene.xml"));
}

void timeOpen(benchmark::State& state, int nodes) {
    const test::Scratch scratch;
    test::must(saveScene(boxesWith(nodes), scratch / "scene.xml"));
    const PeakMemory sinceSaving;
    Warnings warnings;
    for ([[maybe_unused]] auto iteration : state)
        test::must(loadScene(scratch / "scene.xml", warnings));
}

// The second of each pair has ten times the samples, sensors or nodes.
const bool waits = [] {
    add("slider/1025", [](benchmark::State& state) {
        timeSlider(state, *setFromText(hillsWith(1025), {"noise.falloff=1", "noise.octaves=8"}),
                   Detail::Full);
    });
    add("slider/3241", [](benchmark::State& state) {
        timeSlider(state, *setFromText(hillsWith(3241), {"noise.falloff=1", "noise.octaves=8"}),
                   Detail::Full);
    });
    add("preview/perlin-4097",
        [](benchmark::State& state) { timeSlider(state, hillsWith(4097), Detail::Coarse); });
    add("preview/perlin-12955",
        [](benchmark::State& state) { timeSlider(state, hillsWith(12'955), Detail::Coarse); });
    add("preview/erosion-4097",
        [](benchmark::State& state) { timeSlider(state, hillsWith(4097, ErosionLayer{}), Detail::Coarse); });
    add("preview/erosion-12955", [](benchmark::State& state) {
        timeSlider(state, hillsWith(12'955, ErosionLayer{}), Detail::Coarse);
    });
    add("dab/4097", [](benchmark::State& state) { timeDabs(state, 4097, false); });
    add("dab/12955", [](benchmark::State& state) { timeDabs(state, 12'955, false); });
    add("undo/4097", [](benchmark::State& state) { timeDabs(state, 4097, true); });
    add("undo/12955", [](benchmark::State& state) { timeDabs(state, 12'955, true); });
    add("pick/4097", [](benchmark::State& state) { timePicks(state, 4097); });
    add("pick/12955", [](benchmark::State& state) { timePicks(state, 12'955); });
    add("drag/500-sensors", [](benchmark::State& state) { timeSensorDrag(state, 500); });
    add("drag/5000-sensors", [](benchmark::State& state) { timeSensorDrag(state, 5000); });
    add("open/100000", [](benchmark::State& state) { timeOpen(state, 100'000); });
    add("open/million", [](benchmark::State& state) { timeOpen(state, 1'000'000); });
    add("save/100000", [](benchmark::State& state) { timeSave(state, 100'000); });
    return add("save/million", [](benchmark::State& state) { timeSave(state, 1'000'000); });
}();

} // namespace
} // namespace tilth::bench
