#include "sensors/Soil.h"

#include <array>
#include <cmath>
#include <tuple>

namespace tilth {

const Kind& Soil::kind() {
    using S = Soil;
    static const Kind table = makeKind<S>(
        "soil", "Soil and crop", "What a simulated season grows on, and how the probes read it.",
        {
            parameter("texture", &S::texture,
                      {.label = "Soil",
                       .help = "It sets the field capacity and the wilting point.",
                       .choices = {"sand", "sandy-loam", "loam", "silt-loam", "clay", "custom"}}),
            parameter("crop", &S::crop,
                      {.label = "Crop",
                       .help = "It sets the roots, the crop factor and the season's length.",
                       .choices = {"wheat", "maize", "potato", "grass", "custom"}}),
            parameter("sowing", &S::sowing,
                      {.label = "Sowing day",
                       .help = "The day of the year on which growth starts.",
                       .limits = {1, 366},
                       .needs = {keyIsNot("season-days", "366")}}),
            parameter(
                "irrigation", &S::irrigation,
                {.label = "Irrigation",
                 .help =
                     "Given to the whole field whenever the growing crop, on average, comes under stress.",
                 .unit = "mm",
                 .limits = {0, 500},
                 .slider = {0, 60}}),
            parameter("start-depletion", &S::startDepletion,
                      {.label = "First depletion",
                       .help = "The water that the root zone lacks on the first morning.",
                       .unit = "mm",
                       .limits = {0, 2000},
                       .slider = {0, 200}}),
            parameter("runoff", &S::runoff,
                      {.label = "Downhill",
                       .help = "How readily water moves down slopes rather than in.",
                       .limits = {0, 1}}),
            parameter("depth", &S::depth,
                      {.label = "Depth",
                       .help = "At which temperature is read. Moisture is the root zone's mean.",
                       .unit = "m",
                       .limits = {0, 3},
                       .slider = {0, 1.5},
                       .section = "Probes"}),
            parameter("noise", &S::noise,
                      {.label = "Noise",
                       .help = "The standard deviation of a moisture reading, as a share of volume.",
                       .limits = {0, 0.5},
                       .slider = {0, 0.05}}),
            parameter("temperature-noise", &S::temperatureNoise,
                      {.label = "Heat noise",
                       .help = "That of a temperature reading.",
                       .unit = "°C",
                       .limits = {0, 10},
                       .slider = {0, 2}}),
            parameter("interval", &S::interval,
                      {.label = "Interval",
                       .help = "Between readings.",
                       .unit = "days",
                       .limits = {1, 365},
                       .slider = {1, 30}}),
            parameter("seed", &S::seed, {.label = "Seed", .help = "Of the noise.", .slider = {0, 999}}),
            parameter("cells", &S::cells,
                      {.label = "Cells",
                       .help = "The most along a side of the simulated grid.",
                       .limits = {8, 512}}),
            parameter("field-capacity", &S::capacity,
                      {.label = "Field capacity",
                       .help = "As a share of volume. Changing it makes the soil custom.",
                       .limits = {0.01, 0.8},
                       .section = "Their numbers"}),
            parameter("wilting-point", &S::wilting,
                      {.label = "Wilting point", .help = "Likewise.", .limits = {0, 0.7}}),
            parameter("roots", &S::roots,
                      {.label = "Roots",
                       .help = "Their depth. Changing it, or what follows, makes the crop custom.",
                       .unit = "m",
                       .limits = {0.05, 5},
                       .slider = {0.1, 2}}),
            parameter("easy-share", &S::easyShare,
                      {.label = "Easy share",
                       .help = "Of the available water, that it takes without stress.",
                       .limits = {0, 0.95}}),
            parameter("crop-factor", &S::peakFactor,
                      {.label = "Crop factor",
                       .help = "Its water use in mid-season, over the reference.",
                       .limits = {0, 2}}),
            parameter("season-days", &S::seasonDays,
                      {.label = "Season",
                       .help = "From sowing to harvest. At 366 the crop factor never changes.",
                       .unit = "days",
                       .limits = {10, 366}}),
        });
    return table;
}

Soil Soil::resolved() const {
    // Mid-range values of FAO-56's tables 11, 12, 19 and 22.
    constexpr std::array<glm::dvec2, 5> soils{
        {{0.12, 0.045}, {0.23, 0.11}, {0.25, 0.12}, {0.29, 0.15}, {0.36, 0.22}}};
    constexpr std::array<glm::dvec4, 4> crops{
        {{1.25, 0.55, 1.15, 135}, {1.35, 0.55, 1.2, 150}, {0.5, 0.35, 1.15, 130}, {0.75, 0.5, 0.95, 366}}};
    Soil soil = *this;
    if (texture != Texture::Custom)
        std::tie(soil.capacity, soil.wilting) = std::pair(soils[int(texture)].x, soils[int(texture)].y);
    if (crop != Crop::Custom)
        std::tie(soil.roots, soil.easyShare, soil.peakFactor, soil.seasonDays) =
            std::tuple(crops[int(crop)].x, crops[int(crop)].y, crops[int(crop)].z, int(crops[int(crop)].w));
    return soil;
}

void Soil::follow(const std::vector<Assignment>& changes) {
    Soil usual = resolved();
    // A saved scene gives every key, and means its texture and crop whatever the numbers beside them.
    if (changes.size() < kind().parameters.size()) {
        // True if the key is given, and overrules the usual number.
        const auto take = [&](std::string_view key, auto number, bool turnsCustom) {
            if (turnsCustom && this->*number == Soil{}.*number)
                usual.*number = custom().*number;
            return int(assigns(changes, key) && std::exchange(usual.*number, this->*number) != this->*number);
        };
        const bool newSoil = texture == Texture::Custom && assigns(changes, "texture");
        const bool newCrop = crop == Crop::Custom && assigns(changes, "crop");
        if (take("field-capacity", &Soil::capacity, newSoil) +
                take("wilting-point", &Soil::wilting, newSoil) >
            0)
            usual.texture = Texture::Custom;
        if (take("roots", &Soil::roots, newCrop) + take("easy-share", &Soil::easyShare, newCrop) +
                take("crop-factor", &Soil::peakFactor, newCrop) +
                take("season-days", &Soil::seasonDays, newCrop) >
            0)
            usual.crop = Crop::Custom;
    }
    *this = usual;
}

double Soil::cropFactor(int dayOfYear) const {
    constexpr double bare = 0.3;
    const double age = double((dayOfYear - sowing + 365) % 365) / seasonDays;
    return seasonDays > 365
               ? peakFactor
               : std::lerp(bare, peakFactor,
                           std::clamp(std::min((age - 0.15) / 0.22, (1 - age) / 0.22), 0.0, 1.0));
}

} // namespace tilth
