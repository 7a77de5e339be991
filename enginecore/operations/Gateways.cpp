#include "operations/Gateways.h"

#include "base/Text.h"
#include "evaluation/RadioNetwork.h"
#include "geo/Rasterise.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SensorQueries.h"
#include "sensors/GatewayChoice.h"
#include <ranges>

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

Result<Region> roomForGateways(const Project& project) {
    TILTH_TRY(Region field, fieldOf(project));
    constexpr double clearOfEdge = 0.5;
    for (const Region& zone : exclusionsOf(project))
        field =
            differenceOf(field, outsetRegion(zone, project.onlyOrUsual<SensorPlan>().setback + clearOfEdge));
    if (field.empty())
        return fail("the exclusion zones leave no room in the field for a gateway; give its place instead");
    return field;
}

/// The highest ground in each of some 200 squares, and of equal heights the middle.
std::vector<Gateway> hilltopsIn(const Region& room, const Ground& ground, double mast) {
    constexpr int perSquare = 7;
    const Extent extent = room.extent();
    const double cell = std::max(std::sqrt(room.area() / 200) / perSquare, glm::length(extent.size()) / 2000);
    const PixelFrame frame{extent, int(extent.size().x / cell) + 1, int(extent.size().y / cell) + 1};
    std::map<std::pair<int, int>, std::pair<double, Point>> highest;
    forEachSpan(frame, room, [&](int row, int first, int end) {
        for (int column = first; column < end; ++column)
            if (const Point place = roundedToMicrometres(frame.centreOf(column, row));
                const auto height = ground.heightAt(place)) {
                const double merit =
                    *height - 1e-6 * (std::abs(row % perSquare - 3) + std::abs(column % perSquare - 3));
                auto& best =
                    highest.try_emplace({row / perSquare, column / perSquare}, merit, place).first->second;
                best = merit > best.first ? std::pair(merit, place) : best;
            }
    });
    std::vector<Gateway> tops;
    tops.reserve(highest.size());
    for (const auto& [square, best] : highest)
        tops.push_back({best.second.x, best.second.y, mast});
    // Of sites that do equally well, the first is taken.
    std::ranges::stable_sort(
        tops, {}, [&](const Gateway& top) { return glm::distance(top.position(), extent.centre()); });
    return tops;
}

/// Exact paths from every hilltop would be slow, so rough ones choose a few dozen: the best set, the best set
/// without those, and so on.
Result<std::vector<Gateway>> shortlistOf(const std::vector<Gateway>& tops, const RadioNetwork& network,
                                         double margin, const Job& job) {
    TILTH_TRY(Grid<double> needs, mastsNeeded(*network.land, tops, network.sites, margin, true, job));
    std::vector<Gateway> few;
    for (int round = 0; round < 6 && (round < 2 || few.size() < 24); ++round) {
        const MastChoice choice = chooseMasts(needs);
        for (int site = 0; site < needs.rows(); ++site)
            if (choice.masts[site] > 0) {
                few.push_back(tops[site]);
                std::ranges::fill(needs.row(site), INFINITY);
            }
    }
    return few;
}

} // namespace

Result<Project> withFewestGateways(const Query& query, double margin, std::optional<double> highestMast,
                                   Warnings& warnings) {
    Project project = query.project;
    if (!project.only<Sensor>())
        return fail("the scene has no sensors for a gateway to hear; place some first");
    TILTH_TRY(const auto network, networkOf(query.silent()));
    const std::vector<const Node*> sites = query.project.all(GatewaySite::kind());
    std::vector<Gateway> candidates;
    for (const GatewaySite& site : project.every<GatewaySite>())
        candidates.push_back({site.east, site.north, highestMast.value_or(site.highestMast)});
    if (sites.empty()) {
        TILTH_TRY(const Region room, roomForGateways(project));
        TILTH_TRY(candidates, shortlistOf(hilltopsIn(room, *network->land->ground,
                                                     highestMast.value_or(GatewaySite{}.highestMast)),
                                          *network, margin, query.job.part(0, 0.7)));
    }
    TILTH_TRY(const Grid<double> needs,
              mastsNeeded(*network->land, candidates, network->sites, margin, false, query.job.part(0.7, 1)));
    const MastChoice choice = chooseMasts(needs);
    std::vector<std::string> unheard;
    for (int sensor = 0; const Node* node : project.all(Sensor::kind())) {
        if (std::ranges::none_of(std::views::iota(0, needs.rows()),
                                 [&](int site) { return std::isfinite(needs(sensor, site)); }))
            unheard.push_back(node->name);
        ++sensor;
    }
    if (unheard.size() == network->sites.size())
        return fail("no site hears any sensor with {:g} dB to spare over known ground; allow higher masts, "
                    "or ask for less",
                    margin);
    if (!unheard.empty())
        warnings.push_back(
            fmt::format("no site hears these sensors with {:g} dB to spare, even on its highest mast: {}",
                        margin, someOf(unheard, 12)));
    if (!choice.isProven)
        warnings.emplace_back("the search for gateways was cut short, so fewer or lower ones may do");

    const double cost = project.onlyOrUsual<Gateway>().cost;
    for (const Node* old : query.project.all(Gateway::kind()))
        project.erase(old->id);
    for (size_t site = 0; site < candidates.size(); ++site)
        if (choice.masts[site] > 0) {
            TILTH_TRY(
                project,
                addNode(project,
                        {freeName(project, sites.empty() ? "gateway" : sites[site]->name + " gateway"),
                         Gateway{candidates[site].east, candidates[site].north, choice.masts[site], cost}}));
        }
    return project;
}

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
    TILTH_TRY(Region field, roomForGateways(project));
    TILTH_TRY(const Gateway best, network->land->bestSite(network->gateways, index, network->sites,
                                                          RegionIndex(std::move(field)), query.job));
    return setSettings(project, project.all(Gateway::kind())[index]->id, best);
}

double marginWantedBy(const Project& project) {
    const double asked = project.onlyOrUsual<SensorPlan>().minMargin;
    return asked > 0 ? asked : 10;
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
