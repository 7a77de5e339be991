#include "exporters/PlanPage.h"

#include "base/Text.h"
#include "exporters/PlanMap.h"
#include "exporters/WebPage.h"
#include "project/TerrainQueries.h"

namespace tilth {

namespace {

PlanTable stationTable(const PlanContent& plan, bool ofGateways) {
    const Measures& measures = plan.measures;
    const auto withUnit = [&](const char* heading) {
        return fmt::format("{} ({})", heading, measures.lengthUnit());
    };
    const bool hasFields = !ofGateways && plan.fields.size() > 1;
    PlanTable table{ofGateways ? "Gateways" : "Sensors",
                    {"No.", "Name", plan.isOnEarth ? "Latitude" : withUnit("East"),
                     plan.isOnEarth ? "Longitude" : withUnit("North"), withUnit("Height")},
                    hasFields ? 3 : 2};
    if (hasFields)
        table.headings.insert(table.headings.begin() + 2, "Field");
    table.headings.push_back(ofGateways ? withUnit("Mast") : "Depths");
    if (!ofGateways && !plan.network->links.empty())
        table.headings.insert(table.headings.end(), {"Gateway", "Margin (dB)", "SF"});
    for (const PlannedPlace& station : plan.stations) {
        const auto* gateway = station.node->as<Gateway>();
        if (bool(gateway) != ofGateways)
            continue;
        const auto length = [&](double metres) { return fmt::format("{:.1f}", measures.length(metres)); };
        std::vector<std::string> row{
            station.mark,
            station.node->name,
            station.lonLat ? fmt::format("{:.6f}", station.lonLat->y) : length(station.place.x),
            station.lonLat ? fmt::format("{:.6f}", station.lonLat->x) : length(station.place.y),
            assumesFlatGround(plan.project) ? "not known"
            : station.height                ? length(*station.height)
                                            : "no ground",
            gateway ? length(gateway->mast) : measures.depthsText(station.depths)};
        if (hasFields)
            row.insert(row.begin() + 2, station.zone.empty() ? station.field : station.zone);
        if (const auto& link = station.link)
            row.insert(row.end(),
                       {fmt::format("G{}", link->gateway + 1), PlanContent::marginText(*link),
                        link->spreadingFactor == 0 ? "none" : std::to_string(link->spreadingFactor)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace

Result<> exportPlan(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report) {
    TILTH_TRY(const PlanContent plan, PlanContent::of(query, report.warnings));
    constexpr double width = 510;
    SvgCanvas map;
    TILTH_TRY(const double height, drawPlanMap(map, plan, nullptr, {{0, 0}, {width, 440}}));
    return output.add(
        request.file,
        webPage(plan.title(),
                fmt::format("<p>{}</p><p>{}</p>\n{}{}{}<h2>Assumptions</h2><ul><li>{}</ul>\n{}{}",
                            asMarkup(plan.handover.date), plan.summary(),
                            map.markup({width, height}, "Map of the plan"),
                            plan.fields.size() > 1 ? htmlOf(plan.fieldTable()) : "", htmlOf(plan.bill()),
                            fmt::join(plan.assumptions(), "\n<li>"), htmlOf(stationTable(plan, true)),
                            htmlOf(stationTable(plan, false)))));
}

} // namespace tilth
