#include "enginecore/physics/RunFixture.h"

#include <numbers>

namespace tilth::test {
namespace {

class Laws : public RunFixture {};

} // namespace

TEST_F(Laws, AFormulaSeesPlaceVelocityAndTime) {
    write(
        R"x(<force-field formula="-4*x; -0.5*vy; cos(t)"/><point-mass name="a" mass="3" position="1,0,0" velocity="0,2,0"/>)x");
    EXPECT_LT(glm::distance(of(after(2), "a"), {std::cos(4), 4 * (1 - std::exp(-1)), 1 - std::cos(2)}), 5e-5);
    write(R"x(<force-field formula="sqrt(1-t);0;0"/><point-mass name="a"/>)x");
    EXPECT_THAT(refusal({"simulate", scene, "--seconds", "2"}), HasSubstr("formula has no finite value"));
}

TEST_F(Laws, ABadFormulaNamesItsColumn) {
    write(R"(<force-field name="f"/>)");
    for (const auto& [formula, place] : {std::pair{"x; 2*wind; 0", "column 6"},
                                         {"x=3;0;0", "column 2"},
                                         {"0;1,5;0", "column 4"},
                                         {"x;y", "column 4"},
                                         {"0;0;(x", "column 7"},
                                         {"0;;0", "column 3"}})
        EXPECT_THAT(refusal({"set", scene, fmt::format("f.formula={}", formula)}), HasSubstr(place))
            << formula;
}

TEST_F(Laws, ImplicitEulerHoldsAStiffSpringAndDampsAsItsClosedFormSays) {
    const auto hang = [&](double stiffness, std::string_view more) {
        write(fmt::format(
            R"(<point-mass name="hook" mass="0"/><point-mass name="bob" position="{}"/><spring from="hook" to="bob" stiffness="{}"/>{})",
            more.empty() ? "1.1,0,0" : "0.6,-0.8,0", stiffness, more));
    };
    hang(400, "");
    const Json soft = after(1, {"--integrator", "implicit", "--step", "0.01"});
    EXPECT_NEAR(of(soft, "bob").x, 1 + 0.1 * std::pow(1.04, -50) * std::cos(100 * std::atan(0.2)), 1e-7);
    hang(1e9, "<force-field/>");
    EXPECT_THAT(refusal({"simulate", scene, "--seconds", "1"}), HasSubstr("'bob'"));
    const Json stiff = after(1.03, {"--integrator", "implicit"});
    EXPECT_NEAR(glm::length(of(stiff, "bob")), 1, 1e-6);
    EXPECT_NEAR(of(stiff, "bob").x, -0.59, 0.015); // Half a swing.
}

TEST_F(Laws, ASteadyForceGivesHyperbolicMotion) {
    write(
        R"(<law name="motion"/><law name="relativity" parameters="light-speed=10"/><law name="gravity"/><force-field vector="5,0,0"/><point-mass name="a"/>)");
    const Json end = after(6);
    EXPECT_NEAR(of(end, "a", "velocity").x, 30 / std::sqrt(10), 1e-9);
    EXPECT_NEAR(of(end, "a").x, 20 * (std::sqrt(10) - 1), 1e-9);
    EXPECT_NEAR(double(end["energy"]["end"]), 0, 1e-7);
}

TEST_F(Laws, ABeadOnARingIsAPendulumAndStopsAtARailsEnd) {
    std::string ring;
    for (int corner = 0; corner < 24; ++corner)
        ring += fmt::format("{},{},0 ", 2 * std::sin(corner * std::numbers::pi / 12),
                            -2 * std::cos(corner * std::numbers::pi / 12));
    write(
        fmt::format(R"(<point-mass name="bead" position="2,0,0"/><rail body="bead" closed="true" points="{}"/>
        <point-mass name="slider" position="0,0,9"/><rail body="slider" friction="0.25" points="0,0,9 8,-6,9"/>)",
                    ring));
    const Json bottom = after(std::sqrt(2 / g) * std::comp_ellint_1(std::sqrt(0.5)));
    EXPECT_LT(glm::distance(of(bottom, "bead"), {0, -2, 0}), 0.002);
    EXPECT_NEAR(of(bottom, "bead", "velocity").x, -std::sqrt(4 * g), 0.005);
    EXPECT_NEAR(glm::length(of(after(1), "slider", "velocity")), g * (0.6 - 0.25 * 0.8), 0.02);
    const Json late = after(20);
    EXPECT_LT(glm::distance(of(late, "slider"), {8, -6, 9}), 0.005);
    EXPECT_NEAR(of(late, "bead").y * g + std::pow(glm::length(of(late, "bead", "velocity")), 2) / 2, 0, 0.1);
}

