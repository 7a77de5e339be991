#include "project/Animation.h"
#include "drawing/SceneView.h"
#include "enginecore/physics/RunFixture.h"
#include "evaluation/AnimatedScene.h"
#include "exporters/Film.h"
#include "io/ModelReader.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SceneEdits.h"
#include "project/SceneGraph.h"
#include "scene/BuiltInModels.h"

#include <numbers>

namespace tilth::test {
namespace {

class Animation : public RunFixture {
protected:
    Project at(double seconds) { return must(sceneAt(Query(saved()), seconds, warnings)); }
    std::string valueAt(double seconds, std::string_view name, std::string_view key) {
        const Project posed = at(seconds);
        const Node& node = *must(findByName(posed, name));
        return node.settings.text(*node.kind().find(key));
    }
    glm::dmat4 placeAt(double seconds, std::string_view name) {
        const Project posed = at(seconds);
        return worldPlacementOf(posed, must(findByName(posed, name))->id).toWorld;
    }

    Warnings warnings;
};

} // namespace

TEST_F(Animation, EachKindOfValueFollowsItsCurve) {
    write(R"(<sun name="sun"><track key="hour" keys="1=6 5=10" curve="linear"/></sun>
        <light name="lamp"><track key="colour" keys="0=#000000 2=#ff0080" curve="linear"/><track key="intensity" keys="0=0 4=8"/>
        <track key="range" keys="0=1 1=9 2=9.5 9=10"/><track key="position" keys="0=0,0,0 2=1,2,3" curve="step"/><track key="hidden" keys="0=false 3=true"/></light>)");
    EXPECT_EQ(valueAt(0, "sun", "hour"), "6");
    EXPECT_EQ(valueAt(2, "sun", "hour"), "7");
    EXPECT_EQ(valueAt(9, "sun", "hour"), "10");
    EXPECT_EQ(valueAt(1, "lamp", "colour"), "#800040");
    EXPECT_EQ(valueAt(1, "lamp", "intensity"), "1.25"); // 8 (3t² - 2t³)
    EXPECT_EQ(valueAt(1.99, "lamp", "position"), "0,0,0");
    EXPECT_EQ(valueAt(2, "lamp", "position"), "1,2,3");
    EXPECT_EQ(valueAt(3, "lamp", "hidden"), "true");
    for (int tenth = 0; tenth < 90; ++tenth)
        EXPECT_LE(std::stod(valueAt(tenth / 10.0, "lamp", "range")),
                  std::stod(valueAt(tenth / 10.0 + 0.1, "lamp", "range")));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Animation, MistakesNameTheirNodes) {
    write(
        R"(<entity name="a"><look-at name="gaze" target="b"/><track name="swing" key="rotation" keys="0=0,0,0"/></entity><entity name="b" position="1,0,0"/>)");
    EXPECT_THAT(refusal({"set", scene, "swing.keys=2=0,0,0 1=0,9,0"}),
                AllOf(HasSubstr("swing"), HasSubstr("out of order")));
    EXPECT_THAT(warningsOf(succeed({"set", scene, "swing.keys=0=0,0,999"})),
                AllOf(HasSubstr("a/swing"), HasSubstr("outside the limits")));
    EXPECT_THAT(warningsOf(succeed({"add", scene, "look-at", "--parent", "b", "--set", "target=a"})),
                HasSubstr("a looks at b looks at a"));
    EXPECT_THAT(warningsOf(succeed({"set", scene, "a.rotation=0,5,0"})), HasSubstr("has no effect while"));
    EXPECT_THAT(warningsOf(succeed({"set", scene, "b.clip-at=1"})), HasSubstr("while clip is none"));
}

TEST_F(Animation, ALineIsFollowedAtAnEvenPaceWhileATargetIsWatched) {
    std::string ring;
    for (const double angle :
         {0.0, 0.3, 0.5, 0.9, 1.2, 1.6, 2.0, 2.3, 2.7, 3.1, 3.5, 3.9, 4.3, 4.7, 5.1, 5.5, 5.9})
        ring += fmt::format("{},0,{} ", 10 * std::cos(angle), 10 * std::sin(angle));
    write(fmt::format(R"(<camera name="eye" position="0,9,30"><look-at target="car"/></camera>
        <group position="5,0,0" rotation="0,70,0"><entity name="car"><follow points="{}" pace="loop" seconds="8" lift="1"/></entity></group>)",
                      ring));
    const glm::dmat4 car = placeAt(10, "car");
    EXPECT_LT(glm::distance(glm::dvec3(car[3]), {0, 1, 10}), 0.01);
    EXPECT_LT(glm::distance(glm::dvec3(-car[2]), {-1, 0, 0}), 0.01);
    EXPECT_LT(glm::distance(glm::dvec3(-placeAt(10, "eye")[2]), glm::normalize(glm::dvec3(0, -8, -20))),
              1e-3);
    write(
        R"(<terrain columns="33" rows="33" cell="8"><perlin/><spline name="road" points="-100,0 100,0"/></terrain><entity name="car"><follow spline="road"/></entity>)");
    const glm::dvec3 place = placeAt(7.5, "car")[3];
    EXPECT_NEAR(place.x, 50, 1e-6);
    EXPECT_NEAR(place.y, must(viewOf(Query(saved()))).ground()->heightNear({50, 0}), 1e-6);
}

