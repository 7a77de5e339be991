#include "exporters/PlanPage.h"

#include "base/Text.h"
#include "evaluation/FieldCoverage.h"
#include "exporters/PlanMap.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "terrain/ElevationLayer.h"

namespace tilth {

namespace {

constexpr std::string_view pageStyle = R"(@page { margin: 15mm }
body { font: 10pt/1.35 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto }
@media screen { body { padding: 8mm } }
h1 { font-size: 17pt; margin: 0 0 2mm; overflow-wrap: anywhere }
h2 { font-size: 12pt; margin: 5mm 0 1.5mm; break-after: avoid }
svg { width: 100%; max-height: 170mm; border: 1px solid #888; box-sizing: border-box }
table { border-collapse: collapse; width: 100%; font-size: 9pt; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: 0.5mm 1.5mm; border-bottom: 1px solid #ccc }
th { border-color: #000 }
th:nth-child(2), td:nth-child(2) { text-align: left; overflow-wrap: anywhere }
tr, li { break-inside: avoid })";

std::string asHtml(std::string_view text) {
    std::string html;
    for (const char letter : text)
        html += std::string_view("<>&\"'").find(letter) == std::string_view::npos
                    ? std::string{letter}
                    : fmt::format("&#{};", int(letter));
    return html;
}

class PlanWriter {
public:
    PlanWriter(const Project& project, const RadioNetwork& network, const FieldCoverage& covered)
        : project_(project),
          network_(network),
          covered_(covered),
          plan_(*questionFor(project).as<SensorPlan>()),
          toLonLat_(mapFromScene(georeferenceOf(project), wgs84)) {}

    std::string summary() const {
        const auto count = std::ssize(network_.sites);
        std::string text = fmt::format("<b>{}</b> and {} on {:.2f} ha.", counted(count, "sensor"),
                                       counted(std::ssize(network_.gateways), "gateway"), covered_.hectares);
        if (count == 0)
            return text;
        const Coverage& coverage = *covered_.coverage;
        if (plan_.radius > 0)
            text += fmt::format(" Coverage is <b>{}</b> within {:g} m.", formatCoverage(coverage.percent),
                                plan_.radius);
        text += fmt::format(" No point is more than {:.1f} m from a sensor.", coverage.largestGap.distance);
        if (const Link* weakest = network_.weakest())
            text += fmt::format(" The weakest link has a margin of <b>{:.1f} dB</b>.", weakest->margin());
        if (const auto doubtful = std::ranges::count_if(
                network_.links, [](const Link& link) { return !link.isKnown || link.margin() < 0; });
            doubtful > 0)
            text += fmt::format(" Links that fail or are not known are orange on the map: {}.", doubtful);

        const auto fresh = std::ranges::count_if(
            project_.all(Sensor::kind()), [](const Node* node) { return !node->as<Sensor>()->locked; });
        double gateways = 0;
        for (const Gateway& gateway : network_.gateways)
            gateways += gateway.cost;
        const auto money = [](double amount) { return withThousands(std::llround(amount)); };
        return text + fmt::format(" The cost is <b>{}</b>: {} at {}, and {} for gateways.",
                                  money(double(fresh) * plan_.cost + gateways), counted(fresh, "new sensor"),
                                  money(plan_.cost), money(gateways));
    }

    std::string tables() const {
        std::string html;
        if (!network_.gateways.empty()) {
            html += "<h2>Gateways</h2>" + heading("<th>Mast (m)");
            for (int number = 0; const Node* node : project_.all(Gateway::kind()))
                html += row(fmt::format("G{}", ++number), *node, node->as<Gateway>()->position()) +
                        fmt::format("<td>{:g}", node->as<Gateway>()->mast);
            html += "</table>\n";
        }
        html +=
            "<h2>Sensors</h2>" + heading(network_.links.empty() ? "" : "<th>Gateway<th>Margin (dB)<th>SF");
        for (size_t index = 0; const Node* node : project_.all(Sensor::kind())) {
            html += row(std::to_string(index + 1), *node, network_.sites[index]);
            if (const Link* link = network_.links.empty() ? nullptr : &network_.links[index])
                html +=
                    fmt::format("<td>G{}<td>{}{:.1f}<td>{}", link->gateway + 1,
                                link->isKnown ? "" : "unknown, at most ", link->margin(),
                                link->spreadingFactor == 0 ? "none" : std::to_string(link->spreadingFactor));
            ++index;
        }
        return html + "</table>\n";
    }

    std::string assumptions() const {
        const Radio& radio = network_.land->radio;
        std::vector<std::string> items{
            fmt::format("{} {} The map is north up, by the scene's grid.",
                        toLonLat_ ? "Coordinates are in WGS 84."
                                  : "Coordinates are metres from the terrain's centre.",
                        assumesFlatGround(project_)
                            ? "<b>There is no elevation model, so the ground is assumed to be flat.</b> Real "
                              "hills will change the radio margins."
                            : fmt::format("Heights come from a {}grid of {:g} m.",
                                          project_.only<ElevationLayer>() ? "" : "generated ",
                                          network_.land->ground->shape().cellWidth())),
            "A sensing radius is a planning assumption. Real soil can differ more between neighbouring "
            "sensors than across the field."};
        if (plan_.setback > 0 || plan_.spacing > 0 || plan_.maxSlope < 90)
            items.push_back(fmt::format("The planner kept {:g} m from edges and exclusion zones and {:g} m "
                                        "between sensors, on slopes of up to {:g}°.",
                                        plan_.setback, plan_.spacing, plan_.maxSlope));
        if (!network_.gateways.empty()) {
            items.push_back(
                fmt::format("LoRa at {:g} MHz. Sensors send at {:g} dBm with {:g} dBi from {:g} m, and hear "
                            "{:g} dBm at SF7. Gateways send at {:g} dBm with {:g} dBi, and hear {:g} dBm.",
                            radio.frequency, radio.power, radio.gain, radio.antenna, radio.sensitivity,
                            radio.gatewayPower, radio.gatewayGain, radio.gatewaySensitivity));
            items.push_back(fmt::format(
                "Margins are simulated, not measured: free space and delta-Bullington diffraction (ITU-R "
                "P.1812) over the "
                "ground{}. Each is the worse direction at SF{}, after {:g} dB for the crop and {:g} dB for "
                "fading. SF is the lowest that leaves a margin.",
                network_.land->canopy ? " and the canopy" : ", without trees", radio.highestFactor(),
                radio.cropLoss, radio.fading));
            items.push_back(radio.airtimeSummary(network_.busiestFactor()));
            for (const std::string& warning : network_.warnings())
                items.push_back(fmt::format("<b>Note:</b> {}.", asHtml(warning)));
        }
        return fmt::format("<h2>Assumptions</h2><ul><li>{}</ul>\n", fmt::join(items, "\n<li>"));
    }

private:
    std::string heading(std::string_view more) const {
        return fmt::format("<table><thead><tr><th>No.<th>Name<th>{}<th>Height (m){}<tbody>",
                           toLonLat_ ? "Latitude<th>Longitude" : "East (m)<th>North (m)", more);
    }

    std::string row(const std::string& number, const Node& node, Point place) const {
        const auto lonLat = toLonLat_ ? (*toLonLat_)(place) : std::nullopt;
        const auto height = network_.land->ground->heightAt(place);
        return fmt::format("\n<tr><td>{}<td>{}<td>{}<td>{}", number, asHtml(node.name),
                           lonLat ? fmt::format("{:.6f}<td>{:.6f}", lonLat->y, lonLat->x)
                                  : fmt::format("{:.1f}<td>{:.1f}", place.x, place.y),
                           assumesFlatGround(project_) ? "not known"
                           : height                    ? fmt::format("{:.1f}", *height)
                                                       : "no ground");
    }

    const Project& project_;
    const RadioNetwork& network_;
    const FieldCoverage& covered_;
    SensorPlan plan_;
    Result<PointMap> toLonLat_;
};

} // namespace

Result<> exportPlan(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report) {
    TILTH_TRY(const auto network, networkOf(query.part(0, 0.7)));
    TILTH_TRY(const auto covered, coverageOf(query.silent()));
    if (network->sites.empty())
        report.warnings.emplace_back("the scene has no sensors");
    else if (network->gateways.empty())
        report.warnings.emplace_back("the scene has no gateway, so the plan has no radio margins");
    report.warnings += network->warnings();
    warnOfFlatGround(query.project, report.warnings);
    TILTH_TRY(const std::string map, planMap(*network, covered->field.region(), exclusionsOf(query.project),
                                             query.job.part(0.7, 1)));
    const PlanWriter writer(query.project, *network, *covered);
    return output.add(
        request.file,
        fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
                    "charset=\"utf-8\"><title>{0}</title><style>{1}</style></head>\n<body><h1>Sensor "
                    "plan: {0}</h1>\n<p>{2}</p>\n{3}\n{4}{5}</body></html>\n",
                    asHtml(asPlainText(request.file.stem().string())), pageStyle, writer.summary(), map,
                    writer.assumptions(), writer.tables()));
}

} // namespace tilth
