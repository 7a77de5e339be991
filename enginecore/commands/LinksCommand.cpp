#include "commands/Command.h"
#include "commands/FarmImports.h"
#include "commands/Requests.h"
#include "commands/Tables.h"
#include "evaluation/FarmProducts.h"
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
    return placeInScene(project, points->front());
}

/// With the gateway that the flags ask for, and its id.
Result<std::pair<Project, Id>> withGatewayAsked(const Invocation& call, const TableOptions& tables) {
    TILTH_TRY(const Radio usual, radioOf(call.query));
    TILTH_TRY(const Settings radio, settingsWithFlags(usual, call.arguments));
    TILTH_TRY(Project project, setOnly(call.project, radio));
    if (const auto canopy = call.arguments.text("--canopy")) {
        TILTH_TRY(project, importCanopy(project, *canopy, call.job.silent(), call.warnings));
    }
    if (const auto sites = call.arguments.text("--sites")) {
        TILTH_TRY(project,
                  importGatewaySites(project, *sites, call.arguments.text("--crs"), tables, call.warnings));
    }
    const bool isFirstOfFarm = !project.only<Gateway>() && project.all(Field::kind()).size() > 1;
    const std::string asked = call.arguments.text("--gateway")
                                  .value_or(call.arguments.has("--sites") || isFirstOfFarm ? "fewest"
                                            : project.only<Gateway>()                      ? ""
                                                                                           : "auto");
    TILTH_TRY(const auto margin, call.arguments.number("--margin"));
    if (asked == "fewest") {
        TILTH_TRY(const Settings highest, settingsWithFlags(Gateway{}, call.arguments));
        TILTH_TRY(project,
                  withFewestGateways(call.query.about(project), margin.value_or(marginWantedBy(project)),
                                     call.arguments.has("--mast") ? std::optional(highest.as<Gateway>()->mast)
                                                                  : std::nullopt,
                                     call.warnings));
        return std::pair(project, project.all(Gateway::kind()).front()->id);
    }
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
    if (margin) {
        TILTH_TRY(project, withLowestMast(call.query.about(project).silent(), node.id, *margin));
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

void reportLinksByField(const Project& project, const RadioNetwork& network, Outcome& outcome) {
    const std::vector<FieldFigures> fields = figuresByField(project, network.sites, 0);
    for (const FieldFigures& field : fields) {
        double least = NAN;
        for (const int sensor : field.sensors) {
            outcome.json["links"][sensor]["field"] = field.name;
            least = std::fmin(least, network.links[sensor].margin());
        }
        outcome.json["fields"].push_back(
            {{"name", field.name}, {"sensors", field.sensors.size()}, {"least_margin_db", least}});
        if (fields.size() > 1 && !field.sensors.empty())
            outcome.summary += fmt::format("  {:20} at least {:.1f} dB\n", field.name, least);
    }
}

Result<Outcome> runLinks(const Invocation& call) {
    TILTH_CHECK(call.query.needTerrain());
    if (!call.project.only<Sensor>())
        return fail("the scene has no sensors; plan some first");
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    TILTH_TRY(const auto asked, withGatewayAsked(call, tables));
    const Project& project = asked.first;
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
    reportLinksByField(project, network, outcome);
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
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
            withTableOptions(
                {{"--gateway", "auto|fewest|LON,LAT|NAME",
                  "Where it stands, or as few as serve all; where it stood, or else auto for one field and "
                  "fewest for a farm, by default"},
                 {"--sites", "FILE", "Places with power, of which the fewest get a gateway"},
                 {"--crs", "EPSG:N", "The system of their eastings and northings; the scene's by default"},
                 {"--mast", "M", "Its antenna's height, 3 at first; with fewest, the highest that may be"},
                 {"--margin", "DB", "Find the lowest mast that leaves every sensor this much"},
                 {"--antenna", "M", "The sensors' antennas' height; 1 at first"},
                 {"--region", "NAME",
                  "EU868, US915, AU915, AS923 or IN865; the one that is usual where the scene lies at first"},
                 {"--frequency", "MHZ", "The region's at first"},
                 {"--interval", "MINUTES", "Between reports; 15 at first"},
                 {"--payload", "BYTES", "Of each report; 11 at first"},
                 {"--power", "DBM", "With which sensors send; 14 at first"},
                 {"--canopy", "FILE", "A raster of heights above the ground that obstruct"}}),
            runLinks};
}

} // namespace tilth
