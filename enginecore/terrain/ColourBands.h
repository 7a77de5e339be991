#pragma once

#include "base/Settings.h"

namespace tilth {

/// Holds the bands.
struct Bands {
    double blend = 0;
    double rockSlope = 90;
    Colour rockColour = Colour::fromHex(0x7d766c);

    static const Kind& kind();
    bool operator==(const Bands&) const = default;
};

struct Band {
    Colour colour = Colour::fromHex(0x6f9449);
    double upper = 1;
    enum class Unit { Share, Metres } unit = Unit::Share;
    double height = 0;

    static const Kind& kind();
    /// Where it ends, as a fraction of this range.
    double upperIn(Range range) const;
    bool operator==(const Band&) const = default;
};

/// A colour rule: it lies over the bands wherever its masks allow.
struct Tint {
    Colour colour = Colour::fromHex(0x8a7a55);
    double opacity = 0.8;
    bool hidden = false;
    static const Kind& kind();
};

/// Where a height lies in the whole terrain's range, from 0 to 1. A flat terrain is at 0.
inline double heightFraction(double height, Range range) {
    return range.span() > 0 ? (height - range.min) / range.span() : 0;
}

/// Colours by height. A height on a bound belongs to the band above it; the last band takes all the rest.
class ColourRamp {
public:
    /// Plain grey.
    ColourRamp() : ColourRamp({}, {}) {}
    /// The bands may be in any order.
    ColourRamp(std::vector<Band> bands, const Bands& look);
    /// With the bounds that are in metres turned into fractions of this range.
    ColourRamp over(Range range) const;

    const Bands& look() const { return look_; }

    /// Lowest first.
    const std::vector<Band>& bands() const { return bands_; }

    /// The band at a height fraction is `lower`, mixed with this share of the next.
    struct Mix {
        int lower;
        double share;
    };
    Mix mixAt(double fraction) const;
    /// Rock takes over within five degrees either side of its slope.
    Colour colourAt(double fraction, double slopeDegrees = -90) const;

    bool operator==(const ColourRamp&) const = default;

private:
    std::vector<Band> bands_;
    Bands look_;
    std::vector<double> reach_; // Half the width of the transition at each bound.
    std::vector<glm::vec3> light_;
};

} // namespace tilth
