#pragma once

#include "terrain/Layer.h"

namespace tilth {

/// Still water in one basin. It changes no heights.
struct Lake {
    double east = 0;
    double north = 0;
    std::string level; ///< Empty for that of the outlet.
    bool hidden = false;

    static const Kind& kind();
    Result<> check() const;
};

/// What a lake covers.
struct Basin {
    float level = 0;
    float outlet = 0;                ///< The level at which it spills.
    std::vector<glm::ivec2> samples; ///< None if there is no basin, or the level lies under its floor.

    /// The basin that holds the lake's place, or else the first one that water from there runs into.
    static Basin of(const Lake& lake, const Heights& ground, const GridShape& shape, double seaLevel);
};

} // namespace tilth
