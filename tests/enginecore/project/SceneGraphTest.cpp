#include "commands/Console.h"
#include "enginecore/Fixtures.h"
#include "evaluation/EntityShapes.h"
#include "project/History.h"
#include "project/SceneEdits.h"
#include "scene/Particles.h"
#include "scene/Walker.h"
#include "scenefile/SceneXml.h"
#include "support/HeapGrowth.h"
#include "tools/Gizmo.h"

#include <gtest/gtest.h>

#include <ranges>

namespace tilth::test {

namespace {

glm::dvec3 anywhereWithin(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

Project withEntity(Project project, const Entity& entity, Id parent = Id::None) {
    return must(addNode(std::move(project), {.settings = entity, .parent = parent}));
}

Result<Project> randomSceneEdit(const Project& project, Random& random) {
    const auto nodes = project.all();
    const auto any = [&] { return nodes[random.below(int(nodes.size()))]->id; };
    const auto projectOf = [](const Result<Arranged>& arranged) {
        return arranged ? Result<Project>(arranged->project) : arranged.error();
    };
    switch (random.below(9)) {
    case 0:
        return removeNodes(project, {any()});
    case 1:
        return reparentNodes(project, {any(), any()}, any());
    case 2:
        return projectOf(groupNodes(project, {any(), any()}));
    case 3:
        return projectOf(copyNodes(project, project, {any()}, Id::None));
    case 4:
        return toggleNodes(project, {any()}, "hidden");
    case 5:
        return transformNodes(project, {any()},
                              glm::mat4_cast(rotationFromDegrees(anywhereWithin(random, 180))));
    default:
        return addNode(
            project,
            {.settings = Entity{.place = {anywhereWithin(random, 9)}, .shape = Shape::Box}, .parent = any()});
    }
}

} // namespace

TEST(SceneGraph, RandomEditsUndoRedoAndSaveExactly) {
    Random random(6);
    History history;
    std::vector<std::string> texts{formatScene(history.current())};
    while (texts.size() < 120)
        if (const auto edited = randomSceneEdit(history.current(), random);
            edited && formatScene(*edited) != texts.back()) {
            history.commit(*edited, "edit");
            texts.push_back(formatScene(*edited));
        }
    Warnings warnings;
    EXPECT_EQ(formatScene(must(parseScene(texts.back(), {}, warnings))), texts.back());
    for (const std::string& text : texts | std::views::reverse) {
        ASSERT_EQ(formatScene(history.current()), text);
        history.undo();
    }
    for (const std::string& text : texts) {
        ASSERT_EQ(formatScene(history.current()), text);
        history.redo();
    }
}

TEST(SceneGraph, ReparentingKeepsThePlaceInTheWorld) {
    Random random(2);
    for (int round = 0; round < 50; ++round) {
        Project project = withEntity({}, {.place = {anywhereWithin(random, 50), anywhereWithin(random, 180),
                                                    glm::dvec3(random.between(0.2, 4))}});
        const Id holder = project.newest();
        project = withEntity(project, {.place = {anywhereWithin(random, 50), anywhereWithin(random, 180)}});
        const Id child = project.newest();
        const Project moved = must(reparentNodes(project, {child}, holder));
        for (int column = 0; column < 4; ++column)
            ASSERT_LT(glm::distance(worldPlacementOf(moved, child).toWorld[column],
                                    worldPlacementOf(project, child).toWorld[column]),
                      1e-5);
        ASSERT_FALSE(reparentNodes(moved, {holder}, child));
    }
}

TEST(SceneGraph, AnEditOfALargeSceneCostsLittleHistory) {
    const auto costAt = [](int count) {
        Project project;
        for (int index = 0; index < count; ++index)
            project.insert({.name = std::to_string(index), .settings = Entity{}, .parent = Id::Root});
        History history(project);
        const HeapGrowth heap;
        for (int step = 0; step < 200; ++step)
            history.commit(must(setFromText(history.current(), {fmt::format("{}.position=1,2,3", step)})),
                           "move");
        return heap.bytes();
    };
    EXPECT_LE(costAt(40'000), 3 * costAt(200));
}

TEST(SceneGraph, EntitiesShareOneMeshAndOverlapsAreExact) {
    Project project = withEntity({}, {.shape = Shape::Sphere});
    const Id first = project.newest();
    project =
        withEntity(project, {.place = {{0.9, 0.9, 0}}, .shape = Shape::Sphere}); // Only their boxes meet.
    const Id second = project.newest();
    project = withEntity(project, {.place = {{-0.9, 0, 0}}, .shape = Shape::Box});
    const SceneInstances instances = *must(instancesOf(Query(project)));
    EXPECT_EQ(instances.entity(first)->model, instances.entity(second)->model);
    EXPECT_THAT(overlappingEntities(instances, {}), testing::UnorderedElementsAre(first, project.newest()));
}

TEST(SceneGraph, AScatterHasAModelButOverlapsNothing) {
    Warnings none;
    const Project project =
        must(parseScene("<scene><terrain/><scatter/><entity shape='box'/></scene>", {}, none));
    ASSERT_THAT(none, testing::IsEmpty());
    EXPECT_THAT(overlappingEntities(*must(instancesOf(Query(project))), {}), testing::IsEmpty());
}

TEST(SceneGraph, TheGizmoFollowsThePointerAlongItsAxis) {
    const Gizmo gizmo{.pivot = {1, 2, 3},
                      .view = {.camera = {{4, 8, 20}, rotationFromDegrees({-15, 10, 0})}}};
    const auto screenOf = [&](glm::dvec3 offset) {
        return gizmo.view.camera.project(gizmo.pivot + offset, gizmo.view.aspect()).value();
    };
    const glm::dvec3 held(0.8 * gizmo.length(), 0, 0);
    EXPECT_EQ(gizmo.handleAt(screenOf(held)), 0);
    EXPECT_LT(glm::distance(gizmo.move(0, screenOf(held), screenOf(held + glm::dvec3(2.3, 0, 0)), 0),
                            glm::dvec3(2.3, 0, 0)),
              1e-6);
    EXPECT_EQ(gizmo.move(0, screenOf(held), screenOf(held + glm::dvec3(2.3, 0, 0)), 1), glm::dvec3(2, 0, 0));
}

TEST(Walking, PassesThroughNothingAtAnySpeed) {
    DrawList list;
    must(instancesOf(
             Query(withEntity({}, {.place = {{5, 2, 0}}, .shape = Shape::Box, .size = {0.01, 4, 1e4}}))))
        ->addFixed(list, false);
    const Surroundings around{.obstacles = {&list.objects[0]->world()}};
    for (const double speed : {2.0, 50.0, 1e4}) {
        Walker walker({0, 0, 0}, 1.8, around);
        for (int step = 0; step < 60; ++step)
            walker.advance({speed, 0}, 0.1, around);
        EXPECT_THAT(walker.feet().x, AllOf(testing::Gt(4), testing::Lt(5))) << speed;
    }
}

TEST(Particles, FlightMatchesSmallSteps) {
    const glm::dvec3 pull(0, -9.81, 0);
    const glm::dvec3 wind(4, 0, 1);
    glm::dvec3 place{};
    glm::dvec3 velocity(1, 8, 0);
    for (int step = 0; step < 200'000; ++step) {
        velocity += (pull + 0.7 * (wind - velocity)) * 1e-5;
        place += velocity * 1e-5;
    }
    EXPECT_LT(glm::distance(Flight::after(2, {1, 8, 0}, pull, 0.7, wind).offset, place), 1e-3);
}

TEST(Console, RunsAndCompletesOnAnOpenScene) {
    Warnings warnings;
    const Project project =
        must(runInConsole(Query(Project()), "add entity --name 'old oak' --set model=oak", warnings))
            .project.value();
    EXPECT_THAT(completeLine(project, "set ol"), testing::ElementsAre("set old\\ oak."));
    EXPECT_THAT(completeLine(project, "set old\\ oak.pos"), testing::ElementsAre("set old\\ oak.position="));
    EXPECT_THAT(must(runInConsole(Query(project), "info --json", warnings)).summary, HasSubstr("old oak"));
    EXPECT_THAT(messageOf(runInConsole(Query(project), "remove \"old", warnings)), HasSubstr("not closed"));
    EXPECT_TRUE(must(runInConsole(Query(project), "new --size 33", warnings))
                    .project.value()
                    .named("old oak")
                    .empty());
}

} // namespace tilth::test
