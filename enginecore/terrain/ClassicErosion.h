#pragma once

#include "terrain/ErosionKernel.h"
#include "terrain/GridShape.h"

namespace tilth {

// The method of format 1. Its bytes are frozen, since saved scenes must keep their heights.

struct ErosionLayer;

constexpr int mostClassicCells = 2048; ///< A side.

/// All that erosion has moved, in metres of height. The ground changes by deposit less wear.
struct ErosionMaps {
    GridShape shape;
    Grid<float> wear;
    Grid<float> deposit;
    double carriedOff = 0; ///< Cubic metres that left the grid, by the classic method.

    size_t bytes() const { return 2 * wear.values().size_bytes(); }
};

/// The grids that erosion works through, coarsest first: the same for every `wanted`, up to its fineness.
std::vector<GridShape> erosionGrids(const GridShape& terrain, const GridShape& wanted);

/// Works on one grid, from where the coarser one, if any, left off. The bytes depend on neither threads nor
/// the instruction set.
Result<ErosionMaps> erode(const ErosionLayer& layer, const Grid<float>& heights, const GridShape& shape,
                          const ErosionMaps* coarser, const Job& job, ErosionStepper stepper = stepErosion);

} // namespace tilth
