#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "terrain/GridShape.h"

#include <array>

namespace tilth {

/// Where water goes. It leaves at the grid's edge and at voids, and every map is NaN in those.
struct Drainage {
    static constexpr int mostCells = 4096;       ///< A side, for exports and measures.
    static constexpr int mostCellsToShow = 1024; ///< A side, for masks and overlays.

    Grid<float> filled; ///< The heights, with each depression filled to its outlet.
    Grid<float> lakes;  ///< The depth of that filling.
    Grid<float>
        area; ///< Square metres upslope, the cell's own included, with flow shared among lower neighbours.
    Grid<float> specific; ///< That area for each metre of contour.
    Grid<float> wetness;  ///< ln(specific area / tan slope).
    Grid<float>
        streams; ///< Square metres upslope by steepest descent where that is a stream, and 0 elsewhere.

    static Result<Drainage> of(const Grid<float>& heights, const GridShape& shape, const Job& job);
    size_t bytes() const { return 6 * filled.values().size_bytes(); }
};

constexpr std::array<glm::ivec2, 8> eightNeighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// A surface on which every sample but an outlet has a lower neighbour (Barnes and others, 2014).
struct Flood {
    Grid<double> surface;
    std::vector<int> order;           ///< Indices of samples, each after all that are lower. No voids.
    std::vector<std::uint8_t> outlet; ///< By index: on the edge, beside a void, or under `seaLevel`.

    static Result<Flood> of(const Grid<float>& heights, double seaLevel, const Job& job);
};

} // namespace tilth
