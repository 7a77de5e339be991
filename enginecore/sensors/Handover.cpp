#include "sensors/Handover.h"

#include "base/Text.h"

namespace tilth {

std::string Measures::lengthText(double metres, int decimals) const {
    return fmt::format("{:.{}f} {}", length(metres), decimals, lengthUnit());
}

std::string Measures::areaText(double hectares) const {
    return fmt::format("{:.2f} {}", area(hectares), areaUnit());
}

std::string Measures::waterText(double millimetres) const {
    return isUs ? fmt::format("{:.2f} in", millimetres / 25.4) : fmt::format("{:.0f} mm", millimetres);
}

std::string Measures::depthsText(std::string_view metres) const {
    std::vector<long> depths;
    for (const std::string_view depth : words(metres))
        depths.push_back(std::lround(parseNumber(depth).value_or(0) / (isUs ? 0.0254 : 0.01)));
    return depths.empty() ? "" : fmt::format("{} {}", fmt::join(depths, ", "), isUs ? "in" : "cm");
}

const Kind& Handover::kind() {
    using H = Handover;
    static const Kind table = makeKind<H>(
        "handover", "Hand-over", "What the plan and the crew's files say besides the places.",
        {parameter("title", &H::title, {.label = "Title", .help = "Of the plan."}),
         parameter("date", &H::date, {.label = "Date", .help = "Printed under the title, as you write it."}),
         parameter("units", &H::units,
                   {.label = "Units",
                    .help = "Of the plan, and of the figures that the editor reports.",
                    .choices = {"metric", "us"}}),
         parameter("depths", &H::depths,
                   {.label = "Depths",
                    .help = "At which sensors measure, such as 0.3 0.6, unless one has its own.",
                    .unit = "m"}),
         parameter("currency", &H::currency, {.label = "Currency", .help = "Printed with the costs."}),
         parameter("sensor-yearly", &H::sensorYearly,
                   {.label = "Yearly, a sensor",
                    .help = "Batteries, data and upkeep.",
                    .limits = {0, 1e7},
                    .slider = {0, 300}}),
         parameter("gateway-yearly", &H::gatewayYearly,
                   {.label = "Yearly, a gateway",
                    .help = "Power, data and upkeep.",
                    .limits = {0, 1e7},
                    .slider = {0, 1000}})});
    return table;
}

Result<> Handover::checkDepths(std::string_view depths) {
    for (const std::string_view depth : words(depths))
        if (!Range{0, 5}.contains(parseNumber(depth).value_or(-1)))
            return fail("depths: '{:.40}' is no depth from 0 to 5 m; write them like 0.3 0.6", depth);
    return {};
}

} // namespace tilth
