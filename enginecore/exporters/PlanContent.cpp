#include "exporters/PlanContent.h"

#include "base/Text.h"
#include "evaluation/GroundColours.h"
#include "project/Photo.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "terrain/ElevationLayer.h"

#include <numeric>

namespace tilth {

namespace {

std::string asMoney(double amount) {
    const long long cents = std::llround(100 * amount);
    return withThousands(cents / 100) + (cents % 100 == 0 ? "" : fmt::format(".{:02}", cents % 100));
}

} // namespace

std::string asMarkup(std::string_view text) {
    std::string html;
    for (const char letter : text)
        html += std::string_view("<>&\"'").find(letter) == std::string_view::npos
                    ? std::string{letter}
                    : fmt::format("&#{};", int(letter));
    return html;
}

Result<PlanContent> PlanContent::of(const Query& query, Warnings& warnings) {
    const Project& project = query.project;
    const auto handover = project.onlyOrUsual<Handover>();
    PlanContent content{project,  Farm(project),       *questionFor(project).as<SensorPlan>(),
                        handover, handover.measures(), !georeferenceOf(project).crs.empty()};
    TILTH_TRY(content.network, networkOf(query));
    TILTH_TRY(content.covered, coverageOf(query.silent()));
    TILTH_TRY(content.stations, stationsOf(query));
    if (project.only<Photo>()) {
        TILTH_TRY(const GroundCover cover, groundColoursOf(query.silent()));
        content.photo = cover.photo;
    }
    content.fields = figuresByField(project, content.network->sites, content.plan.radius);
    if (content.network->sites.empty())
        warnings.emplace_back("the scene has no sensors");
    else if (content.network->gateways.empty())
        warnings.emplace_back("the scene has no gateway, so the plan has no radio margins");
    warnings += content.network->warnings();
    warnOfFlatGround(project, warnings);
    return content;
}

std::string PlanContent::summary() const {
    const auto count = std::ssize(network->sites);
    std::string text =
        fmt::format("<b>{}</b> and {} on {}{}.", counted(count, "sensor"),
                    counted(std::ssize(network->gateways), "gateway"), measures.areaText(covered->hectares),
                    fields.size() > 1 ? fmt::format(" in {} fields", fields.size()) : "");
    if (count == 0)
        return text;
    if (plan.radius > 0)
        text += fmt::format(" Coverage is <b>{}</b> within {}.", formatCoverage(covered->coverage->percent),
                            measures.lengthText(plan.radius, plan.radius < 10));
    text += fmt::format(" No point is more than {} from a sensor.",
                        measures.lengthText(covered->coverage->largestGap.distance));
    if (const Link* weakest = network->weakest())
        text += fmt::format(" The weakest link has a margin of <b>{:.1f} dB</b>.", weakest->margin());
    if (const auto failing =
            std::ranges::count_if(network->links, [](const Link& link) { return link.margin() < 0; });
        failing > 0)
        text += fmt::format(" <b>Links that fail: {}.</b>", failing);
    return text + fmt::format(" At the prices below, the cost is <b>{}</b>.",
                              asMarkup(trim(bill().rows.back()[3] + ' ' + handover.currency)));
}

PlanTable PlanContent::fieldTable() const {
    PlanTable table{"Fields",
                    {"Field", "Crop", fmt::format("Area ({})", measures.areaUnit()), "Zones", "Sensors",
                     plan.radius > 0 ? "Covered" : fmt::format("Largest gap ({})", measures.lengthUnit()),
                     "Least margin (dB)"},
                    2};
    const auto add = [&](const FieldFigures& field, const std::string& crop, size_t zones) {
        double least = INFINITY;
        for (const int sensor : field.sensors)
            least = stations[sensor].link ? std::min(least, stations[sensor].link->margin()) : least;
        table.rows.push_back(
            {field.name, crop, fmt::format("{:.2f}", measures.area(field.hectares)), std::to_string(zones),
             std::to_string(field.sensors.size()),
             !field.coverage   ? ""
             : plan.radius > 0 ? formatCoverage(field.coverage->percent)
                               : fmt::format("{:.0f}", measures.length(field.coverage->largestGap.distance)),
             std::isinf(least) ? "" : fmt::format("{:.1f}", least)});
    };
    for (size_t index = 0; const Farm::Plot& field : farm.fields()) {
        const Field own = field.node ? *field.node->as<Field>() : Field{};
        add(fields[index++],
            own.crop > 0 || project.only<Soil>()
                ? Settings(own.soilFrom(project.onlyOrUsual<Soil>())).text(*Soil::kind().find("crop"))
                : "",
            field.zones.size());
    }
    FieldFigures whole{"In all", covered->hectares, std::vector<int>(network->sites.size()),
                       covered->coverage};
    std::iota(whole.sensors.begin(), whole.sensors.end(), 0);
    add(whole, "", project.all(Zone::kind()).size());
    table.hasTotal = true;
    return table;
}

PlanTable PlanContent::bill() const {
    const std::string currency = handover.currency.empty() ? "" : " (" + handover.currency + ')';
    PlanTable table{"Bill of materials",
                    {"Item", "Number", "Each" + currency, "To buy" + currency, "Yearly" + currency},
                    1,
                    true};
    glm::dvec2 total(0);
    const auto add = [&](const std::string& item, size_t count, double each, double yearly) {
        total += double(count) * glm::dvec2(each, yearly);
        table.rows.push_back({item, std::to_string(count), asMoney(each), asMoney(double(count) * each),
                              asMoney(double(count) * yearly)});
    };
    std::map<std::pair<bool, std::string>, size_t> sensors;
    std::map<std::pair<double, double>, size_t> gateways;
    for (const PlannedPlace& station : stations)
        if (const auto* gateway = station.node->as<Gateway>())
            ++gateways[{gateway->mast, gateway->cost}];
        else
            ++sensors[{station.node->as<Sensor>()->locked, measures.depthsText(station.depths)}];
    for (const auto& [sort, count] : sensors)
        add(fmt::format("{}{}{}", sort.first ? "Sensor that is kept" : "New sensor",
                        sort.second.empty() ? "" : ", at ", sort.second),
            count, sort.first ? 0 : plan.cost, handover.sensorYearly);
    for (const auto& [sort, count] : gateways)
        add("Gateway, with a mast of " + measures.lengthText(sort.first), count, sort.second,
            handover.gatewayYearly);
    table.rows.push_back({"In all", "", "", asMoney(total.x), asMoney(total.y)});
    return table;
}

std::string PlanContent::marginText(const Link& link) {
    return fmt::format("{}{:.1f}", link.isKnown ? "" : "unknown, at most ", link.margin());
}

std::vector<std::string> PlanContent::assumptions() const {
    const Radio& radio = network->land->radio;
    std::vector<std::string> items{
        fmt::format("{} {} The map is north up, by the scene's grid.",
                    isOnEarth ? "Coordinates are in WGS 84."
                              : "Coordinates are metres from the terrain's centre.",
                    assumesFlatGround(project)
                        ? "<b>There is no elevation model, so the ground is assumed to be flat.</b> Real "
                          "hills will change the radio margins."
                        : fmt::format("Heights come from a {}grid of {}.",
                                      project.only<ElevationLayer>() ? "" : "generated ",
                                      measures.lengthText(network->land->ground->shape().cellWidth()))),
        "A sensing radius is a planning assumption. Real soil can differ more between neighbouring "
        "sensors than across the field."};
    if (plan.layout >= Layout::Zones)
        items.emplace_back("The sensors sample the map layers. That they tell more of the soil's moisture "
                           "than other places would is not assured.");
    for (const Node* layer : project.all(MapLayer::kind()))
        items.push_back(
            asMarkup(fmt::format("The layer {} is from {}.", layer->name, layer->as<MapLayer>()->origin)));
    if (plan.setback > 0 || plan.spacing > 0 || plan.maxSlope < 90)
        items.push_back(fmt::format("The planner kept {} from edges and exclusion zones and {} "
                                    "between sensors, on slopes of up to {:g}°.",
                                    measures.lengthText(plan.setback), measures.lengthText(plan.spacing),
                                    plan.maxSlope));
    if (!network->gateways.empty()) {
        items.push_back(
            fmt::format("LoRa at {:g} MHz. Sensors send at {:g} dBm with {:g} dBi from {}, and hear "
                        "{:g} dBm at SF7. Gateways send at {:g} dBm with {:g} dBi, and hear {:g} dBm.",
                        radio.frequency, radio.power, radio.gain, measures.lengthText(radio.antenna),
                        radio.sensitivity, radio.gatewayPower, radio.gatewayGain, radio.gatewaySensitivity));
        items.push_back(fmt::format(
            "Margins are simulated, not measured: free space and delta-Bullington diffraction (ITU-R "
            "P.1812) over the "
            "ground{}. Each is the worse direction at SF{}, after {:g} dB for the crop and {:g} dB for "
            "fading. SF is the lowest that leaves a margin.",
            network->land->canopy ? " and the canopy" : ", without trees", radio.highestFactor(),
            radio.cropLoss, radio.fading));
        items.push_back(radio.airtimeSummary(network->busiestFactor()));
        for (const std::string& warning : network->warnings())
            items.push_back(fmt::format("<b>Note:</b> {}.", asMarkup(warning)));
    }
    return items;
}

} // namespace tilth
