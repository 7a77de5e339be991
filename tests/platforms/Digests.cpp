// Prints a digest of what each vector kernel gives. arm64.sh compares them between processors.
#include "base/Random.h"
#include "terrain/Erosion.h"
#include "terrain/PerlinKernel.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Terrain.h"

#include <hwy/targets.h>

using namespace tilth;

namespace {

void printDigest(std::string_view name, std::span<const float> values) {
    fmt::print("{} {:016x}\n", name,
               Hash().add({reinterpret_cast<const char*>(values.data()), values.size_bytes()}).value());
}

void printHeights(std::string_view name, std::vector<LayerRecipe> layers) {
    ResultCache cache;
    const TerrainRecipe recipe{{131, 97, 8}, std::move(layers)};
    const GridShape shape = recipe.terrain.shape();
    printDigest(name, paintHeights(recipe, shape, cache, {})->read(shape.whole()).values());
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): the script notices any abrupt end.
    fmt::print(stderr, "with {}\n", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    Random random(1);
    std::vector<float> xs(5003);
    std::vector<float> zs(xs.size());
    std::vector<float> noise(xs.size());
    for (size_t at = 0; at < xs.size(); ++at) {
        xs[at] = float(random.between(-40, 40));
        zs[at] = float(random.between(-40, 40));
    }
    for (const Fold fold : {Fold::None, Fold::Billow, Fold::Ridged}) {
        perlinPoints({.seed = 7}, fold, 1e4, -3.5, xs, zs, noise);
        printDigest("noise at points", noise);
    }
    const PerlinLayer hills{.octaves = 9, .scale = 400, .height = 80};
    printHeights("noise on a grid", {hills});
    PerlinLayer warped = hills;
    warped.warp = 0.5;
    printHeights("noise with warp", {warped});
    ErosionLayer erosion;
    printHeights("erosion by rivers", {hills, erosion});
    erosion.method = ErosionLayer::Method::Classic;
    printHeights("erosion of the classic kind", {hills, erosion});
}
