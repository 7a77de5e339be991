#include "drawing/SceneView.h"
#include "enginecore/physics/RunFixture.h"
#include "operations/RoomFinding.h"
#include "project/Edits.h"
#include "render/HeadlessRenderer.h"
#include "render/Interior.h"
#include "scene/Rooms.h"
#include "spatial/Dop.h"
#include "spatial/Rotation.h"
#include "support/Towns.h"
#include "terrain/PerlinLayer.h"

namespace tilth::test {
namespace {

class Indoors : public testing::Test {
protected:
    static Project withRooms(const Project& building) {
        return must(suggestRooms(Query(building), building.only(Group::kind())->id));
    }

    /// The share of what the frustum lets through that is drawn, from eyes at random within the extent.
    double shareDrawn(const Project& project, const Extent& eyes) {
        const DrawList list = must(viewOf(Query(project))).at({});
        std::array<int, 2> drawn{};
        for (int trial = 0; trial < 16; ++trial) {
            const glm::dvec3 eye{random.between(eyes.min.x, eyes.max.x), 1.6,
                                 random.between(eyes.min.y, eyes.max.y)};
            View view{{eye, rotationFromDegrees({random.between(-20, 10), random.between(0, 360), 0}), 60},
                      {203, 117},
                      1,
                      {.samples = trial % 2 == 0 ? 4 : 1, .shadowSide = 256}};
            const Picture culled = must(renderer->draw(list, view));
            view.occludes = false;
            const Picture plain = must(renderer->draw(list, view));
            view.culls = false;
            EXPECT_TRUE(culled.image == must(renderer->draw(list, view)).image) << trial;
            drawn = {drawn[0] + culled.statistics.objectsDrawn, drawn[1] + plain.statistics.objectsDrawn};
        }
        return double(drawn[0]) / drawn[1];
    }

    Random random{3};
    std::unique_ptr<HeadlessRenderer> renderer = must(HeadlessRenderer::create());
};

} // namespace

TEST_F(Indoors, HousesHideATownAndChangeNoPixel) {
    EXPECT_LT(shareDrawn(TownPlanner::town(20, 9), {{-1, -30}, {1, 30}}), 0.3);
}

TEST_F(Indoors, ARidgeSeenEdgeOnTakesNoShadowFromElsewhere) {
    const Project town = must(addNode(TownPlanner::town(20, 9), {"terrain", Terrain{.cell = 0.5}}));
    const DrawList list =
        must(viewOf(Query(must(addNode(town, {"bumps", PerlinLayer{.scale = 12, .height = 2}}))))).at({});
    const std::vector<Camera> cameras{
        {{0.6780, 1.6, 0.2424}, rotationFromDegrees({7.7737, 117.7111, 0}), 60},
        {{-0.6113, 1.6, -13.9386}, rotationFromDegrees({-11.9096, 165.4185, 0}), 60},
        {{0.6439, 1.6, -5.5590}, rotationFromDegrees({4.8585, 14.4114, 0}), 60},
    };
    for (const Camera& camera : cameras) {
        View view{camera, {203, 117}, 1, {.samples = 4, .shadowSide = 256}};
        const Picture culled = must(renderer->draw(list, view));
        view.occludes = false;
        EXPECT_TRUE(culled.image == must(renderer->draw(list, view)).image);
    }
}

TEST_F(Indoors, RoomsAreFoundAndChangeNoPixel) {
    // Too few objects for their depths to be drawn, so the rooms alone do it.
    const Project project = withRooms(TownPlanner::building(5, 10));
    ASSERT_LT(project.all(Entity::kind()).size(), 500);
    EXPECT_EQ(project.all(Room::kind()).size(), 25);
    EXPECT_EQ(project.all(Portal::kind()).size(), 41);
    EXPECT_THAT(must(viewOf(Query(project))).warnings, testing::IsEmpty());
    EXPECT_LT(shareDrawn(project, {{-4, 0}, {30, 30}}), 0.7);
    EXPECT_LT(shareDrawn(must(setFromText(withRooms(TownPlanner::building(5, 40)), {"all.rotation=0,20,0"})),
                         {{12, 2}, {22, 12}}),
              0.3);
}

TEST_F(Indoors, AMissingPortalAndOneThatJoinsNothingAreNamed) {
    Project project = withRooms(TownPlanner::building(3, 4));
    project = must(setFromText(project, {"portal.position=3,1,3"}));
    const Warnings warnings = must(viewOf(Query(project))).warnings;
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("portal joins nothing")));
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("room is open at")));
    shareDrawn(project, {{-3, 0}, {9, 9}});
}

TEST_F(Indoors, TheTreeFindsTheBoxOfAPointAndDopsLoseNoPair) {
    std::vector<TurnedBox> boxes;
    const auto anywhere = [&](double low, double high) {
        return glm::dvec3(random.between(low, high), random.between(low, high), random.between(low, high));
    };
    while (boxes.size() < 120)
        boxes.push_back({Placement{anywhere(0, 30), anywhere(0, 90)}.matrix(), anywhere(0.2, 4)});
    const BspTree tree(boxes);
    for (int trial = 0; trial < 3000; ++trial) {
        const glm::dvec3 point = anywhere(0, 30);
        const auto first =
            std::ranges::find_if(boxes, [&](const TurnedBox& box) { return box.holds(point); });
        ASSERT_EQ(tree.boxAt(point).value_or(boxes.size()), first - boxes.begin());
    }
    for (const TurnedBox& first : boxes)
        for (const TurnedBox& second : boxes) {
            const OrientedBox a({-first.half, first.half}, first.frame);
            const OrientedBox b({-second.half, second.half}, second.frame);
            ASSERT_TRUE(!a.overlaps(b) || Dop(a).overlaps(Dop(b)));
        }
}

} // namespace tilth::test
