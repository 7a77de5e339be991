#include "enginecore/physics/RunFixture.h"
#include "io/MeshWriter.h"
#include "scene/Primitives.h"

#include <numbers>

namespace tilth::test {
namespace {

class Machines : public RunFixture {
protected:
    /// A cube of 6 kg on a joint, with no gravity.
    void joint(std::string_view keys, std::string_view body = "") {
        write(fmt::format(
            R"(<law name="rigid"/><entity name="a" shape="box" mass="6" {}/><joint name="j" from="a" {}/>)",
            body, keys));
    }
    double travelAfter(double seconds) { return after(seconds)["joints"][0]["travel"]; }
};

} // namespace

TEST_F(Machines, MotorsTurnAndSlideWithinTheirForceAndLimits) {
    joint(R"(motor-speed="40" motor-force="1000")");
    EXPECT_NEAR(of(after(2), "a", "rotation").y, 80, 0.3);
    joint(R"(motor-speed="4000" motor-force="2")");
    EXPECT_NEAR(of(after(1), "a", "spin").y, glm::degrees(2.0), 0.5);
    joint(R"(type="slider" motor-speed="90" motor-force="3")");
    EXPECT_NEAR(of(after(2), "a").y, 1, 0.01);
    for (const auto& [speed, stop] : {std::pair{50, 70.0}, {-50, -20.0}}) {
        joint(fmt::format(R"(min="-20" max="70" start="10" motor-speed="{}" motor-force="50")", speed));
        EXPECT_NEAR(of(after(3), "a", "rotation").y, stop - 10, 0.3);
        EXPECT_NEAR(travelAfter(3), stop, 0.3);
        joint(
            fmt::format(R"(type="slider" min="-0.2" max="0.7" start="0.1" motor-speed="{}" motor-force="50")",
                        speed / 100.0));
        EXPECT_NEAR(of(after(3), "a").y, (stop - 10) / 100, 0.003);
    }
    joint(R"(type="ball" max="30")", R"(spin="0,0,20")");
    EXPECT_LT(std::abs(of(after(3), "a", "rotation").z), 32);
}

TEST_F(Machines, ASprungJointHasItsPeriod) {
    joint(R"(start="30" stiffness="4")");
    EXPECT_NEAR(travelAfter(std::numbers::pi / 2), -30, 0.1);
    joint(R"(type="slider" start="0.5" stiffness="6" damping="12")");
    EXPECT_NEAR(travelAfter(2), 0.5 * 3 * std::exp(-2), 0.003);
}

TEST_F(Machines, AJointBreaksAboveItsForce) {
    for (const int strength : {95, 101}) {
        write(fmt::format(
            R"(<entity name="a" shape="box" mass="10"/><joint from="a" type="fixed" breaking-force="{}"/>)",
            strength));
        const Json end = after(1);
        EXPECT_EQ(end["joints"][0]["broken"], strength < 98);
        EXPECT_NEAR(of(end, "a").y, strength < 98 ? -g / 2 : 0, 0.05);
    }
}

TEST_F(Machines, CompoundAndConcaveBodiesKeepTheirHollows) {
    Mesh cup;
    std::string parts;
    for (const auto& [centre, size] : {std::pair<glm::vec3, glm::vec3>{{0, 0.1, 0}, {2, 0.2, 2}},
                                       {{-0.9, 0.7, 0}, {0.2, 1, 2}},
                                       {{0.9, 0.7, 0}, {0.2, 1, 2}},
                                       {{0, 0.7, -0.9}, {1.6, 1, 0.2}},
                                       {{0, 0.7, 0.9}, {1.6, 1, 0.2}}}) {
        addSolid(cup, boxMesh(), {}, centre, size);
        parts += fmt::format(R"(<entity shape="box" position="{},{},{}" size="{},{},{}"/>)", centre.x,
                             centre.y, centre.z, size.x, size.y, size.z);
    }
    scratch.write("cup.obj", encodeObj(cup, "cup", "none.mtl"));
    std::string nodes = fmt::format(
        R"(<entity name="built" shape="compound" mass="50" position="0,0.3,0">{}</entity>)", parts);
    for (const auto& [shape, east] : {std::pair{"concave", 5}, {"hull", 10}})
        nodes +=
            fmt::format(R"(<entity name="{0}" model="cup.obj" shape="{0}" mass="50" position="{1},0.3,0"/>)",
                        shape, east);
    for (const int east : {0, 5, 10})
        nodes += fmt::format(
            R"(<entity name="ball{0}" shape="sphere" size="0.6" mass="2" position="{0},3,0.1"/>)", east);
    writeOnPlain(nodes);
    const Json end = after(4);
    for (const auto& [name, height] :
         {std::pair{"built", 0.0}, {"concave", 0.0}, {"ball0", 0.5}, {"ball5", 0.5}, {"ball10", 1.5}})
        EXPECT_NEAR(of(end, name).y, height, 0.015) << name;
}

TEST_F(Machines, ATurntableCarriesWhatStandsOnIt) {
    write(
        R"(<entity name="table" shape="cylinder" size="6,1,6" spin="0,18,0"/><entity name="crate" shape="box" size="0.4" mass="1" position="2,0.7,0"/>)");
    const Json end = after(5);
    EXPECT_LT(glm::distance(of(end, "crate"), {0, 0.7, -2}), 0.1);
    EXPECT_FALSE(end["bodies"].contains("table"));
}

TEST_F(Machines, ARagdollFallsLimpAndLiesOnTheGround) {
    writeOnPlain(
        R"(<entity name="doll" model="figure" mass="70" ragdoll="true" position="0,0.5,0" rotation="10,0,5"/><camera name="view" position="0,2,5" rotation="-15,0,0"/>)");
    const Json end = after(8);
    const double hips = double(end["energy"]["end"]) / (70 * g);
    EXPECT_GT(hips, 0.05);
    EXPECT_LT(hips, 0.3);
    EXPECT_LT(glm::length(of(end, "doll", "velocity")), 0.05);
    writeOnPlain(R"(<entity shape="box" mass="1" ragdoll="true" position="0,1,0"/>)");
    EXPECT_THAT(warningsOf(after(0.1)), HasSubstr("has no bones"));
}

TEST_F(Machines, AVehicleAcceleratesTurnsAndParks) {
    write(
        R"(<terrain columns="41" rows="41" cell="20"/><vehicle name="straight" position="0,0.75,0" throttle="1" traction="3000" top-speed="20"/>
        <vehicle name="round" position="50,0.75,0" throttle="1" top-speed="2" steering="20"/>
        <entity shape="box" size="30,1,30" position="-99,9,0" rotation="20,0,0" friction="1"/><vehicle name="parked" position="-99,10.5,0" rotation="20,0,0"/>)");
    const Json end = after(8);
    EXPECT_NEAR(of(end, "straight", "velocity").z, -20 * (1 - std::exp(-3000.0 * 8 / 1200 / 20)), 0.1);
    EXPECT_NEAR(of(end, "straight").y, 0.14 + 0.21 + 0.4, 0.02);
    const double radius = std::hypot(2.64 / std::tan(glm::radians(20.0)), 1.32);
    EXPECT_NEAR(glm::radians(of(end, "round", "spin").y) * radius / glm::length(of(end, "round", "velocity")),
                1, 0.03);
    EXPECT_LT(glm::distance(of(end, "parked"), of(after(4), "parked")), 0.02);
}

TEST_F(Machines, ScatterCollidesOnceItIsToldTo) {
    writeOnPlain(
        R"(<scatter name="wall" model="pine" pattern="rows" spacing="0.4" row-spacing="30" variation="0"/>
        <entity name="ball" shape="sphere" mass="1" position="3,0.5,0" velocity="20,0,0"/>)");
    EXPECT_GT(of(after(4), "ball").x, 50);
    succeed({"set", scene, "wall.collides=trunk"});
    EXPECT_LT(of(after(4), "ball").x, 33);
}

} // namespace tilth::test
