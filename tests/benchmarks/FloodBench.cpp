#include "Pairs.h"
#include "base/Parallel.h"
#include "hazards/ShallowWater.h"

namespace tilth::bench {
namespace {

constexpr int floodSide = 1025;
constexpr int floodSteps = 60;
constexpr float floodStep = 0.05f;
constexpr float floodRoughness = 0.035f;

Grid<float> wavy(double mean, double height, double length) {
    Grid<float> values(floodSide, floodSide);
    for (int y = 0; y < floodSide; ++y)
        for (int x = 0; x < floodSide; ++x)
            values(x, y) = float(mean + height * std::sin(x / length) * std::cos(y / length));
    return values;
}

Grid<float> floodBed() {
    return wavy(0, 0.5, 23);
}
Grid<float> floodDepths() {
    return wavy(2, 0.5, 37);
}

ShallowWater ourFlood() {
    return {{floodSide, floodSide, floodSide - 1, floodSide - 1},
            floodBed(),
            floodBed(),
            floodDepths(),
            {.roughness = floodRoughness, .hasWalls = true}};
}

/// The same scheme, written plainly, on as many threads. Axis 0 is east, and 1 south.
struct PlainFlood {
    using Sides = std::array<Grid<float>, 2>;
    Grid<float> bed = floodBed();
    Grid<float> depth = floodDepths();
    Grid<float> deepest = depth;
    Sides speed{Grid<float>(floodSide, floodSide), Grid<float>(floodSide, floodSide)};
    Sides flux = speed;
    Sides newSpeed = speed;
    Sides newFlux = speed;

    static float at(const Grid<float>& values, glm::ivec2 cell) {
        return unsigned(cell.x) < floodSide && unsigned(cell.y) < floodSide ? values(cell.x, cell.y) : 0;
    }

    void flow(glm::ivec2 cell, int axis) {
        const glm::ivec2 along(1 - axis, axis);
        const glm::ivec2 across(axis, 1 - axis);
        const Grid<float>& own = speed[axis];
        const Grid<float>& cross = speed[1 - axis];
        const float u = at(own, cell);
        const float here = at(depth, cell);
        const float there = at(depth, cell + along);
        const float step = at(bed, cell + along) - at(bed, cell);
        const float brought =
            std::max(at(flux[axis], cell - along) + at(flux[axis], cell), 0.0f) *
                (at(own, cell - along) - u) -
            std::min(at(flux[axis], cell + along) + at(flux[axis], cell), 0.0f) *
                (at(own, cell + along) - u) +
            std::max(at(flux[1 - axis], cell - across) + at(flux[1 - axis], cell + along - across), 0.0f) *
                (at(own, cell - across) - u) -
            std::min(at(flux[1 - axis], cell) + at(flux[1 - axis], cell + along), 0.0f) *
                (at(own, cell + across) - u);
        const float free = u + floodStep * (brought / (here + there) - 9.81f * (step + there - here));
        const float over = free > 0 ? here - std::max(step, 0.0f) : there + std::min(step, 0.0f);
        const float friction = floodStep * 9.81f * floodRoughness * floodRoughness / (over * std::cbrt(over));
        const float v = (at(cross, cell) + at(cross, cell + along) + at(cross, cell - across) +
                         at(cross, cell + along - across)) /
                        4;
        const float linear = 1 + friction * (std::sqrt(u * u + v * v) - std::abs(u));
        newSpeed[axis](cell.x, cell.y) =
            2 * free / (linear + std::sqrt(linear * linear + 4 * friction * std::abs(free)));
        newFlux[axis](cell.x, cell.y) = newSpeed[axis](cell.x, cell.y) * over;
    }

    void step() {
        parallelFor(floodSide, [&](int y) {
            for (int x = 0; x < floodSide; ++x) {
                depth(x, y) -= floodStep * (flux[0](x, y) - at(flux[0], {x - 1, y}) + flux[1](x, y) -
                                            at(flux[1], {x, y - 1}));
                deepest(x, y) = std::max(deepest(x, y), depth(x, y));
            }
        });
        parallelFor(floodSide, [&](int y) {
            for (int x = 0; x < floodSide; ++x)
                for (const int axis : {0, 1})
                    if ((axis == 0 ? x : y) + 1 < floodSide)
                        flow({x, y}, axis);
        });
        std::swap(speed, newSpeed);
        std::swap(flux, newFlux);
    }
};

void countCellSteps(benchmark::State& state) {
    state.counters["cell_steps"] = {double(floodSide) * floodSide * floodSteps,
                                    benchmark::Counter::kIsIterationInvariantRate};
}

void timeFlood(benchmark::State& state) {
    ShallowWater water = ourFlood();
    for ([[maybe_unused]] auto iteration : state)
        for (int step = 0; step < floodSteps; ++step)
            water.step(floodStep);
    countCellSteps(state);
}

void timePlainFlood(benchmark::State& state) {
    PlainFlood plain;
    for ([[maybe_unused]] auto iteration : state)
        for (int step = 0; step < floodSteps; ++step)
            plain.step();
    countCellSteps(state);
    ShallowWater water = ourFlood();
    for (int step = 0; step < floodSteps * state.iterations(); ++step)
        water.step(floodStep);
    if (!std::ranges::equal(water.depths().values(), plain.depth.values(),
                            [](float a, float b) { return std::abs(a - b) < 1e-3f; }))
        state.SkipWithError("the depths differ from Tilth's");
}

const bool floodOurs = add("flood/tilth", timeFlood);
const bool floodPlain = add("flood/scalar", timePlainFlood);

} // namespace
} // namespace tilth::bench
