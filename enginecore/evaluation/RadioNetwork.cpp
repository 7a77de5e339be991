#include "evaluation/RadioNetwork.h"

#include "base/Parallel.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/SceneInstances.h"
#include "project/SensorQueries.h"

namespace tilth {
namespace {

using Land = Derived<RadioGround>;
using Gateways = std::vector<Gateway>;

Result<const RegionalPlan*> usualPlanOf(const Query& query) {
    TILTH_TRY(const auto lonLat, lonLatOf(query));
    return *lonLat ? planUsualAt(**lonLat) : nullptr;
}

Result<RadioGround> buildLand(const Build<RadioGround>&, const Radio& radio, const SharedGround& ground,
                              const std::optional<WeightMap>& canopy,
                              const Derived<std::vector<std::shared_ptr<const World>>>& obstacles) {
    return RadioGround{radio, ground, canopy, *obstacles};
}

Result<Land> landOf(const Query& query) {
    TILTH_CHECK(query.needTerrain());
    TILTH_TRY(const auto ground, groundOf(query));
    TILTH_TRY(const auto instances, instancesOf(query));
    TILTH_TRY(const RegionalPlan* usual, usualPlanOf(query));
    TILTH_TRY(const Radio radio, radioOf(query));
    const auto* canopy = query.project.only<Canopy>();
    return query.derive({query.onGrid("land")}, buildLand, radio.settled(usual), ground,
                        canopy && !canopy->hidden ? std::optional(canopy->heights) : std::nullopt,
                        instances->obstacles());
}

Result<RadioNetwork> buildNetwork(const Build<RadioNetwork>& build, const Land& land,
                                  const Gateways& gateways, const Sites& sites, const Warnings& objections) {
    RadioNetwork network{land, gateways, sites, std::vector<Link>(gateways.empty() ? 0 : sites.size()),
                         objections};
    const RadioNetwork* last = build.previous;
    const size_t known =
        last && last->land.digest == land.digest && last->gateways == gateways ? last->links.size() : 0;
    TILTH_CHECK(parallelFor(int(network.links.size()), build.job, [&](int index) {
        network.links[index] = size_t(index) < known && last->sites[index] == sites[index]
                                   ? last->links[index]
                                   : land->link(gateways, sites[index]);
    }));
    return network;
}

Result<Grid<float>> buildMargins(const Build<Grid<float>>& build, const Land& land, const Gateways& gateways,
                                 const GridShape& grid) {
    return land->margins(gateways, grid, build.job);
}

Result<Grid<float>> buildSight(const Build<Grid<float>>& build, const Land& land, const Gateways& gateways) {
    return land->sight(gateways, build.job);
}

Result<Land> landWithGateway(const Query& query) {
    return query.project.only<Gateway>() ? landOf(query) : fail("the scene has no gateway; place one first");
}

} // namespace

Result<Radio> radioOf(const Query& query) {
    TILTH_TRY(const RegionalPlan* usual, usualPlanOf(query));
    return query.project.only<Radio>() ? *query.project.only<Radio>() : Radio::under(usual);
}

Result<Derived<RadioNetwork>> networkOf(const Query& query) {
    TILTH_TRY(const Land land, landOf(query));
    TILTH_TRY(const RegionalPlan* usual, usualPlanOf(query));
    const Gateways gateways = query.project.every<Gateway>();
    return query.derive({query.onGrid("network")}, buildNetwork, land, gateways,
                        sensorPositions(query.project),
                        gateways.empty() ? Warnings{} : land->radio.objections(usual));
}

Result<Derived<Grid<float>>> marginsOf(const Query& query, const GridShape& grid) {
    TILTH_TRY(const Land land, landWithGateway(query));
    return query.derive({grid.hash().add("margins")}, buildMargins, land, query.project.every<Gateway>(),
                        grid);
}

Result<Derived<Grid<float>>> sightOf(const Query& query) {
    TILTH_TRY(const Land land, landWithGateway(query));
    return query.derive({query.onGrid("sight")}, buildSight, land, query.project.every<Gateway>());
}

Warnings RadioNetwork::warnings() const {
    Warnings all = objections;
    if (const auto unknown = std::ranges::count(links, false, &Link::isKnown); unknown > 0)
        all.push_back(fmt::format("{} of the paths cross ground without heights, so those links are unknown, "
                                  "and their figures take the gaps to be clear",
                                  unknown));
    return all;
}

int RadioNetwork::busiestFactor() const {
    int most = 7;
    for (const Link& link : links)
        most = std::max(most, link.spreadingFactor > 0 ? link.spreadingFactor : land->radio.highestFactor());
    return most;
}

const Link* RadioNetwork::weakest() const {
    return links.empty() ? nullptr : &*std::ranges::min_element(links, {}, &Link::margin);
}

} // namespace tilth
