#include "sensors/RegionalPlan.h"

namespace tilth {

const RegionalPlan* planUsualAt(Point lonLat) {
    // The first box that holds the place counts.
    static const std::vector<std::pair<Extent, std::string_view>> boxes{
        {{{-180, 13}, {-50, 84}}, "US915"},  // North America.
        {{{-93, -57}, {-33, 13}}, "AU915"},  // South America.
        {{{112, -48}, {180, -10}}, "AU915"}, // Australia and New Zealand.
        {{{68, 6}, {89, 32}}, "IN865"},        {{{129.6, 30}, {146, 42}}, "AS923"},   // Japan.
        {{{139.5, 42}, {146, 45.6}}, "AS923"}, {{{120, 21}, {122.5, 25.5}}, "AS923"}, // Taiwan.
        {{{92, -11}, {150, 21.4}}, "AS923"},                                          // South-east Asia.
        {{{-32, 34}, {32, 72}}, "EU868"},                                             // Europe.
        {{{32, 34}, {40, 52}}, "EU868"},   // Its south-east, and Turkey.
        {{{-26, -35}, {60, 34}}, "EU868"}, // Africa and Arabia.
    };
    for (const auto& [box, name] : boxes)
        if (box.contains(lonLat))
            return &*std::ranges::find(regionalPlans, name, &RegionalPlan::name);
    return nullptr;
}

double airtimeSeconds(int spreadingFactor, int payloadBytes) {
    constexpr double preambleSymbols = 12.25;
    const int bits = 8 * (payloadBytes + 13) - 4 * spreadingFactor + 28 + 16;
    const int bitsInBlock = 4 * (spreadingFactor >= 11 ? spreadingFactor - 2 : spreadingFactor);
    const int blocks = (bits + bitsInBlock - 1) / bitsInBlock;
    return (preambleSymbols + 8 + 5 * blocks) * (1 << spreadingFactor) / 125'000.0;
}

} // namespace tilth
