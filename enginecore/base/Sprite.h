#pragma once

#include <glm/glm.hpp>

namespace tilth {

/// A soft spot that faces the eye.
struct Sprite {
    glm::vec3 position;
    float radius;
    glm::vec3 streak; ///< It is drawn out this far either way.
    glm::vec3 light;  ///< Linear.
    float opacity;
    float glow;      ///< At 0 it is lit and hides what is behind it; at 1 it only adds its light.
    float frame = 0; ///< Of its flip-book.
    int sheet = -1;  ///< Which of the draw list's pictures it shows, if any.
};

} // namespace tilth
