#pragma once

#include "terrain/Ground.h"

namespace tilth {

/// The ground along a straight line, through every edge of every triangle that the line crosses.
struct Profile {
    struct Station {
        double distance; ///< Across the map, from the start.
        double height;   ///< NaN where there is no ground.
    };
    std::vector<Station> stations;
    double mapLength = 0;
    /// These three count only the stretches that have ground.
    double surfaceLength = 0;
    double climb = 0;
    double descent = 0;

    static Profile between(const Ground& ground, Point from, Point to);
};

} // namespace tilth
