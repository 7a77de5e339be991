#include "Pairs.h"
#include "base/Random.h"
#include "importers/LayerImport.h"
#include "importers/ReadingsImport.h"
#include "operations/Gateways.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"
#include "sensors/Radio.h"
#include "sensors/Sensor.h"
#include "support/Scratch.h"
#include <fstream>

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

/// 100 probes at five depths, every hour for 20,000 hours, with a row for each reading.
void timeReadings(benchmark::State& state) {
    const test::Scratch scratch;
    Project farm = largeFarm();
    for (int probe = 0; probe < 100; ++probe)
        farm = test::must(addNode(farm, {fmt::format("P{:03}", probe), Sensor{20.0 * probe}}));
    {
        std::ofstream file(scratch / "log.csv");
        file << "id,date,depth_m,moisture\n";
        for (int hour = 0; hour < 20'000; ++hour) {
            const std::string time = fmt::format(
                "{} {:02}:00", formatDate(Date(std::chrono::days(18'000 + hour / 24))), hour % 24);
            for (int gauge = 0; gauge < 500; ++gauge)
                file << fmt::format("P{:03},{},0.{},0.{}\n", gauge / 5, time, gauge % 5 + 1,
                                    200 + (hour / 9 + gauge) % 150);
        }
    }
    for ([[maybe_unused]] auto iteration : state) {
        Warnings warnings;
        Merged tally;
        test::must(saveScene(test::must(importReadings(farm, scratch / "log.csv", {}, tally, {}, warnings)),
                             scratch / "farm.xml"));
        const auto start = std::chrono::steady_clock::now();
        test::must(loadScene(scratch / "farm.xml", warnings));
        state.counters["reopen_s"] =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
}

const bool farmBenchmarks = add("readings/tilth", timeReadings) && add("farm-plan/tilth", timeFarmPlan) &&
                            add("yield-log/tilth", timeYieldLog);

} // namespace
} // namespace tilth::bench
