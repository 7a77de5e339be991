#pragma once

#include "base/Parameter.h"

namespace tilth {

/// The uniforms of a shader's source that can be set: each float or vec3 with a first value, on a line of its
/// own.
struct ShaderUniform {
    std::string name;
    bool isColour;
    glm::dvec3 value; ///< A colour is in linear light.
    Range slider;     ///< From two numbers in a comment at the end of its line.

    static std::vector<ShaderUniform> allIn(const std::string& source);
    /// From NAME=VALUE for each, with spaces between.
    static Result<> assign(std::vector<ShaderUniform>& uniforms, std::string_view values);
};

} // namespace tilth
