#include "Pairs.h"
#include "base/Random.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "simulation/Simulation.h"
#include "spatial/Rotation.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Terrain.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>
#include <deque>
#include <ranges>

namespace tilth::bench {
namespace {

constexpr double bodiesStep = 0.004;

std::unique_ptr<Simulation> simulationOf(const Project& project) {
    Warnings warnings;
    auto simulation = std::make_unique<Simulation>(*environsOf(Query(project)), LawLibrary::installed());
    std::ignore = simulation->follow(project, warnings);
    return simulation;
}

template <class Kind>
struct BareWorld {
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    Kind world{&dispatcher, &broadphase, &solver, &configuration};

    void runFor(double seconds) {
        world.setGravity({0, -9.81f, 0});
        for (auto steps = std::lround(seconds / bodiesStep); steps > 0; --steps)
            world.stepSimulation(float(bodiesStep), 0);
    }
};

/// Four layers of tumbled boxes over rolling ground.
Project pileOfBoxes() {
    Project project = *addNode({}, {.settings = Terrain{129, 129}});
    project = *addNode(project, {.settings = PerlinLayer{.octaves = 3, .scale = 32, .height = 3}});
    Random random(4);
    for (int index = 0; index < 1000; ++index) {
        const glm::dvec3 cell(glm::ivec3(index % 16, index / 256, index / 16 % 16));
        const Placement place{cell * glm::dvec3(2.5, 2, 2.5) + glm::dvec3(-19, 4.5, -19),
                              {random.between(0, 90), random.between(0, 90), 0}};
        project = *addNode(
            project, {fmt::format("box{}", index), Entity{.place = place, .shape = Shape::Box, .mass = 20}});
    }
    return *withUsualLaws(project);
}

constexpr double pileSeconds = 6;

void checkPile(benchmark::State& state, const Ground& ground, const std::vector<glm::dvec3>& places) {
    double heights = 0;
    for (const glm::dvec3& place : places)
        heights += place.y - ground.heightNear(toMap(place));
    state.counters["mean_height"] = heights / 1000;
    if (!Range{0.5, 1.2}.contains(heights / 1000))
        state.SkipWithError("the boxes do not lie on the ground");
}

void timePile(benchmark::State& state) {
    const Project project = pileOfBoxes();
    for ([[maybe_unused]] auto iteration : state) {
        const auto simulation = simulationOf(project);
        std::ignore = simulation->runTo(pileSeconds, {});
        checkPile(state, *simulation->engine().scenery().ground, simulation->now().positions);
    }
}

/// With all of Bullet's defaults: float32, ten rounds, and sleep below 0.8 m/s.
void timeBarePile(benchmark::State& state) {
    const Project project = pileOfBoxes();
    const SharedGround ground = environsOf(Query(project))->ground;
    Grid<float> heights = ground->samples().read(ground->shape().whole());
    btHeightfieldTerrainShape land(129, 129, heights.values().data(), -9.0f, 9.0f, 1, true);
    btBoxShape box({0.5f, 0.5f, 0.5f});
    for ([[maybe_unused]] auto iteration : state) {
        std::deque<btRigidBody> bodies;
        BareWorld<btDiscreteDynamicsWorld> bare;
        bare.world.addRigidBody(&bodies.emplace_back(0, nullptr, &land));
        bodies.back().setFriction(1);
        for (const Entity& entity : project.every<Entity>()) {
            btRigidBody& body = bodies.emplace_back(20, nullptr, &box, btVector3(1, 1, 1) * 20 / 6);
            const glm::quat turn = rotationFromDegrees(entity.place.rotation);
            const glm::vec3 place = entity.place.position;
            body.setCenterOfMassTransform(
                btTransform({turn.x, turn.y, turn.z, turn.w}, {place.x, place.y, place.z}));
            body.setFriction(float(entity.friction));
            body.setRestitution(float(entity.bounce));
            bare.world.addRigidBody(&body);
        }
        bare.runFor(pileSeconds);
        std::vector<glm::dvec3> places;
        for (const btRigidBody& body : bodies | std::views::drop(1))
            places.emplace_back(body.getWorldTransform().getOrigin().x(),
                                body.getWorldTransform().getOrigin().y(),
                                body.getWorldTransform().getOrigin().z());
        checkPile(state, *ground, places);
    }
}

constexpr int clothSide = 64;
constexpr double clothSeconds = 2;

/// The mean strain of the threads, sampled over the last second so that a bounce does not decide it.
template <class Advance, class PlaceOf>
double stretchOf(Advance advance, PlaceOf placeOf) {
    constexpr int samples = 10;
    advance(clothSeconds / 2);
    double total = 0;
    for (int sample = 0; sample < samples; ++sample) {
        advance(clothSeconds / 2 / samples);
        for (int line = 0; line < clothSide; ++line)
            for (int at = 1; at < clothSide; ++at)
                for (const auto& [index, stride] :
                     {std::pair{line * clothSide + at, 1}, {at * clothSide + line, clothSide}})
                    total += std::abs(
                        glm::distance(placeOf(index), placeOf(index - stride)) * (clothSide - 1) / 2 - 1);
    }
    return total / (2 * samples * clothSide * (clothSide - 1));
}

/// Neither side has bending, or meets itself.
double hangOurCloth() {
    const auto simulation = simulationOf(*withUsualLaws(
        *addNode({}, {.settings = Cloth{.bending = 0, .segments = clothSide - 1, .meetsItself = false}})));
    PhysicsEngine& engine = simulation->engine();
    Instant now;
    return stretchOf(
        [&](double seconds) {
            std::ignore = simulation->runTo(engine.time() + seconds, {});
            now = simulation->now();
        },
        [&](int index) { return now.positions[index]; });
}

double hangBareCloth(int rounds) {
    std::unique_ptr<btSoftBody> cloth;
    BareWorld<btSoftRigidDynamicsWorld> bare;
    bare.world.getWorldInfo().m_gravity = {0, -9.81f, 0};
    cloth.reset(btSoftBodyHelpers::CreatePatch(bare.world.getWorldInfo(), {-1, 1, 0}, {1, 1, 0}, {-1, -1, 0},
                                               {1, -1, 0}, clothSide, clothSide, 1 + 2, true));
    cloth->setTotalMass(1);
    cloth->m_cfg.piterations = rounds;
    btSoftBodyHelpers::ReoptimizeLinkOrder(cloth.get());
    bare.world.addSoftBody(cloth.get());
    return stretchOf([&](double seconds) { bare.runFor(seconds); },
                     [&](int index) {
                         const btVector3& place = cloth->m_nodes[index].m_x;
                         return glm::dvec3(place.x(), place.y(), place.z());
                     });
}

void timeCloth(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state)
        state.counters["stretch_%"] = 100 * hangOurCloth();
}

/// With the fewest rounds, to a tenth, at which it stretches no more than ours.
void timeBareCloth(benchmark::State& state) {
    const double goal = hangOurCloth();
    int rounds = 4;
    double stretch = hangBareCloth(rounds);
    while (stretch > goal) {
        rounds = int(std::ceil(rounds * std::max(0.7 * stretch / goal, 1.1)));
        stretch = hangBareCloth(rounds);
    }
    state.counters["rounds"] = rounds;
    for ([[maybe_unused]] auto iteration : state)
        state.counters["stretch_%"] = 100 * hangBareCloth(rounds);
}

const bool pileOurs = addOnOneThread("pile", timePile);
const bool pileBare = add("pile/bullet", timeBarePile);
const bool clothOurs = addOnOneThread("cloth", timeCloth);
const bool clothBare = add("cloth/bullet", timeBareCloth);

} // namespace
} // namespace tilth::bench
