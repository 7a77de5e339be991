#include "operations/Gateways.h"

#include "evaluation/RadioNetwork.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"

namespace tilth {
namespace {

size_t indexOfGateway(const Project& project, Id id) {
    const std::vector<const Node*> nodes = project.all(Gateway::kind());
    return size_t(std::ranges::find(nodes, id, &Node::id) - nodes.begin()) % nodes.size();
}

/// Where the worst sensor is heard best. Links that are not known count as failing.
Gateway atBestOf(const std::vector<GatewaySite>& sites, const RadioNetwork& network, size_t index) {
    std::vector<Gateway> tried = network.gateways;
    const auto moveTo = [&](const GatewaySite& site) {
        return tried[index] = {site.east, site.north, tried[index].mast, tried[index].cost};
    };
    return moveTo(std::ranges::max(sites, {}, [&](const GatewaySite& site) {
        moveTo(site);
        std::pair<int, double> merit{0, INFINITY};
        for (const Point sensor : network.sites) {
            const Link link = network.land->link(tried, sensor);
            merit = {merit.first + int(link.isKnown), std::min(merit.second, link.margin())};
        }
        return merit;
    }));
}

} // namespace

Result<Project> withBestGateway(const Query& query, Id gateway) {
    if (!query.project.only<Sensor>())
        return fail("the scene has no sensors for a gateway to hear; place some first");
    TILTH_TRY(const Project project, query.project.only<Gateway>()
                                         ? query.project
                                         : addNode(query.project, {.settings = Gateway{}}));
    TILTH_TRY(const auto network, networkOf(query.about(project).silent()));
    const size_t index = indexOfGateway(project, gateway);
    if (project.only<GatewaySite>())
        return setSettings(project, project.all(Gateway::kind())[index]->id,
                           atBestOf(project.every<GatewaySite>(), *network, index));
    TILTH_TRY(Region field, fieldOf(project));
    constexpr double clearOfEdge = 0.5;
    for (const Region& zone : exclusionsOf(project))
        field =
            differenceOf(field, outsetRegion(zone, project.onlyOrUsual<SensorPlan>().setback + clearOfEdge));
    if (field.empty())
        return fail("the exclusion zones leave no room in the field for a gateway; give its place instead");
    TILTH_TRY(const Gateway best, network->land->bestSite(network->gateways, index, network->sites,
                                                          RegionIndex(std::move(field)), query.job));
    return setSettings(project, project.all(Gateway::kind())[index]->id, best);
}

Result<Project> withLowestMast(const Query& query, Id gateway, double margin) {
    const Project& project = query.project;
    if (!project.only<Gateway>())
        return fail("the scene has no gateway yet");
    TILTH_TRY(const auto network, networkOf(query));
    const size_t index = indexOfGateway(project, gateway);
    const auto mast = network->land->lowestMast(network->gateways, index, network->sites, margin);
    if (!mast)
        return fail("even a mast of 100 m there leaves some sensor less than {:g} dB; add another gateway",
                    margin);
    return setValues(project, project.all(Gateway::kind())[index]->id,
                     {{Gateway::kind().find("mast"), *mast}});
}

} // namespace tilth
