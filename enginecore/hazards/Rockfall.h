#pragma once

#include "base/Job.h"
#include "base/Settings.h"
#include "terrain/Ground.h"

namespace tilth {

struct Rockfall {
    double east = 0;
    double north = 0;
    double radius = 5;
    double drop = 3;
    int count = 2000;
    double size = 1;
    double density = 2650;
    double bounce = 0.35;
    double rolling = 0.35;
    double roughness = 10;
    bool meetsTrees = true;
    int seed = 1;

    static const Kind& kind();
};

struct Trunk {
    Point place;
    double radius;
    double top; ///< Its height above the sea.
};

/// Where many rocks went. Each is a spinning ball on the ground's own triangles, with a seed of its own, so
/// the result is the same at any thread count.
struct RockPaths {
    static constexpr double longestSeconds = 600;

    GridShape shape;
    // They are 0 where no rock came.
    Grid<float> passes;          ///< How many rocks crossed each sample's cell.
    Grid<float> energy;          ///< The greatest, in kilojoules, spin included.
    Grid<float> height;          ///< The greatest, in metres from the ground up to a rock's underside.
    std::vector<double> runouts; ///< Metres on the map from each rock's start to its end, in rising order.
    int left = 0;                ///< Over the edge or into a void.
    int unfinished = 0;          ///< Still moving after longestSeconds.
    int treeHits = 0;

    static Result<RockPaths> of(const Rockfall& fall, const SharedGround& ground,
                                const std::vector<Trunk>& trunks, const Job& job);
    double runoutAt(double share) const { return runouts[size_t(share * double(runouts.size() - 1))]; }
    size_t bytes() const { return 3 * passes.bytes(); }
};

} // namespace tilth
