#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "base/Limits.h"
#include "geo/RegionIndex.h"
#include "sensors/PlanProblem.h"
#include "sensors/Propagation.h"
#include "sensors/Radio.h"
#include "sensors/WeightMap.h"
#include "spatial/World.h"
#include "terrain/GridShape.h"
#include "terrain/Ground.h"

namespace tilth {

struct Link {
    int gateway = 0;
    double distance = 0;
    bool isKnown = true; ///< Over a void it is not, and the figures are the best that could be.
    double clearance = 0;
    double pathLoss = 0;
    glm::dvec2 margins{};    ///< From the sensor and to it, at the highest factor that the region allows.
    int spreadingFactor = 0; ///< The lowest that leaves a margin both ways; 0 if none does.

    double margin() const { return std::min(margins.x, margins.y); }
    /// Nothing where a void hides the answer.
    std::optional<bool> lineOfSight() const {
        return clearance < 0 || isKnown ? std::optional(clearance >= 0) : std::nullopt;
    }
    /// For choosing: what is not known counts as much worse.
    double merit() const { return margin() - (isKnown ? 0 : 15); }
};

/// What radio waves cross. It is immutable, so any thread may ask.
struct RadioGround {
    Radio radio;
    SharedGround ground;
    std::optional<WeightMap> canopy;
    std::vector<std::shared_ptr<const World>> objects;

    /// A rough one has at most a hundred stations, and is for maps and searches.
    RadioPath path(const Gateway& gateway, Point sensor, bool rough = false) const;
    /// To the best of the gateways, of which there must be one.
    Link link(std::span<const Gateway> gateways, Point sensor, bool rough = false) const;
    /// NaN where the path is not known.
    Result<Grid<float>> margins(std::span<const Gateway> gateways, const GridShape& shape,
                                const Job& job) const;
    /// On the ground's grid: 1 where some gateway sees a sensor's antenna, 0 where none does, and NaN where
    /// that is not known.
    Result<Grid<float>> sight(std::span<const Gateway> gateways, const Job& job) const;

    /// Moves `gateways[index]` to the place in the area where the worst sensor is served best.
    Result<Gateway> bestSite(std::vector<Gateway> gateways, size_t index, const Sites& sensors,
                             const RegionIndex& area, const Job& job) const;
    /// To a decimetre, for `gateways[index]`. Nothing if 100 m would not give every sensor that margin.
    std::optional<double> lowestMast(std::vector<Gateway> gateways, size_t index, const Sites& sensors,
                                     double margin) const;
};

} // namespace tilth
