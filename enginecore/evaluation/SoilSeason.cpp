#include "evaluation/SoilSeason.h"

#include "evaluation/GroundProducts.h"
#include "project/Farm.h"
#include "project/SensorQueries.h"

namespace tilth {
namespace {

using Patches = std::vector<Season::Patch>;

/// None for one field of the usual soil and crop.
Patches patchesOf(const Project& project) {
    const Soil usual = project.onlyOrUsual<Soil>();
    Patches patches;
    for (const Field& field : project.every<Field>())
        if (!field.outline->empty())
            patches.push_back({*field.outline, field.soilFrom(usual)});
    return patches.size() == 1 && Settings(patches[0].soil) == Settings(usual.resolved()) ? Patches()
                                                                                          : patches;
}

Result<Season> buildSeason(const Build<Season>& build, const SharedGround& ground, const Soil& soil,
                           const Weather& weather, const Patches& patches) {
    return Season::simulate(*ground, soil, weather, build.job, {}, patches);
}

Result<SeasonReadings> buildReadings(const Build<SeasonReadings>& build, const SharedGround& ground,
                                     const Soil& soil, const Weather& weather, const Probes& probes,
                                     const Patches& patches) {
    SeasonReadings made;
    TILTH_TRY(made.season, Season::simulate(
                               *ground, soil, weather, build.job,
                               [&](const Season& soFar) {
                                   const size_t day = soFar.days.size() - 1;
                                   for (size_t index = 0;
                                        day % soil.interval == 0 && index < probes.sites.size(); ++index)
                                       made.readings.push_back(
                                           soFar.reading(day, probes.names[index], probes.sites[index]));
                               },
                               patches));
    return made;
}

} // namespace

Result<Weather> weatherOf(const Query& query) {
    TILTH_CHECK(query.needTerrain());
    if (const auto* own = query.project.only<Weather>())
        return *own;
    TILTH_TRY(const auto ground, groundOf(query.silent()));
    TILTH_TRY(const auto lonLat, lonLatOf(query));
    return Weather{.latitude = *lonLat ? std::round((*lonLat)->y * 1e4) / 1e4
                                       : query.project.onlyOrUsual<Sun>().latitude,
                   .elevation = std::clamp(std::round(ground->range().min + ground->range().span() / 2),
                                           -500.0, 9000.0)};
}

Result<Derived<Season>> seasonOf(const Query& query) {
    TILTH_TRY(const auto ground, groundOf(query.silent()));
    TILTH_TRY(const Weather weather, weatherOf(query));
    return query.derive({query.onGrid("season"), true}, buildSeason, ground,
                        query.project.onlyOrUsual<Soil>(), weather, patchesOf(query.project));
}

Result<Derived<SeasonReadings>> seasonReadingsOf(const Query& query) {
    TILTH_TRY(const auto ground, groundOf(query.silent()));
    TILTH_TRY(const Weather weather, weatherOf(query));
    return query.derive({query.onGrid("readings")}, buildReadings, ground, query.project.onlyOrUsual<Soil>(),
                        weather, probesOf(query.project), patchesOf(query.project));
}

} // namespace tilth
