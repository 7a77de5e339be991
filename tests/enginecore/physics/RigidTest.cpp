#include "base/Text.h"
#include "enginecore/GeoFixtures.h"

#include <numbers>

namespace tilth::test {
namespace {

constexpr double gravity = 9.81;

/// Rigid bodies against closed forms.
class RigidBodies : public ImportTest {
protected:
    /// A plane through the origin that falls to the east.
    void slope(double degrees, int samples = 101, double cell = 1) {
        import(
            {"--dem", RasterFile{gridOf(samples, samples,
                                        [&](int x, int) {
                                            return (0.5 * (samples - 1) - x) * cell *
                                                   std::tan(glm::radians(degrees));
                                        }),
                                 std::array<double, 6>{500'000, cell, 0, 5'000'000, 0, -cell}, "EPSG:32633"}
                          .write(scratch / "dem.tif")});
    }
    void add(const std::string& kind, const std::string& name, const std::string& keys) {
        std::vector<std::string> line{"add", scene, kind, "--name", name};
        for (const std::string_view key : words(keys))
            line.insert(line.end(), {"--set", std::string(key)});
        succeed(line);
    }
    /// With its middle so high over the slope.
    static std::string standing(double degrees, double height) {
        return fmt::format("position={},{},0.3 rotation=0,0,{}", height * std::sin(glm::radians(degrees)),
                           height * std::cos(glm::radians(degrees)), -degrees);
    }
    struct End {
        glm::dvec3 position;
        glm::dvec3 velocity;
    };
    std::map<std::string, End> after(double seconds, double step = 0.004) {
        const Json report = succeed(
            {"simulate", scene, "--seconds", fmt::format("{}", seconds), "--step", fmt::format("{}", step)});
        const auto vector = [](const Json& parts) {
            return glm::dvec3(double(parts[0]), double(parts[1]), double(parts[2]));
        };
        std::map<std::string, End> ends;
        for (const auto& [name, body] : report["bodies"].items())
            ends[name] = {vector(body["position"]), vector(body["velocity"])};
        return ends;
    }
    static double pullDown(double degrees, double friction) {
        return gravity * (std::sin(glm::radians(degrees)) - friction * std::cos(glm::radians(degrees)));
    }
};

} // namespace

TEST_F(RigidBodies, EachShapeSlidesOrRollsDownASlopeAsItShould) {
    for (const auto& [keys, acceleration] : {std::pair{"shape=box", pullDown(35, 0.6)},
                                             {"shape=hull", pullDown(35, 0.6)},
                                             {"shape=cylinder size=1.5,1,1.5", pullDown(35, 0.6)},
                                             {"shape=cone", pullDown(35, 0.6)},
                                             {"shape=sphere", pullDown(35, 0) * 5 / 7},
                                             {"shape=box friction=0.71", 0.0}}) {
        slope(35);
        add("entity", "body", fmt::format("mass=1 {} {}", keys, standing(35, 0.5)));
        const End end = after(4)["body"];
        EXPECT_NEAR(glm::length(end.velocity), 4 * acceleration, 0.08 * acceleration + 1e-3)
            << keys << ' ' << glm::length(end.velocity);
        EXPECT_NEAR(end.position.z, 0.3, 0.01) << keys;
    }
}

TEST_F(RigidBodies, AConeTipsWhereItsCentreOfMassSays) {
    // That lies a quarter of the way up, so it tips at atan(0.5 / 0.4), or 51°.
    for (const double degrees : {48, 54}) {
        slope(degrees);
        add("entity", "cone", "mass=1 shape=cone size=1,1.6,1 friction=5 " + standing(degrees, 0.8));
        EXPECT_EQ(after(3)["cone"].position.y < 0, degrees > 51) << degrees;
    }
}

TEST_F(RigidBodies, AFixedEntityHasItsFrictionAndBounce) {
    succeed({"new", scene, "--preset", "empty"});
    add("entity", "ramp", "shape=box size=60,1,4 friction=0 " + standing(20, -0.5));
    add("entity", "cube", "mass=1 shape=box " + standing(20, 0.5));
    add("entity", "floor", "shape=box size=4,1,4 position=0,-0.5,20 bounce=0.5");
    add("entity", "ball", "mass=1 shape=sphere position=0,5.5,20 bounce=1");
    EXPECT_NEAR(glm::length(after(3)["cube"].velocity), 3 * pullDown(20, 0), 0.05);
    EXPECT_NEAR(after(1.5 * std::sqrt(10 / gravity))["ball"].position.y, 0.5 + 5 * 0.25, 0.05);
}

TEST_F(RigidBodies, PilesStand) {
    slope(0);
    for (int level = 0; level < 15; ++level)
        add("entity", fmt::format("box{}", level), fmt::format("mass=1 shape=box position=0,{}.5,0", level));
    add("entity", "light", "mass=1 shape=box position=9,0.5,0");
    add("entity", "heavy", "mass=100 shape=box position=9,1.5,0");
    add("entity", "lens", "mass=1 shape=sphere size=3,0.5,3 position=20,1,0");
    add("entity", "table", "shape=box position=30,0.5,0");
    add("entity", "plank", "mass=5 shape=box size=4,0.2,0.5 position=30.3,1.1,0");
    auto ends = after(30);
    for (const auto& [name, place] : {std::pair{"box14", glm::dvec3(0, 14.5, 0)},
                                      {"light", {9, 0.5, 0}},
                                      {"heavy", {9, 1.5, 0}},
                                      {"lens", {20, 0.25, 0}},
                                      {"plank", {30.3, 1.1, 0}}})
        EXPECT_LT(glm::distance(ends[name].position, place), 0.01) << name;
}

TEST_F(RigidBodies, ABallRollsStraightAndFarFromTheOriginAllIsTheSame) {
    slope(0, 1201, 10);
    for (const int east : {0, 5000}) {
        add("entity", fmt::format("ball{}", east),
            fmt::format("mass=1 shape=sphere position={},0.5,0 velocity=7,0,2.8", east));
        add("entity", fmt::format("die{}", east),
            fmt::format("mass=1 shape=box position={},2,-20 rotation=20,30,10 velocity=3,0,0", east));
    }
    auto ends = after(10);
    EXPECT_NEAR(ends["ball0"].position.z / ends["ball0"].position.x, 0.4, 1e-5);
    EXPECT_NEAR(ends["ball0"].velocity.x, 5, 0.01);
    for (const std::string name : {"ball", "die"})
        EXPECT_LT(
            glm::distance(ends[name + "0"].position + glm::dvec3(5000, 0, 0), ends[name + "5000"].position),
            1e-3)
            << name;
}

TEST_F(RigidBodies, AHingeOnAFixedEntitySwings) {
    succeed({"new", scene, "--preset", "empty"});
    add("entity", "beam", "shape=box size=3,1,1");
    add("entity", "bob", "mass=1 shape=sphere size=0.02,0.02,0.02 position=0.05,-0.499,0");
    add("joint", "pin", "from=beam to=bob rotation=90,0,0");
    EXPECT_NEAR(after(std::numbers::pi * std::sqrt(0.5015 / gravity))["bob"].position.x, -0.05, 0.001);
}

TEST_F(RigidBodies, ASlowFreeBodyStaysAwake) {
    succeed({"new", scene, "--preset", "empty"});
    add("law", "rigid", "");
    add("entity", "probe", "mass=1 shape=box velocity=0.009,0,0");
    EXPECT_NEAR(after(100)["probe"].position.x, 0.9, 1e-6);
}

TEST_F(RigidBodies, APointMassBouncesAlikeAtAnyStep) {
    slope(0);
    add("point-mass", "bead", "position=0,5.05,0");
    const auto apex = [&](double step) {
        const End end = after(1.5, step)["bead"];
        return end.position.y + end.velocity.y * end.velocity.y / (2 * gravity);
    };
    for (const double step : {0.008, 0.004, 0.001})
        EXPECT_NEAR(apex(step), apex(1e-4), 0.04 * apex(1e-4)) << step;
}

} // namespace tilth::test
