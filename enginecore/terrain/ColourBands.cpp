#include "terrain/ColourBands.h"

#include <algorithm>

namespace tilth {

const Kind& Bands::kind() {
    static const Kind table = makeKind<Bands>(
        "bands", "Colour bands", "Colours the ground by height.",
        {parameter("blend", &Bands::blend,
                   {.label = "Blend",
                    .help = "0 gives hard edges between bands, and 1 the softest.",
                    .limits = {0, 1}}),
         parameter("rock-slope", &Bands::rockSlope,
                   {.label = "Rock from",
                    .help = "Steeper ground is bare rock, whatever its height. At 90 there is none.",
                    .unit = "°",
                    .limits = {5, 90}}),
         parameter("rock-colour", &Bands::rockColour,
                   {.label = "Rock colour",
                    .help = "The colour of that rock.",
                    .needs = {keyIsNot("rock-slope", "90")}})});
    return table;
}

const Kind& Band::kind() {
    static const Kind table = makeKind<Band>(
        "band", "Colour band", "One colour, up to a height.",
        {parameter("colour", &Band::colour, {.label = "Colour", .help = "The ground's colour in this band."}),
         parameter("upper", &Band::upper,
                   {.label = "Upper bound",
                    .help = "Where the band ends, as a fraction of the terrain's height range.",
                    .limits = {0, 1},
                    .needs = {keyIs("unit", "share")}}),
         parameter("unit", &Band::unit,
                   {.label = "Bound by",
                    .help = "A bound in metres stays where it is when a peak is raised.",
                    .choices = {"share", "metres"}}),
         parameter("height", &Band::height,
                   {.label = "Upper height",
                    .help = "Where the band ends.",
                    .unit = "m",
                    .limits = {-1e6, 1e6},
                    .slider = {-100, 2000},
                    .needs = {keyIs("unit", "metres")}})});
    return table;
}

ColourRamp::ColourRamp(std::vector<Band> bands, const Bands& look) : bands_(std::move(bands)), look_(look) {
    if (bands_.empty())
        bands_.push_back({Colour::fromHex(0xa8a8a0), 1});
    std::ranges::stable_sort(bands_, {}, &Band::upper);
    for (size_t index = 0; index + 1 < bands_.size(); ++index) {
        const double below = bands_[index].upper - (index == 0 ? 0 : bands_[index - 1].upper);
        const double above = bands_[index + 1].upper - bands_[index].upper;
        reach_.push_back(look.blend * std::min(below, above) / 2);
    }
    for (const Band& band : bands_)
        light_.push_back(toLinear(band.colour));
}

double Band::upperIn(Range range) const {
    return unit == Unit::Share  ? upper
           : range.span() > 0   ? heightFraction(height, range)
           : height > range.min ? 1
                                : -1;
}

ColourRamp ColourRamp::over(Range range) const {
    std::vector<Band> shares = bands_;
    for (Band& band : shares)
        band = {band.colour, band.upperIn(range)};
    return {std::move(shares), look_};
}

ColourRamp::Mix ColourRamp::mixAt(double fraction) const {
    for (int index = 0; index < int(reach_.size()); ++index) {
        const double bound = bands_[index].upper;
        if (fraction < bound - reach_[index])
            return {index, 0};
        if (fraction < bound + reach_[index])
            return {index, glm::smoothstep(bound - reach_[index], bound + reach_[index], fraction)};
    }
    return {int(reach_.size()), 0};
}

Colour ColourRamp::colourAt(double fraction, double slopeDegrees) const {
    const auto [lower, share] = mixAt(fraction);
    const double bare =
        look_.rockSlope < 90 ? glm::smoothstep(look_.rockSlope - 5, look_.rockSlope + 5, slopeDegrees) : 0;
    if (share == 0 && bare == 0)
        return bands_[lower].colour;
    const glm::vec3 light =
        share == 0 ? light_[lower] : glm::mix(light_[lower], light_[lower + 1], float(share));
    return fromLinear(bare == 0 ? light : glm::mix(light, toLinear(look_.rockColour), float(bare)));
}

const Kind& Tint::kind() {
    static const Kind table = makeKind<Tint>(
        "tint", "Tint", "A colour over the bands, wherever its masks allow. A photo lies over it.",
        {parameter("colour", &Tint::colour,
                   {.label = "Colour", .help = "Of the ground there.", .needs = {keyIsNot("opacity", "0")}}),
         parameter(
             "opacity", &Tint::opacity,
             {.label = "Opacity", .help = "Below 1, what lies beneath shows through.", .limits = {0, 1}}),
         parameter("hidden", &Tint::hidden,
                   {.label = "Hidden", .help = "It has no effect while it is hidden."})});
    return table;
}

} // namespace tilth
