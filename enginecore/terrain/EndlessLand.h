#pragma once

#include "terrain/Ground.h"
#include "terrain/Terrain.h"

namespace tilth {

/// Lets the land go on past the terrain's edge.
struct Endless {
    double reach = 4000;
    double blend = 0.15;

    static const Kind& kind();
};

/// The terrain's noise layers, without their masks, on its own grid carried outwards for ever. Near the edge
/// they are eased into whatever the other layers have made there. Immutable, and it keeps nothing.
class EndlessLand {
public:
    EndlessLand(const Endless& settings, const TerrainRecipe& recipe, SharedGround home);

    const Endless& settings() const { return settings_; }
    const Ground& home() const { return *home_; }
    /// Of a grid over the terrain, whose window may lie anywhere.
    Grid<float> heights(const GridShape& shape, const Window& window) const;
    /// Between the samples of the terrain's own grid.
    double heightAt(Point place) const;

private:
    Grid<float> noise(const GridShape& shape, const Window& window) const;

    Endless settings_;
    Terrain terrain_;
    std::vector<LayerRecipe> layers_;
    SharedGround home_;
};

} // namespace tilth
