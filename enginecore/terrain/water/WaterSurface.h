#pragma once

#include "terrain/LayerStack.h"
#include "terrain/water/Lake.h"

namespace tilth {

/// The sea, the lakes, the rivers and the river splines, on one grid.
struct WaterSurface {
    /// What became of one lake.
    struct Filling {
        float level = 0;
        float outlet = 0;
        double area = 0; ///< 0 if it found no basin.
        double volume = 0;
    };

    GridShape shape;
    float seaLevel = -INFINITY;
    Heights ground;
    Grid<float> levels;      ///< NaN where it is dry.
    Grid<glm::i8vec2> flows; ///< East and north, at 127 for the wildest water.
    std::vector<Filling> fillings;

    static Result<WaterSurface> of(LayerStack& stack, const GridShape& shape, const std::vector<Lake>& lakes,
                                   float seaLevel, const Job& job);
    /// Metres from each sample to the nearest wet one; a million kilometres if there is none.
    Grid<float> distances() const;
    size_t bytes() const { return levels.bytes() + flows.bytes(); }
};

/// The water above the sea, as the renderer reads it. Each texel has the level, the flow east and south, and
/// the depth, which goes on below 0 up the bank so that a shore can lie between samples.
struct InlandWater {
    GridShape shape;
    Grid<glm::vec4> texels;

    static InlandWater of(const WaterSurface& water);
    size_t bytes() const { return texels.bytes(); }
};

} // namespace tilth
