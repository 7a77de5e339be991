#pragma once
#include "terrain/ErosionKernel.h"
#include "terrain/Layer.h"

namespace tilth {

struct ErosionLayer {
    double valleys = 1;
    double detail = 1;
    double deposition = 0.5;
    double talus = 40;
    double thermal = 0.5;
    double seaLevel = -12'000;
    int seed = 1;
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 300};
    static const Kind& kind();

    Result<Painter> painter(const LayerInput& input) const;
};

/// All that erosion has moved, in metres of height. The ground changes by deposit less wear.
struct ErosionMaps {
    GridShape shape;
    Grid<float> wear;
    Grid<float> deposit;
    double carriedOff = 0; ///< Cubic metres that left the grid.
    size_t bytes() const { return 2 * wear.values().size_bytes(); }
};

/// The grids that erosion works through, coarsest first: the same for every `wanted`, up to its fineness.
std::vector<GridShape> erosionGrids(const GridShape& terrain, const GridShape& wanted);

/// Works on one grid, from where the coarser one, if any, left off. The bytes depend on neither threads nor
/// the instruction set.
Result<ErosionMaps> erode(const ErosionLayer& layer, const Grid<float>& heights, const GridShape& shape,
                          const ErosionMaps* coarser, const Job& job, ErosionStepper stepper = stepErosion);

} // namespace tilth
