#pragma once

#include "base/Settings.h"

namespace tilth {

/// Copies of models over the terrain. Each has a place of its own in an endless pattern, so changing the
/// ground or a mask moves none of the others. It holds masks, species, and paint as a ground material does.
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
    double clumping = 0;
    double clumpSize = 40;
    std::string on;
    bool keepsDry = true;
    double clearance = 0;
    double range = 0;
    bool isPaintedOnly = false;
    bool hidden = false;
    enum class Collides { Never, Trunk, Mesh } collides = Collides::Never;
    double trunk = 0.35;

    static constexpr int mostPlaces = 20'000'000; ///< About 700 MB.
    static const Kind& kind();
    /// The ground that each place has: across the rows, and along them.
    glm::dvec2 plot() const;
};

/// Another model in a scatter.
struct Species {
    std::string model = "birch";
    double weight = 1;
    double size = 1;
    Colour colour{255, 255, 255};
    bool hidden = false;

    static const Kind& kind();
};

} // namespace tilth