TEST_F(Animation, ClipsAreNamedAndFadeFromKeyToKey) {
    write(
        R"(<entity name="he" model="figure" state="loop" fade="0.5"><track key="clip" keys="0=stand 2=Walk 5=wave"/></entity>)");
    const auto mixAt = [&](double seconds) {
        const SceneView view = must(viewOf(Query(at(seconds))));
        return view.instances->entity(view.project.only(Entity::kind())->id)
            ->clipsAt(*view.project.only<Entity>(), seconds);
    };
    EXPECT_EQ(mixAt(3), (ClipMix{.from = 1, .fromSeconds = 1}));
    EXPECT_EQ(mixAt(5.25), (ClipMix{1, 3.25, 2, 0.25, 0.5}));
    write(R"(<entity model="figure" clip="run"/>)");
    EXPECT_THAT(must(viewOf(Query(saved()))).warnings,
                testing::ElementsAre(HasSubstr("no clip 'run', only stand, walk, wave")));
}

TEST_F(Animation, TwoBonesObeyTheLawOfCosinesAndTheirLimit) {
    const Asset arm{.joints = {{"root"}, {"upper", 0}, {"lower", 1, {{3, 0, 0}}}, {"hand", 2, {{2, 0, 0}}}}};
    const BoneChain chain = BoneChain::endingWith(arm, 2, 2);
    for (const glm::dvec3 target : {glm::dvec3(4, 0, 0), glm::dvec3(-1, 2, 1), glm::dvec3(0, 0, 9)}) {
        Pose pose = Pose::atRest(arm);
        chain.reach(arm, pose, target, {0, 1, 0}, std::numbers::pi);
        const double span = std::min(glm::length(target), 5.0);
        const std::vector<glm::mat4> frames = jointFrames(arm, pose);
        EXPECT_LT(glm::distance(chain.tipIn(arm, pose), glm::normalize(target) * span), 1e-4);
        EXPECT_NEAR(glm::dot(frames[1][0], frames[2][0]), (span * span - 13) / 12, 1e-4);
    }
    Pose pose = Pose::atRest(arm);
    chain.reach(arm, pose, {-3, 0.1, 0}, {0, 1, 0}, 0.5);
    EXPECT_LT(glm::distance(chain.tipIn(arm, pose),
                            {3 * std::cos(0.5) + 2 * std::cos(1), 3 * std::sin(0.5) + 2 * std::sin(1), 0}),
              1e-3);
}

