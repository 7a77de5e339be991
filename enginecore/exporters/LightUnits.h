#pragma once

#include "scene/Light.h"

namespace tilth {

/// What a program calls a light as bright as one of Tilth's.
struct LightUnits {
    double directional = 1; ///< For an intensity of 1.
    double point = 1;       ///< For an intensity of 1 at 1 m.
    double falloff = 2;     ///< The power of the distance by which its point lights fade.

    /// The two agree at a fifth of a point light's range.
    double of(const Light& light) const {
        return light.intensity *
               (light.type == Light::Type::Omni ? point * std::pow(light.range / 5, falloff) : directional);
    }

    /// glTF's lux and candela, unless that engine takes the numbers for something else.
    static Result<LightUnits> inGlbFor(const std::optional<std::string>& engine);
};

} // namespace tilth
