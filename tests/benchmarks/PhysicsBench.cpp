#include "Pairs.h"
#include "base/Random.h"
#include "physics/LawLibrary.h"
#include "physics/PhysicsEngine.h"
#include "physics/PropertyStore.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace tilth::bench {

namespace {

std::vector<glm::vec4> randomStars(size_t count) {
    Random random(3);
    std::vector<glm::vec4> stars(count);
    for (glm::vec4& star : stars)
        star = {random.unit(), random.unit(), random.unit(), random.between(1, 2)};
    return stars;
}

void sumPlainly(const std::vector<glm::vec4>& stars, std::vector<glm::vec3>& forces) {
    for (size_t i = 0; i < stars.size(); ++i) {
        glm::vec3 sum(0);
        for (size_t j = 0; j < stars.size(); ++j) {
            const glm::vec3 offset = glm::vec3(stars[j]) - glm::vec3(stars[i]);
            const float squared = glm::dot(offset, offset) + 1e-4f;
            sum += offset * (stars[j].w / (squared * std::sqrt(squared)));
        }
        forces[i] = sum * stars[i].w;
    }
}

void timeScalarStars(benchmark::State& state) {
    const std::vector<glm::vec4> stars = randomStars(1536);
    std::vector<glm::vec3> forces(stars.size());
    for ([[maybe_unused]] auto iteration : state) {
        sumPlainly(stars, forces);
        benchmark::DoNotOptimize(forces);
    }
}

void timeStars(benchmark::State& state, size_t count) {
    const std::vector<glm::vec4> stars = randomStars(count);
    PhysicsEngine engine;
    PropertyStore& store = engine.store();
    for (const auto& [name, components] : {std::pair{"mass", 1U}, {"position", 3U}, {"force", 3U}})
        std::ignore = store.declare(name, {TilthDense, components});
    std::ignore = store.addBodies(count);
    for (size_t body = 0; body < count; ++body) {
        store.setVector("position", body, glm::vec3(stars[body]));
        store.column("mass")[body] = stars[body].w;
    }
    std::ranges::copy(std::array{1.0, 0.01},
                      engine.use(**LawLibrary::installed().require("nbody")).parameters.begin());
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(engine.step(1));

    std::vector<glm::vec3> forces(count > 2000 ? 0 : count);
    if (!forces.empty())
        sumPlainly(stars, forces);
    for (size_t body = 0; body < forces.size(); ++body)
        if (glm::distance(forces[body], glm::vec3(store.vector("force", body))) >
            1e-3 * glm::length(forces[body]))
            state.SkipWithError("the forces differ from the plain loop's");
}

void timeIdleLaws(benchmark::State& state, int count) {
    std::deque<std::string> names;
    std::deque<TilthLaw> laws;
    PhysicsEngine engine;
    engine.setFixedStep(1);
    for (int index = 0; index < count; ++index)
        engine.use(*LoadedLaw::of(
            laws.emplace_back(TilthLaw{.version = TILTH_LAW_VERSION,
                                       .name = names.emplace_back(std::to_string(index)).c_str(),
                                       .step = [](void*, const TilthStep*) { return 0; }})));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(engine.advance(1e6));
}

const bool starsOurs = addOnOneThread("nbody", [](benchmark::State& state) { timeStars(state, 1536); });
const bool starsScalar = add("nbody/scalar", timeScalarStars);
const bool starsMany = add("nbody-tree/200000", [](benchmark::State& state) { timeStars(state, 200'000); });
const bool stepBare = add("million-steps/no-laws", [](benchmark::State& state) { timeIdleLaws(state, 0); });
const bool stepIdle =
    add("million-steps/ten-idle-laws", [](benchmark::State& state) { timeIdleLaws(state, 10); });

} // namespace

} // namespace tilth::bench