TEST_F(Animation, AHandReachesAndFeetMeetASlope) {
    write(
        R"(<entity model="figure" plants-feet="true"><reach bone="right forearm" target="cup"/></entity><group name="cup" position="0.3,1.4,-0.4"/>)");
    const SceneView view = must(viewOf(Query(saved())));
    const ResolvedEntity& figure = *view.instances->entity(view.project.only(Entity::kind())->id);
    const Asset& asset = figure.model->asset;
    const SharedGround slope = groundFrom(gridOf(5, 5, [](int x, int) { return 0.6 * (x - 2); }));
    Pose pose = Pose::atRest(asset);
    bendBones(view.project, figure, {}, glm::dmat4(1), slope.get(), pose);
    ASSERT_EQ(figure.model->legs.size(), 2);
    for (const BoneChain& leg : figure.model->legs)
        EXPECT_NEAR(leg.tipIn(asset, pose).y, 0.6 * leg.tipIn(asset, pose).x, 0.002);
    EXPECT_LT(glm::distance(figure.chains.begin()->second.tipIn(asset, pose), {0.3, 1.4, -0.4}), 0.001);
}

TEST_F(Animation, AFrameIsTheSingleRenderOfItsTimeAndTheTerrainIsMadeOnce) {
    write(
        R"(<terrain columns="33" rows="33"><perlin height="1"/></terrain><sun><track key="hour" keys="0=9 1=15"/></sun>
        <camera name="eye"><track key="position" keys="0=0,4,12 1=3,5,9"/><look-at/></camera><entity shape="box" mass="1" position="0,3,0" rotation="20,0,30"/><emitter position="2,1,0"/>)");
    const auto render = [&](const std::string& file, std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"render", scene, scratch / file, "--size", "64x48", "--view", "eye"});
        return succeed(flags);
    };
    EXPECT_EQ(render("film.png", {"--until", "1", "--fps", "7"})["files"].size(), 7);
    render("one.png", {"--time", fmt::format("{:.9f}", 6.0 / 7)});
    EXPECT_EQ(scratch.read("one.png"), scratch.read("film_0006.png"));
    render("share.png", {"--time", fmt::format("{}", 5.0 / 7), "--until", "1", "--fps", "7", "--first", "5"});
    EXPECT_EQ(scratch.read("share_0006.png"), scratch.read("film_0006.png"));
    EXPECT_NE(scratch.read("film_0005.png"), scratch.read("film_0006.png"));
    const Query query(at(0));
    Filming filming(query, {}, {.size = {16, 16}}, "eye");
    must(writeFilm(filming, {scratch / "small.png", 0, 0.2}, {}, warnings));
    EXPECT_EQ(query.evaluator().builds<Ground>(), 1);
}

TEST_F(Animation, KeysGoOutInAGlbAndPushBodies) {
    write(
        R"(<group position="0,0,5"><entity name="lift" shape="box" size="2,0.2,2"><track key="position" keys="0=0,0,0 4=0,2,0"/></entity></group>)");
    succeed({"export", scene, scratch / "lift.glb"});
    const Asset asset = must(readModel(scratch / "lift.glb", "", {}, {})).asset;
    const Mesh mesh = posedMesh(asset, Pose::during(asset, asset.clips.at(0), 1, false));
    EXPECT_NEAR(std::ranges::max(mesh.vertices, {}, [](const Vertex& vertex) { return vertex.position.y; })
                    .position.y,
                0.3125 + 0.1, 1e-4);
    succeed({"add", scene, "entity", "--name", "crate", "--set", "shape=box", "--set", "mass=5", "--set",
             "position=0,0.6,5"});
    EXPECT_NEAR(of(after(5), "crate").y, 2.6, 0.01);
    succeed({"add", scene, "track", "--parent", "crate", "--set", "key=mass", "--set", "keys=0=5 1=50"});
    EXPECT_THAT(warningsOf(succeed({"simulate", scene, "--seconds", "0.1"})),
                HasSubstr("does not follow the keys on mass of crate"));
}

TEST_F(Animation, ChangingAKeyedValueSetsItsKeyAndACopyHasItsOwn) {
    write(R"(<entity name="door"><track name="swing" key="rotation" keys="0=0,170,0"/></entity>)");
    const Project before = at(2);
    const Project keyed =
        must(withChangesKeyed(before, must(setFromText(before, {"door.rotation=0,-170,0"})), 2));
    EXPECT_EQ(keyed.only<Track>()->keys, "0=0,170,0 2=0,190,0");
    EXPECT_EQ(must(copyNodes(keyed, keyed, {keyed.only(Entity::kind())->id}, Id::None))
                  .project.all(Track::kind())
                  .size(),
              2);
}

} // namespace tilth::test
