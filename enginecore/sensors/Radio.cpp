#include "sensors/Radio.h"

#include <array>
#include <numbers>

namespace tilth {

const Kind& Radio::kind() {
    using R = Radio;
    static const Kind table = makeKind<R>("radio", "Radio", "The LoRa radios, at 125 kHz.",
                                          {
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
                                              parameter("gateway-power", &R::gatewayPower,
                                                        {.label = "Power",
                                                         .help = "With which a gateway answers.",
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
            both + gatewayPower - sensitivity + nodeGains[spreadingFactor - 7]};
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

const Kind& Canopy::kind() {
    static const Kind table = makeKind<Canopy>(
        "canopy", "Canopy",
        "Imported heights of trees and buildings above the ground, which obstruct radio links.",
        including(&Canopy::heights, WeightMap::kind().parameters,
                  {parameter("hidden", &Canopy::hidden,
                             {.label = "Hidden", .help = "It obstructs nothing while it is hidden."})}));
    return table;
}

double freeSpaceLoss(double metres, double wavelength) {
    return 20 * std::log10(4 * std::numbers::pi * std::max(metres, wavelength) / wavelength);
}

double fresnelRadius(double toOneEnd, double toOther, double wavelength) {
    return std::sqrt(wavelength * toOneEnd * toOther / (toOneEnd + toOther));
}

double knifeEdgeLoss(double v) {
    return v > -0.78 ? 6.9 + 20 * std::log10(std::hypot(v - 0.1, 1) + v - 0.1) : 0;
}

double RadioPath::clearance(double wavelength) const {
    double least = INFINITY;
    for (const auto& [distance, height] : stations)
        if (!std::isnan(height))
            least = std::min(least, (lineAt(distance) - height) /
                                        fresnelRadius(distance, length - distance, wavelength));
    return least;
}

double RadioPath::diffractionLoss(double wavelength) const {
    double clear = clearance(wavelength);
    if (clear < 0) {
        // The two horizon rays cross at an edge that stands for all the obstacles.
        glm::dvec2 steepest(0);
        for (const auto& [distance, height] : stations)
            if (!std::isnan(height))
                steepest =
                    glm::max(steepest, (height - lineAt(distance)) / glm::dvec2(distance, length - distance));
        const double edge = length * steepest.y / (steepest.x + steepest.y);
        clear = -steepest.x * edge / fresnelRadius(edge, length - edge, wavelength);
    }
    const double edgeLoss = knifeEdgeLoss(-std::numbers::sqrt2 * clear);
    return edgeLoss + (1 - std::exp(-edgeLoss / 6)) * (10 + 0.02 * length / 1000);
}

} // namespace tilth
