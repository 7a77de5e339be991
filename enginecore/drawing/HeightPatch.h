#pragma once

#include "render/DrawList.h"

namespace tilth {

/// Some heights of a grid, with a rim of one sample where the grid goes on, so that what is derived from
/// neighbours is the same on both sides of a seam.
struct HeightPatch {
    GridShape shape;
    Window window;
    Window rimmed;
    Grid<float> heights; ///< Over `rimmed`.

    static Result<HeightPatch> paint(const Painter& painter, const GridShape& shape, const Window& window,
                                     const Job& job);

    /// Each over `window`.
    Grid<float> takeHeights() &&;
    /// 255 on ground and 0 in voids.
    Grid<std::uint8_t> mask() const;
    Grid<float> slopes() const;
    /// Red is east, green north or south, and blue up.
    Image normals(bool greenIsSouth) const;
    Image colours(const ColourRamp& bands, Range range, const GroundCover& cover) const;
    /// One band's share; those of all bands add up to 255.
    Grid<std::uint8_t> splat(const ColourRamp& ramp, Range range, int band) const;
};

} // namespace tilth
