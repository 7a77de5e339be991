#include "simulation/Recording.h"
#include "base/Text.h"
#include "enginecore/physics/RunFixture.h"
#include "evaluation/AssetStore.h"
#include "io/ModelReader.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "simulation/Simulation.h"
#include "spatial/Box.h"

namespace tilth::test {
namespace {

class Recorded : public RunFixture {
protected:
    std::unique_ptr<Simulation> start(const Project& project) {
        auto simulation =
            std::make_unique<Simulation>(must(environsOf(Query(project))), LawLibrary::installed());
        must(simulation->follow(project, warnings));
        return simulation;
    }

    Warnings warnings;
};

} // namespace

TEST_F(Recorded, ARunResumesFromAnyInstantWithinItsCap) {
    write(R"(<point-mass name="a" velocity="3,9,0"/><rope position="9,0,0" pins="start" segments="8"/>
        <entity name="door" shape="box" mass="2" position="20,0,0"/><joint from="door" position="21,0,0" rotation="90,0,0" min="-50" max="50"/>)");
    const auto simulation = start(must(withUsualLaws(saved())));
    Recording recording(1, 40'000);
    recording.add(simulation->now());
    must(simulation->runTo(2, {}, [&](bool) {
        if (recording.isDue())
            recording.add(simulation->now());
    }));
    EXPECT_TRUE(recording.wasThinned());
    EXPECT_LE(recording.bytes(), 40'000);
    EXPECT_EQ(recording[0].seconds, 0);
    const std::vector<BodyState> whole = simulation->bodies();
    simulation->goTo(recording[recording.indexAt(0.3)]);
    EXPECT_NEAR(simulation->engine().time(), 0.3, 0.04);
    must(simulation->runTo(2, {}));
    for (size_t index = 0; const BodyState& body : simulation->bodies())
        EXPECT_LT(glm::distance(body.toWorld[3], whole[index++].toWorld[3]), 0.01) << index;
}

TEST_F(Recorded, EditingAMassASpringOrAFieldKeepsTheRun) {
    write(
        R"(<law name="motion"/><law name="gravity"/><force-field name="earth" vector="0,-2,0"/><point-mass name="a"/><point-mass name="b" mass="0" position="0,50,0"/>)");
    const Project before = saved();
    const auto simulation = start(before);
    must(simulation->runTo(1, {}));
    const Project edited = must(addNode(must(setFromText(before, {"earth.vector=0,4,0", "a.mass=7"})),
                                        {.settings = Spring{"a", "b", 1, 0}}));
    ASSERT_TRUE(keepsRun(before, edited));
    must(simulation->follow(edited, warnings));
    must(simulation->runTo(2, {}));
    EXPECT_NEAR(simulation->bodies()[0].toWorld[3].y, -1 - 2 + 2, 1e-9);
    EXPECT_FALSE(keepsRun(before, must(setFromText(before, {"a.position=1,0,0"}))));
    EXPECT_FALSE(keepsRun(before, must(addNode(before, {.settings = PointMass{}}))));
}

TEST_F(Recorded, AKeptJointRemembersItsAngle) {
    write(
        R"(<law name="rigid"/><entity name="a" shape="box" mass="6"/><joint name="j" from="a" max="60" motor-speed="40" motor-force="900"/>)");
    Project project = saved();
    for (int round = 0; round < 2; ++round) {
        const auto simulation = start(project);
        must(simulation->runTo(1, {}));
        project = must(withRunKept(project, *simulation->cast(), simulation->now(), warnings));
    }
    EXPECT_NEAR(project.only<Entity>()->place.rotation.y, 60, 0.3);
}

TEST_F(Recorded, AGlbPlaysTheRunAndAPictureShowsIt) {
    for (
        const std::string_view node :
        {R"(<group position="1,2,3" rotation="0,40,0" scale="2"><entity name="it" shape="box" size="1,2,1" mass="1" velocity="2,0,0" spin="0,0,90"/></group>)",
         R"(<jelly name="it" segments="3" rotation="0,30,0"/>)",
         R"(<vehicle name="it" position="0,0,0" shows-body="false" size="1,0.01,1" travel="0.005"/>)"}) {
        write(node);
        const Json end = after(1, {"--out", scratch / "run.glb"});
        const Asset asset = must(readModel(scratch / "run.glb", "", {}, {})).asset;
        ASSERT_EQ(asset.clips.size(), 1);
        Box box;
        for (const Vertex& vertex : posedMesh(asset, Pose::during(asset, asset.clips[0], 1, false)).vertices)
            box.add(vertex.position);
        EXPECT_LT(glm::distance(glm::dvec3(box.centre()), of(end, "it")), 0.02) << node;
    }
    const auto pictureAt = [&](std::string_view place, const std::string& time) {
        write(fmt::format(
            R"(<law name="motion"/><entity shape="box" mass="1" velocity="1,0,0" position="{}"/><camera name="view" position="0,0,9"/>)",
            place));
        succeed({"render", scene, scratch / "view.png", "--size", "64x64", "--view", "view", "--time", time});
        return scratch.read("view.png");
    };
    EXPECT_EQ(pictureAt("0,0,0", "2"), pictureAt("2,0,0", "0"));
    EXPECT_NE(pictureAt("0,0,0", "2"), pictureAt("0,0,0", "0"));
}

TEST_F(Recorded, ARunThatBlowsUpKeepsItsTable) {
    write(R"(<law name="motion"/><entity name="top" shape="box" mass="1" spin="0,90,0" position="9,0,0"/>
        <point-mass name="a" mass="0"/><point-mass name="b" position="2,0,0"/><spring from="a" to="b" stiffness="3e5"/>)");
    EXPECT_THAT(refusal({"simulate", scene, "--seconds", "5", "--out", scratch / "run.csv"}),
                AllOf(HasSubstr("'b'"), HasSubstr("run.csv")));
    const std::string table = scratch.read("run.csv");
    const std::vector<std::string_view> rows = words(table);
    EXPECT_EQ(rows[0], "time,name,x,y,z,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz");
    const std::vector<std::string_view> tenth = split(rows.at(31), ',');
    EXPECT_NEAR(*parseNumber(tenth[9]), std::sin(glm::radians(45 * 0.04)), 1e-6);
}

} // namespace tilth::test
