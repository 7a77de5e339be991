#pragma once

#include "base/Grid.h"

#include <memory>

namespace tilth {

/// The picture on a surface, top row first.
struct Texture {
    Image image;
    std::string encoded;   ///< The PNG or JPEG that it came from; empty for other formats.
    bool hasHoles = false; ///< Some pixels are less than half opaque.
};
using SharedTexture = std::shared_ptr<const Texture>;

/// How a surface answers light. Colours are in linear light.
struct Material {
    glm::vec3 ambient{1}; ///< Filters the light of the sky.
    glm::vec3 diffuse{1};
    glm::vec3 specular{0};
    glm::vec3 emission{0};
    float shininess = 32;
    float opacity = 1;
    SharedTexture texture; ///< Multiplies the diffuse colour; may be null.
};

/// A run of a mesh's indices that share a material. A mesh's surfaces follow each other.
struct Surface {
    size_t indexCount = 0;
    Material material;
};

} // namespace tilth
