#include "base/Parallel.h"
#include "enginecore/Fixtures.h"
#include "evaluation/GroundProducts.h"
#include "scenefile/SceneFile.h"
#include "simulation/Simulation.h"

#include <gtest/gtest.h>

#include <numbers>

namespace tilth::test {

namespace {

/// One of the scenes in projects/physics, running.
class Example {
public:
    explicit Example(const std::string& name)
        : project_(must(loadScene(TILTH_SOURCE_DIR "/projects/physics/" + name + ".xml", warnings_))),
          simulation_(must(environsOf(Query(project_))), LawLibrary::installed()) {
        must(simulation_.follow(project_, warnings_));
        engine().setFixedStep(simulation_.stepping().step);
        EXPECT_THAT(warnings_, testing::IsEmpty());
    }
    PhysicsEngine& engine() { return simulation_.engine(); }
    void runTo(double seconds) { must(engine().advance(seconds - engine().time())); }
    size_t count() { return engine().store().bodies(); }
    glm::dvec3 position(size_t body) { return engine().store().vector("position", body); }
    glm::dvec3 velocity(size_t body) { return engine().store().vector("velocity", body); }
    double mass(size_t body) { return engine().store().column("mass")[body]; }
    glm::dvec3 mean(const char* property) {
        glm::dvec4 sum(0);
        for (size_t body = 0; body < count(); ++body)
            sum += mass(body) * glm::dvec4(engine().store().vector(property, body), 1);
        return glm::dvec3(sum) / sum.w;
    }
    /// The least and the greatest of something, over the bodies from `first` on.
    Range span(const std::function<double(size_t)>& of, size_t first = 0) {
        Range range{INFINITY, -INFINITY};
        for (size_t body = first; body < count(); ++body)
            range = {std::min(range.min, of(body)), std::max(range.max, of(body))};
        return range;
    }
    double leastRadius() {
        return span([&, centre =
                            mean("position")](size_t body) { return glm::distance(position(body), centre); },
                    1)
            .min;
    }
    double innerSpeed() {
        return span([&, whole = mean("velocity")](size_t body) {
                   return glm::distance(velocity(body), whole);
               })
            .max;
    }

private:
    Warnings warnings_;
    Project project_;
    Simulation simulation_;
};

class Simulate : public CommandTest {};

} // namespace

TEST(PhysicsCases, UniformMotionAndThreeThrows) {
    Example uniform("uniform-motion");
    uniform.runTo(10);
    EXPECT_NEAR(uniform.position(0).x, 10, 1e-9);

    Example throws("throws");
    throws.runTo(30 / 9.81);
    EXPECT_NEAR(throws.position(0).y, 45.87, 0.01);
    throws.runTo(60 / 9.81);
    for (size_t body = 0; body < 3; ++body) {
        EXPECT_EQ(throws.position(body).y, throws.position(0).y);
        EXPECT_NEAR(throws.position(body).x / (30.58 * double(body + 1)), 1, 0.005);
    }
}

TEST(PhysicsCases, TheSpectrometerSortsIons) {
    Example ions("spectrometer");
    std::array<double, 6> reach{};
    for (int tick = 1; tick < 1000; ++tick) {
        ions.runTo(tick * 0.01);
        for (size_t ion = 0; ion < 6; ++ion)
            reach[ion] = std::max(reach[ion], ions.position(ion).x);
    }
    const std::array radii{50.00, 64.55, 70.71, 71.59, 77.46, 86.60};
    for (size_t ion = 0; ion < 6; ++ion)
        EXPECT_NEAR(reach[ion] / radii[ion], 1, 0.005);
}

TEST(PhysicsCases, ASpringKeepsBothMomenta) {
    for (const auto& [name, speed] : {std::pair{"spring", 5.0}, {"spring-uneven", 2.727}}) {
        Example pair(name);
        const auto spin = [&] {
            return glm::cross(pair.position(1) - pair.position(0), pair.velocity(1) - pair.velocity(0)).y;
        };
        const double before = spin();
        pair.runTo(10);
        EXPECT_NEAR(spin() / before, 1, 0.005);
        EXPECT_NEAR(glm::length(pair.mean("velocity")), speed, 0.001);
        EXPECT_NEAR(glm::dot(pair.position(1) - pair.position(0), pair.velocity(1) - pair.velocity(0)), 0,
                    0.01);
    }
}

TEST(PhysicsCases, TheWebRingsAndSettles) {
    Example web("web");
    web.runTo(1);
    EXPECT_GT(web.innerSpeed(), 0.5);
    web.runTo(60);
    EXPECT_LT(web.innerSpeed(), 0.01);
}

TEST(PhysicsCases, TheIcosahedronBouncesSquashesSinksOrStaysDented) {
    const auto during = [](Example& example, const std::function<double()>& measure) {
        Range range{INFINITY, -INFINITY};
        for (int tick = 450; tick < 1000; ++tick) {
            example.runTo(tick * 0.01);
            range = {std::min(range.min, measure()), std::max(range.max, measure())};
        }
        return range;
    };
    Example ball("icosahedron-ball");
    EXPECT_GT(during(ball, [&] { return ball.mean("position").y; }).max, 70);
    Example jelly("icosahedron-jelly");
    EXPECT_LT(during(jelly, [&] { return jelly.leastRadius(); }).min, 3);
    jelly.runTo(30);
    EXPECT_GT(jelly.leastRadius(), 4.7);
    Example dented("icosahedron-dented");
    dented.runTo(30);
    EXPECT_LT(dented.leastRadius(), 3.5);

    Example sunk("icosahedron-sunk");
    sunk.runTo(40);
    const double cornerArea = 5 * (std::numbers::sqrt3 / 4 * 5.2 * 5.2) / 3;
    EXPECT_NEAR(sunk.span([&](size_t body) { return sunk.position(body).y; }).min,
                -1300 * 9.81 / (5e3 * 3 * cornerArea), 0.0002);
}

TEST(PhysicsCases, TheIcosahedronRollsOrSlides) {
    Example rolls("icosahedron-rolls");
    rolls.runTo(6);
    EXPECT_GT(rolls.innerSpeed(), 0.4 * glm::length(rolls.mean("velocity")));
    Example slides("icosahedron-slides");
    slides.runTo(6);
    const double slope = glm::radians(25.0);
    EXPECT_LT(slides.innerSpeed(), 0.2);
    EXPECT_NEAR(glm::length(slides.mean("velocity")) /
                    (6 * 9.81 * (std::sin(slope) - 0.005 * std::cos(slope))),
                1, 0.005);
}

TEST(PhysicsCases, TheGalaxyStaysADiscOnAnyNumberOfThreads) {
    Example galaxy("galaxy");
    galaxy.runTo(4); // Two turns of the inner rim.
    const Range radii = galaxy.span([&](size_t body) { return glm::length(galaxy.position(body)); }, 1);
    EXPECT_THAT(std::vector({radii.min, radii.max}), testing::ElementsAre(testing::Gt(18), testing::Lt(105)));
    EXPECT_LT(galaxy.span([&](size_t body) { return std::abs(galaxy.position(body).y); }).max, 6);
    EXPECT_LT(glm::length(galaxy.mean("velocity")), 1e-6);

    const auto placeWith = [](int threads) {
        Example run("galaxy");
        withThreads(threads, [&] { run.runTo(0.1); });
        return run.position(77);
    };
    EXPECT_EQ(placeWith(1), placeWith(8));
}

TEST(PhysicsCases, AHingeKeepsItsDistance) {
    Example crates("crates");
    crates.runTo(0.8);
    const glm::dvec3 arm = crates.position(crates.count() - 1) - glm::dvec3(6, 8, 0);
    EXPECT_NEAR(glm::length(arm), 2, 0.01);
    EXPECT_LT(arm.y, -1);
}

TEST_F(Simulate, NothingFallsThroughAndAllComeToLieOnTheGround) {
    succeed({"new", scene, "--size", "129x129", "--set", "noise.height=3", "--set", "noise.scale=100",
             "--set", "noise.octaves=2"});
    for (int index = 0; index < 8; ++index)
        succeed({"add", scene, "entity", "--set", "shape=box", "--set", "size=2,0.05,0.05", "--set", "mass=1",
                 "--set", fmt::format("position={},100,3", 9 * index - 30), "--set",
                 fmt::format("rotation={},0,{}", 20 * index, 15 * index)});
    succeed({"add", scene, "point-mass", "--set", "position=5.3,500,20.7", "--set", "radius=0.025", "--set",
             "mass=0.001"}); // So light that it does not bounce off the land.
    const std::string before = scratch.read("scene.xml");
    Warnings warnings;
    const SharedGround ground = must(groundOf(Query(must(loadScene(scene, warnings)))));
    const Json bodies = succeed({"simulate", scene, "--seconds", "30"})["bodies"];
    EXPECT_EQ(bodies.size(), 9);
    for (const Json& body : bodies) {
        const auto place = body["position"].get<std::array<double, 3>>();
        EXPECT_NEAR(place[1] - ground->heightNear({place[0], -place[2]}), 0.025, 0.015) << body;
    }
    EXPECT_EQ(scratch.read("scene.xml"), before);

    succeed({"drop", scene, "entity"});
    EXPECT_LT(succeed({"info", scene})["entities"][0]["position"][1], 5);
}

TEST_F(Simulate, ASurfaceCarriesAMassAndDragFindsTheWind) {
    scratch.write(
        "scene.xml",
        R"(<scene><law name="motion"/><law name="gravity"/><law name="contact"/><law name="drag" parameters="linear=2"/><force-field/><wind velocity="1,0,0"/>
<point-mass name="a" mass="0" position="-50,0,-50"/><point-mass name="b" mass="0" position="50,0,-50"/><point-mass name="c" mass="0" position="0,0,50"/>
<surface a="a" b="b" c="c" friction="0"/><point-mass name="rider" position="0,1,0"/></scene>)");
    succeed({"set", scene, "a.name=corner"});
    const Json rider = succeed({"simulate", scene, "--seconds", "8"})["bodies"]["rider"];
    EXPECT_NEAR(rider["position"][1], 0.15, 0.002);
    EXPECT_NEAR(rider["velocity"][0], 1, 1e-5);
}

TEST_F(Simulate, ProblemsAreNamed) {
    scratch.write(
        "scene.xml",
        R"(<scene><law name="motion"/><law name="springs"/><law name="magnetic"/><law name="warp" parameters="factor=9"/>
<point-mass name="post" mass="0"/><point-mass name="bob" position="2,0,0"/><spring from="post" to="bob" stiffness="1e8"/></scene>)");
    EXPECT_THAT(refusal({"simulate", scene, "--seconds", "1"}),
                AllOf(HasSubstr("'bob'"), HasSubstr("7e-05 s would hold")));
    EXPECT_EQ(
        succeed({"simulate", scene, "--seconds", "1", "--step", "7e-05"})["skipped_laws"],
        Json::parse(
            R"([{"name":"magnetic","missing":["charge","magnetic-field"]},{"name":"warp","missing":["library"]}])"));
    EXPECT_THAT(refusal({"set", scene, "motion.integrator=rk9"}), HasSubstr("verlet"));
    succeed({"set", scene, "motion.integrator=euler"});
    EXPECT_THAT(scratch.read("scene.xml"), AllOf(HasSubstr("integrator=euler"), HasSubstr("factor=9")));
}

} // namespace tilth::test
