#include "exporters/WebPage.h"

#include "base/Text.h"
#include "io/RasterWriter.h"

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

std::string rgbaOf(Colour c) {
    return fmt::format("rgba({},{},{},{:.2f})", c.red, c.green, c.blue, c.alpha / 255.0);
}

} // namespace

Result<> SvgCanvas::picture(const Image& image, const Extent& box) {
    TILTH_TRY(const std::string png, encodePng(image, {}));
    elements_ += fmt::format(
        R"(<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>)",
        box.min.x, box.min.y, box.size().x, box.size().y, base64(png));
    return {};
}

void SvgCanvas::shape(const std::vector<Ring>& rings, const Ink& ink) {
    elements_ += "\n<path d=\"";
    for (const Ring& ring : rings)
        for (const Point& corner : ring)
            elements_ += fmt::format("{}{:.2f} {:.2f}{}", &corner == ring.data() ? 'M' : 'L', corner.x,
                                     corner.y, &corner == &ring.back() ? "Z" : "");
    elements_ += fmt::format(R"(" fill="{}" stroke="{}" stroke-width="{:g}"/>)", rgbaOf(ink.fill),
                             rgbaOf(ink.line), ink.width);
}

void SvgCanvas::label(Point place, std::string_view text, const Lettering& how) {
    elements_ += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" dy="0.36em" font-size="{:.1f}" fill="{}" text-anchor="{}"{}>{}</text>)",
        place.x, place.y, how.size, rgbaOf(how.colour), how.isCentred ? "middle" : "start",
        how.hasHalo ? R"( stroke="#fff" stroke-width="2.5" paint-order="stroke")" : "", asMarkup(text));
}

std::string SvgCanvas::markup(Point size, std::string_view description) const {
    return fmt::format(
        R"(<svg viewBox="0 0 {} {:.0f}" role="img" aria-label="{}" fill-rule="evenodd">{}</svg>)"
        "\n",
        size.x, size.y, asMarkup(description), elements_);
}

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

std::string webPage(std::string_view title, std::string_view body) {
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
                       "charset=\"utf-8\"><title>{0}</title><style>{1}</style></head>\n<body><h1>{0}</"
                       "h1>\n{2}</body></html>\n",
                       asMarkup(title), pageStyle, body);
}

} // namespace tilth
