#include "exporters/Stations.h"

#include "project/Farm.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"

#include <numeric>

namespace tilth {

Result<std::vector<PlannedPlace>> stationsOf(const Query& query) {
    const Project& project = query.project;
    TILTH_TRY(const auto network, query.terrain ? networkOf(query) : Derived<RadioNetwork>{});
    const Georeference scene = georeferenceOf(project);
    TILTH_TRY(const PointMap toLonLat, scene.crs.empty() ? PointMap() : mapFromScene(scene, wgs84));
    const Farm farm(project);
    const std::vector<const Node*> gateways = project.all(Gateway::kind());
    std::vector<PlannedPlace> stations;
    for (const std::vector<const Node*>& nodes : {project.all(Sensor::kind()), gateways})
        for (size_t index = 0; index < nodes.size(); ++index) {
            const auto* sensor = nodes[index]->as<Sensor>();
            const Point place = mapPlaceOf(*nodes[index]);
            const Farm::Plot* field = farm.fieldAt(place);
            PlannedPlace station{nodes[index],
                                 fmt::format("{}{}", sensor ? "" : "G", index + 1),
                                 place,
                                 toLonLat ? toLonLat(place) : std::nullopt,
                                 network ? network->land->ground->heightAt(place) : std::nullopt,
                                 field && field->node ? field->name() : ""};
            if (toLonLat && !station.lonLat)
                return fail("{} lies nowhere on the earth", nodes[index]->name);
            if (const Node* zone = sensor ? farm.zoneAt(place) : nullptr)
                station.zone = zone->name;
            if (sensor)
                station.depths =
                    sensor->depths.empty() ? project.onlyOrUsual<Handover>().depths : sensor->depths;
            if (sensor && network && !network->links.empty()) {
                station.link = network->links[index];
                station.gateway = gateways[station.link->gateway]->name;
            }
            stations.push_back(std::move(station));
        }
    return stations;
}

std::vector<int> walkThrough(const std::vector<Point>& places) {
    std::vector<int> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    const int count = int(order.size());
    const auto apart = [&](int from, int to) {
        return to < count ? glm::distance(places[order[from]], places[order[to]]) : 0;
    };
    // Any stretch is turned round that makes the way shorter. The planner's order is near enough for long
    // ways.
    const int reach = 4'000'000 / std::max(count, 1);
    for (bool improved = true; std::exchange(improved, false);)
        for (int first = 1; first < count; ++first)
            for (int last = first + 1; last < std::min(count, first + reach); ++last)
                if (apart(first - 1, last) + apart(first, last + 1) <
                    apart(first - 1, first) + apart(last, last + 1) - 1e-3) {
                    std::reverse(order.begin() + first, order.begin() + last + 1);
                    improved = count <= 2000;
                }
    return order;
}

} // namespace tilth
