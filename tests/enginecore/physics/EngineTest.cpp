#include "enginecore/Fixtures.h"
#include "physics/LawLibrary.h"
#include "physics/PhysicsEngine.h"
#include "physics/PropertyStore.h"

#include <gtest/gtest.h>

#include <thread>

namespace tilth::test {

namespace {

/// Bodies of random mass at rest in a unit cube.
void scatterBodies(PhysicsEngine& engine, size_t count) {
    PropertyStore& store = engine.store();
    for (const auto& [name, components] :
         {std::pair{"mass", 1U}, {"position", 3U}, {"velocity", 3U}, {"force", 3U}})
        must(store.declare(name, {TilthDense, components}));
    must(store.addBodies(count));
    Random random(5);
    for (size_t body = 0; body < count; ++body) {
        store.column("mass")[body] = random.between(1, 2);
        store.setVector("position", body, {random.unit(), random.unit(), random.unit()});
    }
}

void useLaw(PhysicsEngine& engine, std::string_view name,
            const std::map<std::string, std::string>& values = {}) {
    PhysicsEngine::Running& running = engine.use(*must(LawLibrary::installed().require(name)));
    for (const auto& [key, value] : values)
        must(running.law.assign(running.parameters, key, value));
}

/// One rigid body of 6 kg at the origin: the hull of a cube with sides of 0.2 m.
void addRigidCube(PhysicsEngine& engine) {
    scatterBodies(engine, 1);
    PropertyStore& store = engine.store();
    store.column("mass")[0] = 6;
    store.setVector("position", 0, {0, 0, 0});
    must(store.declare("orientation", {TilthDense, 4}));
    must(store.declare("angular-velocity", {TilthDense, 3}));
    must(store.declare("solid", {TilthSparse, 6}));
    must(store.addRow("solid", {0}, {0, 0.2, 0.2, 0.2, 0.5, 0}));
    must(store.declare("hull-point", {TilthSparse, 3}));
    for (const double x : {-0.1, 0.1})
        for (const double y : {-0.1, 0.1})
            for (const double z : {-0.1, 0.1})
                must(store.addRow("hull-point", {0}, {x, y, z}));
    useLaw(engine, "rigid");
}

/// The mean error of the forces, as a share of their mean size, against Newton's law in doubles.
double errorOfAttraction(std::string_view law, std::map<std::string, std::string> values, size_t count) {
    PhysicsEngine engine;
    scatterBodies(engine, count);
    values["constant"] = "1";
    useLaw(engine, law, values);
    must(engine.step(1));
    PropertyStore& store = engine.store();
    glm::dvec2 sums(0);
    for (size_t body = 0; body < count; body += count / 20) {
        glm::dvec3 force(0);
        for (size_t other = 0; other < count; ++other)
            if (const glm::dvec3 offset = store.vector("position", other) - store.vector("position", body);
                other != body)
                force += offset * store.column("mass")[body] * store.column("mass")[other] /
                         std::pow(glm::length(offset), 3);
        sums += glm::dvec2(glm::distance(force, store.vector("force", body)), glm::length(force));
    }
    return sums.x / sums.y;
}

} // namespace

TEST(PropertyStore, SparseRowsCostOnlyThemselvesAndFollowTheirBodies) {
    PropertyStore store;
    must(store.addBodies(1000));
    must(store.declare("charge", {TilthSparse}));
    must(store.declare("colour", {TilthDense, 2, TilthInt32}));
    for (std::uint32_t body = 960; body < 1000; ++body)
        must(store.addRow("charge", {body}, {double(body)}));
    store.column<std::int32_t>("colour", 1)[999] = 7;
    EXPECT_EQ(store.bytes("charge"), 40 * (sizeof(double) + sizeof(std::uint32_t)));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(store.column("charge").data()) % 64, 0);

    must(store.removeBody(960));
    EXPECT_EQ(store.column("charge").size(), 39);
    EXPECT_EQ(store.column("charge").back(), 999);
    EXPECT_EQ(store.view("charge").bodies[0][38], 960);
    EXPECT_EQ(store.column<std::int32_t>("colour", 1)[960], 7);
    EXPECT_THAT(messageOf(store.addRow("charge", {999}, {1})), HasSubstr("no body 999"));
}

