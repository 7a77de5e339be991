#pragma once

#include "base/Colour.h"
#include "base/Random.h"
#include "terrain/GridShape.h"
#include "terrain/Ground.h"

namespace tilth {

/// Copies of one model over the terrain. Each has a place of its own in an endless pattern, so changing the
/// ground or a mask moves none of the others.
struct Scatter {
    std::string model = "pine";
    enum class Pattern { Random, Rows } pattern = Pattern::Random;
    double density = 40;
    double spacing = 3;
    double rowSpacing = 6;
    double direction = 0;
    double size = 1;
    double variation = 0.3;
    double lean = 0;
    Colour colour{255, 255, 255};
    int seed = 1;
    bool hidden = false;

    static constexpr int mostPlaces = 400'000;
    static const Kind& kind();

    struct Instance {
        glm::mat4 transform;
        Colour tint;
    };
    struct Planting {
        std::vector<Instance> instances;
        double thinning = 1; ///< How many times wider than asked the pattern is, to stay within mostPlaces.
    };

    /// `chances` lie on `grid`, and say how likely a place is to be taken.
    Result<Planting> over(const Ground& ground, const Grid<float>& chances, const GridShape& grid,
                          const Job& job = {}) const;
};

} // namespace tilth
