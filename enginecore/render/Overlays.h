#pragma once

#include "base/Parameter.h"

#include <array>

namespace tilth {

/// Ways to read the ground, which belong to the view and are not saved.
struct Overlays {
    enum class Shading { Natural, Slope, Aspect, Hillshade } shading = Shading::Natural;
    bool contours = false;
    bool grid = false;
    bool wireframe = false;
    bool index = false; ///< The spatial index's pages and boxes.

    bool operator==(const Overlays&) const = default;
};

/// What the colours of a shading stand for.
struct Legend {
    std::string title;
    std::vector<Colour> colours;     ///< Evenly spaced from the low end to the high.
    std::vector<std::string> labels; ///< Likewise.

    /// Empty for the natural look.
    static Legend of(Overlays::Shading shading);
    Colour colourAt(double fraction) const;
};

/// The slope at the top of its legend, in degrees.
constexpr double steepestInLegend = 45;

/// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
double roundStep(double most);
/// Metres between contours, of which every fifth is bolder.
double contourInterval(Range heights);
double gridInterval(const Extent& terrain);

} // namespace tilth
