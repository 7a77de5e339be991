#pragma once

#include "scene/Placement.h"

#include <array>

namespace tilth {

/// A light besides the sun.
struct Light {
    Placement place;
    enum class Type { Omni, Directional, Spot } type = Type::Omni;
    Colour colour{255, 226, 184};
    double intensity = 2;
    double range = 15;
    double flicker = 0;
    double cone = 60;
    double softness = 0.3;
    bool castsShadows = true;

    /// 0 for one that shines everywhere.
    double reach() const { return type == Type::Directional ? 0 : range; }

    static const Kind& kind();
    glm::vec3 lightAt(double seconds) const;
};

/// Six pictures round the scene, in place of the procedural sky.
struct Sky {
    std::string right;
    std::string left;
    std::string top;
    std::string bottom;
    std::string back;
    std::string front;
    double distance = 1000;

    static const Kind& kind();
    /// Towards +X, -X, +Y, -Y, +Z and -Z.
    std::array<std::string, 6> faces() const { return {right, left, top, bottom, back, front}; }
};

} // namespace tilth