TEST_F(Laws, BodiesFloatAtArchimedesDraught) {
    write(R"(<water level="2"/>
        <entity name="raft" shape="box" size="3,1,2" mass="1800" position="0,3,0" rotation="20,0,10"/>
        <entity name="ball" shape="sphere" size="2" mass="654.5" position="9,3,0"/>
        <entity name="log" shape="cylinder" size="0.5,4,0.5" mass="392.7" position="20,2,0" rotation="15,0,0"/>
        <point-mass name="cork" radius="0.1" mass="2.0944" position="30,2.5,0"/>
        <entity name="anchor" shape="box" mass="3000" position="40,2,0"/>
        <jelly name="jelly" mass="500" size="1.4,0.5,1.4" position="50,2.5,0"/>)");
    const Json end = after(40);
    for (const auto& [name, height] :
         {std::pair{"raft", 2.2}, {"ball", 2.5}, {"log", 2.0}, {"cork", 2.0}, {"jelly", 2.0}})
        EXPECT_NEAR(of(end, name).y, height, 0.01) << name;
    EXPECT_NEAR(std::abs(of(end, "log", "rotation").x), 90, 1); // It has fallen over.
    EXPECT_LT(of(end, "anchor").y, -50);
}

TEST_F(Laws, ALakeFloatsAndARiverCarries) {
    write(
        R"(<terrain columns="201" rows="201" cell="1"><spline type="river" points="-90,60 90,60" width="14" depth="4"/>
        <stamp shape="crater" east="0" north="-40" radius="40" height="20"/></terrain><lake east="0" north="-40"/>
        <entity name="boat" shape="box" size="1,0.4,1" mass="200" position="0,25,40"/><entity name="stick" shape="box" size="1,0.4,1" mass="200" position="0,1,-60"/>)");
    succeed({"export", scene, scratch / "water.tif", "--map", "water"});
    const Json end = after(25);
    EXPECT_NEAR(of(end, "boat").y, GdalRaster(scratch / "water.tif").bands[0](100, 140), 0.01);
    EXPECT_GT(std::abs(of(end, "stick").x), 5);
}

TEST_F(Laws, PointMassesCollideLikeBilliardBalls) {
    write(R"(<law name="motion"/><law name="contact"/><law name="collisions" parameters="bounce=1"/>
        <point-mass name="cue" velocity="90,0,0"/><point-mass name="ball" position="1,0.05,0"/>
        <point-mass name="shot" position="0,9,0" velocity="300,0,0" mass="0.01"/><entity name="block" shape="box" size="0.2" mass="2" bounce="0" position="5,9,0"/>)");
    const Json end = after(0.5);
    EXPECT_LT(glm::distance(of(end, "ball", "velocity"), {67.5, 22.5 * std::sqrt(3), 0}), 1e-9);
    EXPECT_NEAR(glm::dot(of(end, "ball", "velocity"), of(end, "cue", "velocity")), 0, 1e-6);
    EXPECT_NEAR(of(end, "block", "velocity").x, 3 / 2.01, 1e-6);
    writeOnPlain(
        R"(<entity name="table" shape="box" mass="50" position="0,0.5,0"/><point-mass name="bead" position="0.2,2,0"/>)");
    EXPECT_NEAR(of(after(10), "bead").y, 1.05, 0.005);
}

} // namespace tilth::test
