#include "exporters/PlanPage.h"

#include "base/Text.h"
#include "exporters/PlanMap.h"
#include "io/RasterWriter.h"
#include "project/TerrainQueries.h"

namespace tilth {

namespace {

constexpr std::string_view pageStyle = R"(@page { margin: 15mm }
body { font: 10pt/1.35 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto }
@media screen { body { padding: 8mm } }
h1 { font-size: 17pt; margin: 0 0 2mm; overflow-wrap: anywhere }
h2 { font-size: 12pt; margin: 5mm 0 1.5mm; break-after: avoid }
svg { width: 100%; max-height: 170mm }
table { border-collapse: collapse; width: 100%; font-size: 9pt; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: 0.5mm 1.5mm; border-bottom: 1px solid #ccc }
th { border-color: #000 }
.text { text-align: left; overflow-wrap: anywhere }
tr, li { break-inside: avoid })";

class SvgCanvas : public VectorCanvas {
public:
    std::string elements;

    Result<> picture(const Image& image, const Extent& box) override {
        TILTH_TRY(const std::string png, encodePng(image, {}));
        elements += fmt::format(
            R"(<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>)",
            box.min.x, box.min.y, box.size().x, box.size().y, base64(png));
        return {};
    }

    void shape(const std::vector<Ring>& rings, const Ink& ink) override {
        elements += "\n<path d=\"";
        for (const Ring& ring : rings)
            for (const Point& corner : ring)
                elements += fmt::format("{}{:.2f} {:.2f}{}", &corner == ring.data() ? 'M' : 'L', corner.x,
                                        corner.y, &corner == &ring.back() ? "Z" : "");
        elements += fmt::format(R"(" fill="{}" stroke="{}" stroke-width="{:g}"/>)", rgbaOf(ink.fill),
                                rgbaOf(ink.line), ink.width);
    }

    void label(Point place, std::string_view text, const Lettering& how) override {
        elements += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" dy="0.36em" font-size="{:.1f}" fill="{}" text-anchor="{}"{}>{}</text>)",
            place.x, place.y, how.size, rgbaOf(how.colour), how.isCentred ? "middle" : "start",
            how.hasHalo ? R"( stroke="#fff" stroke-width="2.5" paint-order="stroke")" : "", asMarkup(text));
    }

private:
    static std::string rgbaOf(Colour c) {
        return fmt::format("rgba({},{},{},{:.2f})", c.red, c.green, c.blue, c.alpha / 255.0);
    }
};

std::string htmlOf(const PlanTable& table) {
    std::string html = fmt::format("<h2>{}</h2><table><thead><tr>", table.title);
    const auto addCells = [&](const char* tag, const std::vector<std::string>& cells) {
        for (int column = 0; const std::string& cell : cells)
            html += fmt::format("<{}{}>{}", tag, column++ < table.textColumns ? " class=text" : "",
                                asMarkup(cell));
    };
    addCells("th", table.headings);
    html += "<tbody>";
    for (const std::vector<std::string>& row : table.rows) {
        html +=
            table.hasTotal && &row == &table.rows.back() ? "\n<tr style=\"font-weight: bold\">" : "\n<tr>";
        addCells("td", row);
    }
    return table.rows.empty() ? "" : html + "</table>\n";
}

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
        fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
                    "charset=\"utf-8\"><title>{0}</title><style>{1}</style></head>\n<body><h1>{0}</"
                    "h1>\n<p>{2}</p><p>{3}</p>\n"
                    "<svg viewBox=\"0 0 {4} {5:.0f}\" role=\"img\" aria-label=\"Map of the plan\" "
                    "fill-rule=\"evenodd\">{6}</svg>\n{7}{8}<h2>Assumptions</h2><ul><li>{9}</ul>\n{10}{11}</"
                    "body></html>\n",
                    asMarkup(plan.title()), pageStyle, asMarkup(plan.handover.date), plan.summary(), width,
                    height, map.elements, plan.fields.size() > 1 ? htmlOf(plan.fieldTable()) : "",
                    htmlOf(plan.bill()), fmt::join(plan.assumptions(), "\n<li>"),
                    htmlOf(stationTable(plan, true)), htmlOf(stationTable(plan, false))));
}

} // namespace tilth
