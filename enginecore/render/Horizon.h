#pragma once

#include "render/TerrainLod.h"

namespace tilth {

/// Tells which boxes the terrain certainly hides from a perspective eye. For each narrow bearing and each
/// ring of distance it holds the steepest line of sight that is sure to have met the ground, as that is
/// drawn, by then.
class Horizon {
public:
    Horizon(const Ground& ground, const Camera& camera, std::span<const Patch> drawn);

    bool hides(const Box& box) const;

private:
    static constexpr int bearings = 1024;
    static constexpr int rings = 96;

    /// A box from the eye, across the map. Bearings are in steps, and may run past a full turn.
    struct Sighting {
        Range bearing;
        Range distance;
    };
    Sighting sight(const Box& box) const;
    double ringAt(double distance) const;
    void addOccluder(const Box& box);

    glm::dvec3 eye_;
    double firstRing_;
    double floor_;
    Grid<float> slopes_; // Empty when nothing can be said.
};

} // namespace tilth
