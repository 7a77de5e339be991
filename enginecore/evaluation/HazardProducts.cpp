#include "evaluation/HazardProducts.h"

#include "base/Text.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/ScatterInstances.h"
#include "evaluation/WaterProducts.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Water.h"

namespace tilth {

namespace {

struct Wood {
    Derived<Planting> planting;
    std::vector<double> heights; ///< Of each form; 0 for stones.

    Hash hash() const {
        Hash all = Hash().add(planting.digest);
        addToDigest(all, heights);
        return all;
    }
};

Result<RockPaths> buildRockPaths(const Build<RockPaths>& build, const Rockfall& fall,
                                 const SharedGround& ground, const std::vector<Wood>& woods) {
    constexpr double leastTree = 3;
    std::vector<Trunk> trunks;
    for (const auto& [planting, heights] : woods)
        for (const auto& tile : planting->tiles())
            for (const Plant& plant : tile->plants)
                if (const double height = heights[plant.form()] * plant.scale; height > leastTree)
                    trunks.push_back({toMap(plant.position), planting->scatter().trunk * plant.scale / 2,
                                      plant.position.y + height});
    return RockPaths::of(fall, ground, trunks, build.job);
}

Result<FloodMarks> buildFloodMarks(const Build<FloodMarks>& build, const FloodStudy& flood,
                                   const SharedGround& ground, const Derived<WaterSurface>& water,
                                   const FloodWatcher& watcher) {
    return FloodMarks::of(flood, *ground, water.get(), watcher, build.job);
}

} // namespace

Result<Derived<RockPaths>> rockPathsOf(const Query& query) {
    TILTH_CHECK(query.needTerrain());
    const auto* fall = query.project.only<Rockfall>();
    if (!fall)
        return fail("the scene has no rockfall; add one, and say where its source is");
    TILTH_TRY(const auto ground, groundOf(query.silent()));
    TILTH_TRY(const auto instances, instancesOf(query));
    Warnings toldWhenDrawn;
    TILTH_TRY(const auto scatters, fall->meetsTrees ? scatterOf(query.silent(), *instances, toldWhenDrawn)
                                                    : std::vector<ScatterInstances>());
    std::vector<Wood> woods;
    for (const ScatterInstances& scatter : scatters) {
        Wood& wood = woods.emplace_back(scatter.planting);
        for (const auto& [name, stored] : scatter.models)
            wood.heights.push_back(name == "rock" ? 0 : stored->atRest->tree()->bounds().max.y);
    }
    return query.derive({query.onGrid("rockfall"), true}, buildRockPaths, *fall, ground, woods);
}

Result<Derived<FloodMarks>> floodMarksOf(const Query& query, const FloodWatcher& watcher) {
    TILTH_CHECK(query.needTerrain());
    const auto* flood = query.project.only<FloodStudy>();
    if (!flood)
        return fail("the scene has no flood; add one, with its rain or its source");
    const Query thinned = query.on(query.shape.thinnedTo(flood->cells));
    TILTH_TRY(const auto ground, groundOf(thinned.silent()));
    TILTH_TRY(const auto water, query.project.only<Water>() || hasInlandWater(query.project)
                                    ? waterOf(thinned.silent())
                                    : Derived<WaterSurface>{});
    return thinned.derive({thinned.onGrid("flood"), true}, buildFloodMarks, *flood, ground, water, watcher);
}

std::string summaryOf(const RockPaths& paths) {
    return fmt::format(
        "Of {}, half ran {:.0f} m or more, one in twenty {:.0f} m, and the furthest {:.0f} m\n"
        "The greatest energy was {:.0f} kJ, the highest flight {:.1f} m, and trees were hit {}\n",
        counted(std::ssize(paths.runouts), "rock"), paths.runoutAt(0.5), paths.runoutAt(0.95),
        paths.runouts.back(), std::ranges::max(paths.energy.values()),
        std::ranges::max(paths.height.values()), counted(paths.treeHits, "time"));
}

std::string summaryOf(const FloodMarks& marks) {
    const auto rounded = [](double number) {
        return std::abs(number) < 1000 ? fmt::format("{:.4g}", std::round(number * 1000) / 1000 + 0.0)
                                       : withThousands(std::llround(number));
    };
    return fmt::format(
        "Of {} m³ added, {} stayed on the land or in its waters, and {} left\n"
        "The water rose by over 10 cm on {} ha, by {:.2f} m at most, and ran at up to {:.1f} m/s\n",
        rounded(marks.added), rounded(marks.held), rounded(marks.left), rounded(marks.areaOver(0.1) / 1e4),
        HeightStatistics::of(marks.rise.values()).range().max,
        HeightStatistics::of(marks.speed.values()).range().max);
}

Warnings warningsOf(const RockPaths& paths) {
    Warnings warnings;
    if (paths.left > 0)
        warnings.push_back(
            fmt::format("{} left the terrain, so they would have run further", counted(paths.left, "rock")));
    if (paths.unfinished > 0)
        warnings.push_back(fmt::format("{} had not come to rest after {:g} s",
                                       counted(paths.unfinished, "rock"), RockPaths::longestSeconds));
    if (paths.shape.cellWidth() > 10)
        warnings.push_back(fmt::format(
            "cells of {:.0f} m hide the cliffs and gullies that steer rocks; studies use 5 m or less",
            paths.shape.cellWidth()));
    return warnings;
}

} // namespace tilth
