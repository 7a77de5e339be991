#pragma once

#include "base/Grid.h"

namespace tilth {

/// The light of a clear sky, from the scattering of sunlight by air and haze (Nishita and others, 1993). Its
/// scale is arbitrary.
struct Atmosphere {
    /// Columns run from the sun's bearing to the opposite one, by the sine of half the angle. Rows run up
    /// from the horizon, by the square root of the sine of the elevation.
    Grid<glm::vec3> radiance;
    glm::vec3 onLevelGround; ///< The mean, as level ground weighs it.

    static Atmosphere of(float sunHeight, float haze);
};

} // namespace tilth
