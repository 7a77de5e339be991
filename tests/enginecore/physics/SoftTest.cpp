#include "enginecore/physics/RunFixture.h"

namespace tilth::test {
namespace {

class SoftBodies : public RunFixture {};

} // namespace

TEST_F(SoftBodies, AHangingRopeIsACatenary) {
    write(R"(<rope name="rope" position="-2,0,0" end="4,0,0" length="6"/>)");
    double a = 1;
    for (int round = 0; round < 200; ++round)
        a = 2 / std::asinh(3 / a);
    for (const glm::dvec3& point : pointsOf(after(15), "rope"))
        EXPECT_NEAR(point.y, a * (std::cosh(point.x / a) - std::cosh(2 / a)), 0.004);
}

TEST_F(SoftBodies, ARopeCarriesALoadWithHookesStretch) {
    write(
        R"(<rope name="rope" position="0,0,0" end="0,-4,0" length="4" pins="start" tied-to="load" stiffness="1e5"/>
        <entity name="load" shape="box" mass="100" position="0,-4.5,0"/><law name="drag" parameters="linear=400"/><law name="gravity"/><force-field/>)");
    EXPECT_NEAR(of(after(8), "load").y, -4.5 - 4 * 101 * g / 1e5, 0.002);
}

TEST_F(SoftBodies, RopesCatchOnEachOther) {
    write(
        R"(<rope name="line" position="-2,0,0" length="4"/><rope name="loose" position="0,0.5,-1" end="0,0,2" length="2" pins="" mass="0.3"/>)");
    EXPECT_NEAR(heightsOf(pointsOf(after(1.5), "loose")).max, 0, 0.12);
}

TEST_F(SoftBodies, AFlagStreamsInTheWind) {
    write(R"(<cloth name="flag" pins="left" segments="12" mass="0.4"/><wind velocity="0,0,12"/>)");
    EXPECT_GT(of(after(4), "flag").z, 0.7);
    succeed({"set", scene, "wind.velocity=0,0,0"});
    EXPECT_LT(std::abs(of(after(4), "flag").z), 0.3);
}

TEST_F(SoftBodies, AClothDrapesOverThingsAndHoldsABall) {
    writeOnPlain(
        R"(<entity name="table" shape="box" position="0,0.5,0"/><cloth name="cover" pins="" segments="20" position="0,1.3,0" rotation="90,0,0"/>
        <entity name="crate" shape="box" mass="40" position="5,0.5,0"/><cloth name="sheet" pins="" segments="20" position="5,1.3,0" rotation="90,0,0"/>
        <cloth name="net" pins="top bottom left right" segments="20" position="10,1,0" rotation="90,0,0"/><entity name="ball" shape="sphere" size="0.5" mass="3" position="10,2,0"/>)");
    const Json end = after(4);
    for (const char* name : {"cover", "sheet"}) {
        EXPECT_NEAR(heightsOf(pointsOf(end, name)).max, 1.04, 0.04) << name;
        EXPECT_LT(heightsOf(pointsOf(end, name)).min, 0.6) << name;
    }
    EXPECT_LT(glm::distance(of(end, "crate"), {5, 0.5, 0}), 0.01);
    EXPECT_NEAR(of(end, "ball").y, 1.15, 0.2);
}

TEST_F(SoftBodies, AHeapOfClothKeepsOutOfItself) {
    writeOnPlain(
        R"(<cloth name="heap" pins="" segments="16" position="0,1.2,0" rotation="3,0,7" bending="0"/>)");
    const auto closest = [&] {
        const std::vector<glm::dvec3> points = pointsOf(after(2.5), "heap");
        double least = INFINITY;
        for (int a = 0; a < 289; ++a)
            for (int b = 0; b < a; ++b)
                if (std::abs(a % 17 - b % 17) > 2 || a / 17 - b / 17 > 2)
                    least = std::min(least, glm::distance(points[a], points[b]));
        return least;
    };
    EXPECT_GT(closest(), 0.115);
    succeed({"set", scene, "heap.self-collision=false"});
    EXPECT_LT(closest(), 0.1);
}

TEST_F(SoftBodies, AJellySagsByItsModulusAndEachKindWorksWithItsDefaults) {
    writeOnPlain(R"(<jelly name="jelly" friction="0" position="0,0.6,0"/>)");
    const Range settled = heightsOf(pointsOf(after(8), "jelly"));
    EXPECT_NEAR(6.0 / 7 - settled.span(), 500 * g / 4e4 * 3 / 7, 0.02);
    writeOnPlain(R"(<jelly name="jelly" segments="5" position="0,6,0" rotation="25,0,15"/>)");
    EXPECT_NEAR(of(after(12), "jelly").y, 0.47, 0.03); // After a hard fall it is a cube again.
    succeed({"new", scene, "--preset", "hills", "--size", "65", "--force"});
    for (const char* kind : {"rope", "cloth", "jelly", "vehicle", "liquid"})
        succeed({"add", scene, kind});
    const Json end = after(1);
    EXPECT_EQ(end["bodies"].size(), 5);
    for (const auto& [name, body] : end["bodies"].items())
        EXPECT_LT(glm::length(vectorOf(body["velocity"])), 12) << name;
    EXPECT_THAT(refusal({"set", scene, "cloth.pins=top-lft"}),
                AllOf(HasSubstr("top-lft"), HasSubstr("left")));
}

TEST_F(SoftBodies, ALiquidFindsItsLevelInATank) {
    std::string tank;
    for (const double side : {-0.6, 0.6})
        tank += fmt::format(
            R"(<entity shape="box" size="0.2,3,1.4" position="{0},1,0"/><entity shape="box" size="1.4,3,0.2" position="0,1,{0}"/>)",
            side);
    writeOnPlain(tank + R"(<liquid name="water" size="0.5,1,1" position="-0.25,0.5,0" viscosity="40"/>)");
    const Json end = after(6);
    EXPECT_LT(glm::distance(of(end, "water"), {0, 0.25, 0}), 0.02);
    for (const glm::dvec3& drop : pointsOf(end, "water"))
        EXPECT_LT(std::max(std::abs(drop.x), std::abs(drop.z)), 0.5);
}

} // namespace tilth::test
