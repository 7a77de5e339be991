#include "project/History.h"
#include "commands/Console.h"
#include "drawing/LiveView.h"
#include "enginecore/Fixtures.h"
#include "nature/Scatter.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneXml.h"
#include "support/HeapGrowth.h"

#include <future>
#include <semaphore>

namespace tilth::test {
namespace {

Result<Project> randomEdit(const Project& project, Random& random) {
    const std::vector<const Node*> nodes = project.all();
    const Node& node = *nodes[random.below(int(nodes.size()))];
    const std::vector<Parameter>& parameters = node.kind().parameters;
    switch (random.below(6)) {
    case 0:
        return removeNode(project, node.id);
    case 1:
        return renameNode(project, node.id, fmt::format("<b>&{}", random.below(100)));
    case 2:
    case 3:
        return addNode(project, {{}, Settings(*nodeKinds()[random.below(int(nodeKinds().size()))].kind)});
    default:
        if (parameters.empty())
            return project;
        const Parameter& parameter = parameters[random.below(int(parameters.size()))];
        const double number = random.between(parameter.slider.min, parameter.slider.max);
        return setValues(project, node.id,
                         {{&parameter, parameter.holds<int>() ? Value(int(number)) : Value(number)}});
    }
}

} // namespace

TEST(History, RandomEditsUndoAndRedoExactlyAndSurviveSaving) {
    Random random(12);
    History history(must(loadPreset("island")));
    std::vector<std::string> states{formatScene(history.current())};
    for (int step = 0; step < 300; ++step)
        if (const Result<Project> edited = randomEdit(history.current(), random);
            edited && formatScene(*edited) != states.back()) {
            history.commit(*edited, "edit");
            states.push_back(formatScene(*edited));
        }
    ASSERT_GT(states.size(), 150U);
    Warnings warnings;
    for (size_t index = states.size(); index-- > 0; history.undo()) {
        ASSERT_EQ(formatScene(history.current()), states[index]);
        ASSERT_EQ(formatScene(must(parseScene(states[index], "scene.xml", warnings))), states[index]);
    }
    EXPECT_FALSE(history.isModified());
    while (history.canRedo())
        history.redo();
    EXPECT_EQ(formatScene(history.current()), states.back());
    EXPECT_TRUE(warnings.empty());
}

TEST(History, ImportsStrokesAndResizesUndoToTheSameGround) {
    const Scratch scratch;
    const std::string grid =
        scratch.write("a.asc", "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 500\ncellsize 10\n1 2 3\n4 5 6\n");
    const auto stateOf = [](const Project& project) {
        const SharedGround ground = must(groundOf(Query(project)));
        return std::pair(formatScene(project), ground->filled().read(ground->shape().whole()));
    };
    const std::array<std::string, 4> lines{"import --dem " + grid, "brush raise --at 0,0 --radius 9",
                                           "set terrain.columns=40 terrain.rows=7",
                                           "new --size 17 --preset plain"};
    History history(must(setFromText(must(loadPreset("plain")), {"terrain.columns=33", "terrain.rows=33"})));
    std::vector states{stateOf(history.current())};
    Random random(3);
    Warnings warnings;
    for (int step = 0; step < 24; ++step) {
        const Project next =
            *must(runInConsole(Query(history.current()), lines[random.below(4)], warnings)).project;
        if (stateOf(next) == states.back())
            continue;
        history.commit(next, "edit");
        states.push_back(stateOf(next));
    }
    ASSERT_GT(states.size(), 12U);
    for (size_t index = states.size(); index-- > 0; history.undo())
        ASSERT_TRUE(stateOf(history.current()) == states[index]) << index;
    while (history.canRedo())
        history.redo();
    EXPECT_TRUE(stateOf(history.current()) == states.back());
}

TEST(History, ADragIsOneStepAndADiscardedOneIsNone) {
    History history(must(loadPreset("plain")));
    const auto withSeed = [&](int seed) {
        return must(setFromText(history.committed(), {fmt::format("noise.seed={}", seed)}));
    };
    history.preview(withSeed(5));
    history.discardPreview();
    history.commit(withSeed(1), "no change");
    EXPECT_FALSE(history.canUndo());
    for (int seed = 2; seed < 50; ++seed)
        history.preview(withSeed(seed));
    history.commit(history.current(), "drag");
    history.undo();
    EXPECT_FALSE(history.canUndo());
    EXPECT_EQ(history.redoLabel(), "drag");
}

TEST(History, StaysWithinItsBudgetAndAnEditCostsAboutLogN) {
    const auto costOfOneEdit = [](int sensors) {
        Project project;
        for (int index = 0; index < sensors; ++index)
            project = must(addNode(project, {"s", Sensor{}}));
        History history(project);
        const HeapGrowth heap;
        for (int step = 0; step < 100; ++step)
            history.commit(
                must(setSettings(history.current(),
                                 Id{std::uint64_t(project.newest()) - step * sensors / 100}, Sensor{1, 1})),
                "move");
        return heap.bytes();
    };
    EXPECT_LE(costOfOneEdit(10'000), 2 * costOfOneEdit(100));

    History history(must(loadPreset("plain")), 200'000);
    const HeapGrowth heap;
    for (int seed = 2; seed < 2000; ++seed)
        history.commit(must(setFromText(history.current(), {fmt::format("noise.seed={}", seed)})), "seed");
    EXPECT_LE(heap.bytes(), 200'000);
    EXPECT_TRUE(history.canUndo());
}

TEST(Names, ASharedNameIsRefusedWithPathsThatWork) {
    const Project project = must(addNode(must(loadPreset("plain")), {"noise", Band{}}));
    EXPECT_THAT(messageOf(findByName(project, "noise")),
                AllOf(HasSubstr("terrain/noise"), HasSubstr("bands/noise")));
    EXPECT_TRUE(must(findByName(project, "bands/noise"))->as<Band>());
    const Project dotted = must(setFromText(project, {"bands/noise.name=v1.2"}));
    EXPECT_EQ(must(findByName(must(setFromText(dotted, {"v1.2.upper=0.25"})), "v1.2"))->as<Band>()->upper,
              0.25);
}

TEST(LiveView, ManyQuickRequestsEndInTheLastAndCoarseComesFirst) {
    const Project start =
        must(setFromText(must(loadPreset("plain")), {"terrain.columns=2049", "terrain.rows=2049"}));
    const Project last = must(setFromText(start, {"noise.seed=999"}));
    std::promise<SceneView> done;
    std::atomic<int> coarseColumns = 0;
    LiveView evaluator(
        [&](Result<SceneView> result) {
            if (!result->project.isSameVersion(last))
                return;
            if (result->detail == Detail::Full)
                done.set_value(*result);
            else
                coarseColumns = result->ground()->shape().columns;
        },
        {});
    for (int seed = 0; seed < 200; ++seed)
        evaluator.request(must(setFromText(start, {fmt::format("noise.seed={}", seed)})), {});
    evaluator.request(last, {});
    const SceneView result = done.get_future().get();
    EXPECT_EQ(coarseColumns, 513);
    const Window sample{1000, 1000, 300, 300};
    EXPECT_EQ(result.ground()->samples().read(sample), must(groundOf(Query(last)))->samples().read(sample));
}

TEST(LiveView, ALargeForestGrowsInTheSlowPassAndTheOldOneStandsMeanwhile) {
    const Project land = must(addNode({}, {.settings = Terrain{.columns = 33, .rows = 33, .cell = 400}}));
    const Project forest = must(addNode(land, {"trees", Scatter{.density = 80}}));
    std::vector<std::pair<Detail, size_t>> seen;
    std::binary_semaphore isFull(0);
    LiveView evaluator(
        [&](Result<SceneView> result) {
            const std::vector<Stand>& stands = result->drawList.stands;
            seen.emplace_back(result->detail, stands.empty() ? 0 : stands.front().planting->count());
            if (result->detail == Detail::Full)
                isFull.release();
        },
        {});
    for (const Project& version : {forest, must(setFromText(forest, {"trees.density=120"}))}) {
        evaluator.request(version, {});
        isFull.acquire();
    }
    ASSERT_EQ(seen.size(), 4U);
    EXPECT_EQ(seen[2], std::pair(Detail::Coarse, seen[1].second));
    EXPECT_NEAR(double(seen[3].second) / double(seen[1].second), 1.5, 0.05);
}

} // namespace tilth::test
