#include "Pairs.h"
#include "base/Random.h"
#include "importers/Import.h"
#include "scenefile/Presets.h"
#include "support/LasFile.h"
#include "support/Scratch.h"

namespace tilth::bench {
namespace {

/// Four square kilometres of hills, with a third of the returns from trees.
void timeLidar(benchmark::State& state) {
    const test::Scratch scratch;
    Random random(1);
    const Path cloud = test::writeLas(scratch / "cloud.las", 20'000'000, true, [&](std::uint32_t index) {
        const glm::dvec2 place(random.between(0, 2000), random.between(0, 2000));
        const double ground = 300 + 20 * std::sin(place.x / 90) * std::cos(place.y / 130);
        return index % 3 == 0 ? test::LasPoint{{place, ground + 12}, 5} : test::LasPoint{{place, ground}};
    });
    const Project empty = test::must(loadPreset("island"));
    for ([[maybe_unused]] auto iteration : state) {
        Warnings warnings;
        test::must(importInto(empty, {.elevation = ElevationRequest{cloud, "EPSG:32633"}}, {}, warnings));
    }
}

const bool importBenchmarks = add("lidar/tilth", timeLidar);

} // namespace
} // namespace tilth::bench
