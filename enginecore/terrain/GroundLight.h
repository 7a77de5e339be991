#pragma once

#include "terrain/Ground.h"

namespace tilth {

/// How much of the sun and of the sky each part of the ground sees. It does not depend on the view, so it is
/// worked out once, off the UI thread, and no culling can change it.
struct GroundLight {
    GridShape shape; ///< The ground's, or a coarser one.
    Grid<glm::u8vec2> sunAndSky;

    /// With a sea, its surface takes the shadows of what stands above it.
    static Result<GroundLight> of(const Ground& ground, glm::dvec3 towardsSun, std::optional<double> seaLevel,
                                  const Job& job);
    size_t bytes() const { return sunAndSky.values().size_bytes(); }
};

} // namespace tilth