TEST(PhysicsEngine, ALawStartsWhenItsPropertyAppears) {
    PhysicsEngine engine;
    scatterBodies(engine, 2);
    useLaw(engine, "coulomb", {{"constant", "2"}});
    must(engine.step(1));
    EXPECT_THAT(engine.laws()[0].missing, testing::ElementsAre("charge"));

    PropertyStore& store = engine.store();
    must(store.declare("charge", {TilthSparse}));
    must(store.addRow("charge", {0}, {3}));
    must(store.addRow("charge", {1}, {5}));
    must(engine.step(1));
    const glm::dvec3 offset = store.vector("position", 0) - store.vector("position", 1);
    EXPECT_LT(glm::distance(store.vector("force", 0), offset * 30.0 / std::pow(glm::length(offset), 3)),
              1e-9);
}

TEST(PhysicsEngine, EachIntegratorShowsItsOrder) {
    for (const auto& [name, order] :
         {std::pair{"euler", 1}, {"semi-implicit", 1}, {"midpoint", 2}, {"verlet", 2}}) {
        const auto errorAt = [integrator = name](double step) {
            PhysicsEngine engine;
            scatterBodies(engine, 2);
            PropertyStore& store = engine.store();
            std::ranges::copy(std::array{0.0, 1.0}, store.column("mass").begin());
            store.setVector("position", 1, store.vector("position", 0) + glm::dvec3(3, 0, 0));
            must(store.declare("spring", {TilthPairs, 3}));
            must(store.addRow("spring", {0, 1}, {2, 5, 2})); // x = exp(-t) (cos 2t + sin 2t / 2)
            useLaw(engine, "springs");
            useLaw(engine, "motion", {{"integrator", integrator}});
            engine.setFixedStep(step);
            must(engine.advance(1));
            return std::abs(store.vector("position", 1).x - store.vector("position", 0).x - 2 -
                            std::exp(-1) * (std::cos(2) + std::sin(2) / 2));
        };
        EXPECT_NEAR(std::log2(errorAt(0.002) / errorAt(0.001)), order, 0.05) << name;
    }
}

TEST(RigidLaw, ASmallHullHasItsOwnInertiaAndTakesANewSpinOrMass) {
    PhysicsEngine engine;
    addRigidCube(engine);
    must(engine.step(0.01));
    engine.store().setVector("angular-velocity", 0, {0, 10, 0});
    must(engine.step(0.01));
    // m s² w² / 12.
    EXPECT_NEAR(engine.energy(), 6 * 0.2 * 0.2 * 100 / 12, 1e-3);
    engine.store().column("mass")[0] = 12;
    EXPECT_NEAR(engine.energy(), 12 * 0.2 * 0.2 * 100 / 12, 1e-3);
}

TEST(RigidLaw, EnginesWithJointsComeAndGoOnSeveralThreads) {
    const auto swing = [] {
        PhysicsEngine engine;
        addRigidCube(engine);
        must(engine.store().declare("joint", {TilthPairs, 7}));
        must(engine.store().addRow("joint", {0, 0}, {1, 0, 1, 0, 0, 0, 1}));
        engine.store().setVector("velocity", 0, {1, 0, 0});
        engine.setFixedStep(0.01);
        must(engine.advance(0.05));
        return engine.store().vector("position", 0);
    };
    const glm::dvec3 alone = swing();
    EXPECT_NEAR(glm::distance(alone, glm::dvec3(0, 1, 0)), 1, 1e-3);
    EXPECT_GT(alone.x, 0.04);
    std::array<std::jthread, 3> threads;
    for (std::jthread& thread : threads)
        thread = std::jthread([&] {
            for (int round = 0; round < 30; ++round)
                EXPECT_EQ(swing(), alone);
        });
}

TEST(PhysicsEngine, AttractionMatchesNewton) {
    EXPECT_LT(errorOfAttraction("nbody", {}, 301), 1e-5);
    EXPECT_LT(errorOfAttraction("nbody", {}, 20'001), 0.01);
}

TEST(PhysicsEngine, TheOpenClLawMatchesNewton) {
    if (!LawLibrary::installed().find("nbody-opencl"))
        GTEST_SKIP() << "there is no OpenCL driver";
    EXPECT_LT(errorOfAttraction("nbody-opencl", {}, 301), 1e-5);
}

} // namespace tilth::test
