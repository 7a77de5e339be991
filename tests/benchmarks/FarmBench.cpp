#include "Pairs.h"
#include "base/Random.h"
#include "importers/LayerImport.h"
#include "operations/Gateways.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "scenefile/Presets.h"
#include "sensors/Radio.h"
#include "sensors/Sensor.h"
#include "support/Scratch.h"

namespace tilth::bench {
namespace {

/// 50 fields of 40 ha, on hills 120 m high with a sample every 10 m.
Project largeFarm() {
    Project farm = test::must(setFromText(test::must(loadPreset(defaultPreset)),
                                          {"terrain.columns=601", "terrain.rows=451", "terrain.cell=10",
                                           "noise.scale=1500", "noise.height=120"}));
    for (int index = 0; index < 50; ++index) {
        const Point corner = Point(glm::ivec2(index % 10, index / 10)) * Point(520, 820) - Point(2600, 2050);
        farm = test::must(addField(farm, "field", Region::rectangle({corner, corner + Point(500, 800)})));
    }
    return farm;
}

void timeFarmPlan(benchmark::State& state) {
    const Project farm = test::must(setOnly(largeFarm(), SensorPlan{.goal = Goal::Count, .count = 200}));
    for ([[maybe_unused]] auto iteration : state) {
        const Query query(farm);
        Warnings warnings;
        const Project linked =
            test::must(withFewestGateways(query.about(test::must(planProject(query))), 10, {}, warnings));
        state.counters["gateways"] = double(linked.all(Gateway::kind()).size());
    }
}

void timeYieldLog(benchmark::State& state) {
    const test::Scratch scratch;
    Random random(1);
    std::string table = "east_m,north_m,yield\n";
    for (int index = 0; index < 1'000'000; ++index) {
        const Point place(random.between(-2600, 2580), random.between(-2050, 2030));
        table += fmt::format("{:.2f},{:.2f},{:.2f}\n", place.x, place.y,
                             8 + std::sin(place.x / 90) * std::cos(place.y / 70) + random.unit());
    }
    const LayerRequest request{"yield", scratch.write("yield.csv", std::exchange(table, {}))};
    const Project farm = largeFarm();
    for ([[maybe_unused]] auto iteration : state) {
        Warnings warnings;
        test::must(importLayer(farm, request, {}, warnings));
    }
}

const bool farmBenchmarks = add("farm-plan/tilth", timeFarmPlan) && add("yield-log/tilth", timeYieldLog);

} // namespace
} // namespace tilth::bench
