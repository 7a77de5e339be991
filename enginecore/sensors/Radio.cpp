#include "sensors/Radio.h"

#include <array>

namespace tilth {

const Kind& Radio::kind() {
    using R = Radio;
    static const Kind table = makeKind<R>(
        "radio", "Radio", "The LoRa radios, at 125 kHz.",
        {
            parameter(
                "region", &R::region,
                {.label = "Region",
                 .help = "The regional plan. Automatic takes the one that suits the frequency and the place.",
                 .choices = {"auto", "EU868", "US915", "AU915", "AS923", "IN865"}}),
            parameter("frequency", &R::frequency,
                      {.label = "Frequency",
                       .help = "868 in Europe, and 915 in the Americas.",
                       .unit = "MHz",
                       .limits = {30, 6000},
                       .slider = {400, 2500}}),
            parameter("antenna", &R::antenna,
                      {.label = "Antenna",
                       .help = "A sensor's, above the ground.",
                       .unit = "m",
                       .limits = {0, 1000},
                       .slider = {0, 5},
                       .section = "Sensors"}),
            parameter("power", &R::power,
                      {.label = "Power",
                       .help = "With which a sensor sends.",
                       .unit = "dBm",
                       .limits = {-100, 60},
                       .slider = {0, 30}}),
            parameter("gain", &R::gain,
                      {.label = "Gain",
                       .help = "Of its antenna.",
                       .unit = "dBi",
                       .limits = {-50, 50},
                       .slider = {-5, 10}}),
            parameter("sensitivity", &R::sensitivity,
                      {.label = "Sensitivity",
                       .help = "At SF7. It is 13 dB better at SF12.",
                       .unit = "dBm",
                       .limits = {-200, 0},
                       .slider = {-140, -110}}),
            parameter("payload", &R::payload,
                      {.label = "Payload",
                       .help = "Of each report.",
                       .unit = "bytes",
                       .limits = {1, 242},
                       .slider = {1, 51}}),
            parameter("interval", &R::interval,
                      {.label = "Interval",
                       .help = "Between reports.",
                       .unit = "min",
                       .limits = {0.01, 1e5},
                       .slider = {1, 360},
                       .logarithmic = true}),
            parameter("gateway-power", &R::gatewayPower,
                      {.label = "Power",
                       .help = "With which a gateway answers. Up to 27 is common in the Americas.",
                       .unit = "dBm",
                       .limits = {-100, 60},
                       .slider = {0, 30},
                       .section = "Gateways"}),
            parameter("gateway-gain", &R::gatewayGain,
                      {.label = "Gain",
                       .help = "Of its antenna, less the cable's loss.",
                       .unit = "dBi",
                       .limits = {-50, 50},
                       .slider = {-5, 12}}),
            parameter("gateway-sensitivity", &R::gatewaySensitivity,
                      {.label = "Sensitivity",
                       .help = "At SF7. It is 12.5 dB better at SF12.",
                       .unit = "dBm",
                       .limits = {-200, 0},
                       .slider = {-140, -110}}),
            parameter("crop-loss", &R::cropLoss,
                      {.label = "Crop",
                       .help = "Taken off every margin.",
                       .unit = "dB",
                       .limits = {0, 100},
                       .slider = {0, 40},
                       .section = "Allowances"}),
            parameter("fading", &R::fading,
                      {.label = "Fading",
                       .help = "Taken off every margin.",
                       .unit = "dB",
                       .limits = {0, 100},
                       .slider = {0, 40}}),
        });
    return table;
}

glm::dvec2 Radio::margins(double pathLoss, int spreadingFactor) const {
    constexpr std::array<double, 6> nodeGains{0, 3, 6, 9, 11, 13};
    const double both = gain + gatewayGain - pathLoss - cropLoss - fading;
    return {both + power - gatewaySensitivity + 2.5 * (spreadingFactor - 7),
            both + gatewayPower - sensitivity + nodeGains[spreadingFactor - 7] -
                (plan() && plan()->answersWide ? 6 : 0)};
}

void Radio::follow(const std::vector<Assignment>& changes) {
    if (plan() && assigns(changes, "region") && !assigns(changes, "frequency") &&
        !plan()->band.contains(frequency))
        frequency = plan()->frequency;
}

Radio Radio::settled(const RegionalPlan* usual) const {
    const auto suits = [&](const RegionalPlan& each) { return each.band.contains(frequency); };
    const RegionalPlan* found = usual && suits(*usual) ? usual : std::ranges::find_if(regionalPlans, suits);
    Radio radio = *this;
    if (region == 0 && found != regionalPlans.end())
        radio.region = int(found - regionalPlans.data()) + 1;
    return radio;
}

int Radio::highestFactor() const {
    int factor = plan() ? plan()->highestFactor : 12;
    while (plan() && factor > 7 &&
           airtimeSeconds(factor, payload) >
               std::min(plan()->dwellSeconds, plan()->dutyCycle * interval * 60))
        --factor;
    return factor;
}

Warnings Radio::objections(const RegionalPlan* usual) const {
    if (!plan())
        return {
            fmt::format("{:g} MHz is in no regional plan, so no limits of airtime are applied", frequency)};
    const RegionalPlan& rules = *plan();
    Warnings found;
    if (usual && usual != &rules)
        found.push_back(fmt::format(
            "the radios follow {}, but {} is usual where the scene lies; the radio's region changes that",
            rules.name, usual->name));
    if (!rules.band.contains(frequency))
        found.push_back(fmt::format("{:g} MHz is outside the band of {}, {:g} to {:g} MHz", frequency,
                                    rules.name, rules.band.min, rules.band.max));
    if (power + gain > rules.mostPower)
        found.push_back(fmt::format("sensors radiate {:g} dBm, and {} allows {:g}", power + gain, rules.name,
                                    rules.mostPower));
    const int factor = highestFactor();
    const bool isTooOften =
        airtimeSeconds(std::min(factor + 1, rules.highestFactor), payload) > rules.dutyCycle * interval * 60;
    if (airtimeSeconds(factor, payload) > std::min(rules.dwellSeconds, rules.dutyCycle * interval * 60))
        found.push_back(fmt::format("{} bytes every {:g} min break the {} of {} even at SF7", payload,
                                    interval, isTooOften ? "duty cycle" : "dwell limit", rules.name));
    else if (Radio{.region = region}.highestFactor() > factor)
        found.push_back(
            fmt::format("with {} bytes every {:g} min, the {} of {} allows SF{} at most, which costs range",
                        payload, interval, isTooOften ? "duty cycle" : "dwell limit", rules.name, factor));
    return found;
}

std::string Radio::airtimeSummary(int spreadingFactor) const {
    const double seconds = airtimeSeconds(spreadingFactor, payload);
    std::string text =
        fmt::format("At SF{}, {} bytes take {:.0f} ms, which every {:g} min is {:.2g}% of the time.",
                    spreadingFactor, payload, 1000 * seconds, interval, 100 * seconds / (60 * interval));
    if (!plan())
        return text;
    text += fmt::format(" {} allows up to SF{}", plan()->name, highestFactor());
    if (plan()->dutyCycle < 1)
        text += fmt::format(", with a duty cycle of {:g}%", 100 * plan()->dutyCycle);
    if (std::isfinite(plan()->dwellSeconds))
        text += fmt::format(", with a dwell limit of {:g} ms", 1000 * plan()->dwellSeconds);
    return text + '.';
}

const Kind& Gateway::kind() {
    static const Kind table = makeKind<Gateway>(
        "gateway", "Gateway", "Each sensor links to the one that hears it best.",
        {
            parameter("east", &Gateway::east,
                      {.label = "East",
                       .help = "From the terrain's centre.",
                       .unit = "m",
                       .slider = {-1000, 1000}}),
            parameter("north", &Gateway::north,
                      {.label = "North",
                       .help = "From the terrain's centre.",
                       .unit = "m",
                       .slider = {-1000, 1000}}),
            parameter("mast", &Gateway::mast,
                      {.label = "Mast",
                       .help = "Its antenna's height above the ground.",
                       .unit = "m",
                       .limits = {0, 1000},
                       .slider = {0, 30}}),
            parameter(
                "cost", &Gateway::cost,
                {.label = "Cost", .help = "For the printed plan.", .limits = {0, 1e9}, .slider = {0, 5000}}),
        });
    return table;
}

const Kind& GatewaySite::kind() {
    static const Kind table = makeKind<GatewaySite>(
        "gateway-site", "Gateway site",
        "A place with power, such as a barn. Once there are any, a gateway is placed at the best of them.",
        {parameter(
             "east", &GatewaySite::east,
             {.label = "East", .help = "From the terrain's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter(
             "north", &GatewaySite::north,
             {.label = "North", .help = "From the terrain's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter("highest-mast", &GatewaySite::highestMast,
                   {.label = "Highest mast",
                    .help = "How high above the ground an antenna can be put here.",
                    .unit = "m",
                    .limits = {1, 100}})});
    return table;
}

const Kind& Canopy::kind() {
    static const Kind table = makeKind<Canopy>(
        "canopy", "Canopy",
        "Imported heights of trees and buildings above the ground, which obstruct radio links.",
        including(&Canopy::heights, WeightMap::kind().parameters,
                  {parameter("hidden", &Canopy::hidden,
                             {.label = "Hidden", .help = "It obstructs nothing while it is hidden."})}));
    return table;
}

} // namespace tilth
