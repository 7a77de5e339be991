#include "commands/Command.h"
#include "commands/Requests.h"
#include "evaluation/RadioNetwork.h"
#include "importers/PlanImport.h"
#include "operations/Gateways.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SceneGraph.h"
#include "project/TerrainQueries.h"
#include "terrain/Spline.h"

namespace tilth {

namespace {

/// A node's name, or a longitude and latitude; in a scene that lies nowhere on the earth, metres east and
/// north.
Result<Point> placeNamed(const Project& project, const std::string& text) {
    const auto points = parsePoints(text);
    if (!points || points->size() != 1) {
        TILTH_TRY(const Node* node, findByName(project, text));
        if (!node->as<Sensor>() && !placementOf(*node))
            return fail("{} has no place", text);
        return node->as<Sensor>() ? node->as<Sensor>()->position()
                                  : toMap(worldPlacementOf(project, node->id).position());
    }
    const Georeference scene = georeferenceOf(project);
    TILTH_TRY(const PointMap toScene, mapToScene(scene, scene.crs.empty() ? "" : wgs84));
    const auto place = scene.crs.empty() ? points->front() : toScene(points->front());
    constexpr double farthestYard = 20'000; // Beyond LoRa's reach, and so a slip of the keyboard.
    if (!place || !project.only<Terrain>()->shape().extent().grown(farthestYard).contains(*place))
        return fail("{} misses the terrain by over {:g} km; give {}", text, farthestYard / 1000,
                    scene.crs.empty() ? "metres east and north of its centre"
                                      : "the longitude first, and then the latitude");
    return *place;
}

/// With the gateway that the flags ask for, and its id.
Result<std::pair<Project, Id>> withGatewayAsked(const Invocation& call) {
    TILTH_TRY(const Radio usual, radioOf(call.query));
    TILTH_TRY(const Settings radio, settingsWithFlags(usual, call.arguments));
    TILTH_TRY(Project project, setOnly(call.project, radio));
    const std::string asked =
        call.arguments.text("--gateway").value_or(project.only<Gateway>() ? "" : "auto");
    if (!project.only<Gateway>()) {
        TILTH_TRY(project, addNode(project, {.settings = Gateway{}}));
    }
    const Result<const Node*> named = findByName(project, asked);
    const bool exists = named && (*named)->as<Gateway>();
    const Node node = exists ? **named : *project.all(Gateway::kind()).front();
    TILTH_TRY(const Settings settings, settingsWithFlags(node.settings, call.arguments));
    Gateway gateway = *settings.as<Gateway>();
    if (!exists && !asked.empty() && asked != "auto") {
        TILTH_TRY(const Point place, placeNamed(project, asked).at("--gateway"));
        gateway = {place.x, place.y, gateway.mast, gateway.cost};
    }
    TILTH_TRY(project, setSettings(project, node.id, gateway));
    if (asked == "auto" && !exists) {
        TILTH_TRY(project, withBestGateway(call.query.about(project), node.id));
    }
    return std::pair(project, node.id);
}

Json describeGateway(const Project& project, const Node& node, const Ground& ground) {
    const Gateway& gateway = *node.as<Gateway>();
    Json json{{"name", node.name},
              {"east_m", gateway.east},
              {"north_m", gateway.north},
              {"elevation_m", ground.heightNear(gateway.position())},
              {"mast_m", gateway.mast}};
    const Result<PointMap> toLonLat = mapFromScene(georeferenceOf(project), wgs84);
    if (const auto lonLat = toLonLat ? (*toLonLat)(gateway.position()) : std::nullopt)
        json.update({{"lon", lonLat->x}, {"lat", lonLat->y}});
    return json;
}

Json describeRadio(const Radio& radio) {
    const RegionalPlan* plan = radio.plan();
    return {{"region", plan ? Json(plan->name) : Json()},
            {"frequency_mhz", radio.frequency},
            {"max_spreading_factor", radio.highestFactor()},
            {"duty_cycle_limit_percent", plan && plan->dutyCycle < 1 ? Json(100 * plan->dutyCycle) : Json()},
            {"dwell_limit_ms",
             plan && std::isfinite(plan->dwellSeconds) ? Json(1000 * plan->dwellSeconds) : Json()}};
}

Result<Outcome> runLinks(const Invocation& call) {
    TILTH_CHECK(call.query.needTerrain());
    if (!call.project.only<Sensor>())
        return fail("the scene has no sensors; plan some first");
    TILTH_TRY(const auto wanted, call.arguments.number("--margin"));
    TILTH_TRY(const auto asked, withGatewayAsked(call));
    Project project = asked.first;
    if (const auto canopy = call.arguments.text("--canopy")) {
        TILTH_TRY(project, importCanopy(project, *canopy, call.job.silent(), call.warnings));
    }
    if (wanted) {
        TILTH_TRY(project, withLowestMast(call.query.about(project).silent(), asked.second, *wanted));
    }
    TILTH_TRY(const auto found, networkOf(call.query.about(project).silent()));
    const RadioNetwork& network = *found;

    Outcome outcome{
        .json = {{"gateway", describeGateway(project, *project.find(asked.second), *network.land->ground)}}};
    const Radio& radio = network.land->radio;
    outcome.json.update(describeRadio(radio));
    const std::vector<const Node*> gateways = project.all(Gateway::kind());
    for (const Node* node : gateways) {
        outcome.json["gateways"].push_back(describeGateway(project, *node, *network.land->ground));
        outcome.summary +=
            fmt::format("{} at {:.1f}, {:.1f} m, on a mast of {:g} m\n", node->name,
                        node->as<Gateway>()->east, node->as<Gateway>()->north, node->as<Gateway>()->mast);
    }
    for (size_t index = 0; const Node* sensor : project.all(Sensor::kind())) {
        const Link& link = network.links[index++];
        outcome.json["links"].push_back(
            {{"id", sensor->name},
             {"gateway", gateways[link.gateway]->name},
             {"distance_m", link.distance},
             {"known", link.isKnown},
             {"line_of_sight", link.lineOfSight() ? Json(*link.lineOfSight()) : Json()},
             {"fresnel_clearance", link.clearance},
             {"path_loss_db", link.pathLoss},
             {"margin_db", link.margin()},
             {"uplink_margin_db", link.margins.x},
             {"downlink_margin_db", link.margins.y},
             {"spreading_factor", link.spreadingFactor > 0 ? Json(link.spreadingFactor) : Json()},
             {"airtime_ms", link.spreadingFactor > 0
                                ? Json(1000 * airtimeSeconds(link.spreadingFactor, radio.payload))
                                : Json()},
             {"duty_cycle_percent",
              link.spreadingFactor > 0
                  ? Json(airtimeSeconds(link.spreadingFactor, radio.payload) / (0.6 * radio.interval))
                  : Json()}});
    }
    const auto count = [&](auto passes) { return std::ranges::count_if(network.links, passes); };
    outcome.summary += fmt::format(
        "Simulated at {:g} MHz and {:g} dBm: {} of {} links hold, {} in line of sight; the least margin is "
        "{:.1f} dB\n",
        network.land->radio.frequency, network.land->radio.power,
        count([](const Link& link) { return link.isKnown && link.margin() >= 0; }), network.links.size(),
        count([](const Link& link) { return link.lineOfSight() == true; }), network.weakest()->margin());
    outcome.summary += radio.airtimeSummary(network.busiestFactor()) + '\n';
    call.warnings += network.warnings();
    warnOfFlatGround(project, call.warnings);
    bool changed = false;
    Project::difference(call.project, project, [&](const Node*, const Node*) { changed = true; });
    if (changed)
        outcome.project = project;
    return outcome;
}

} // namespace

Command linksCommand() {
    return {"links",
            "Place a gateway, and work out each sensor's radio link",
            "tilth links farm.xml --gateway auto --mast 6",
            SceneUse::Changes,
            {{"--gateway", "auto|LON,LAT|NAME",
              "Where it stands; where it stood, or else the best site, by default"},
             {"--mast", "M", "Its antenna's height; 3 at first"},
             {"--margin", "DB", "Find the lowest mast that leaves every sensor this much"},
             {"--antenna", "M", "The sensors' antennas' height; 1 at first"},
             {"--region", "NAME",
              "EU868, US915, AU915, AS923 or IN865; the one that is usual where the scene lies at first"},
             {"--frequency", "MHZ", "The region's at first"},
             {"--interval", "MINUTES", "Between reports; 15 at first"},
             {"--payload", "BYTES", "Of each report; 11 at first"},
             {"--power", "DBM", "With which sensors send; 14 at first"},
             {"--canopy", "FILE", "A raster of heights above the ground that obstruct"}},
            runLinks};
}

} // namespace tilth
