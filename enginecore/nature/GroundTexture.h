#pragma once

#include "base/Grid.h"

#include <memory>

namespace tilth {

/// The pictures of a ground material. Both are squares of one size, and repeat without a seam.
struct GroundTexture {
    Image colour;   ///< With the height as alpha.
    Image relief;   ///< The normal's east and north, the roughness, and the share of the sky that is seen.
    glm::vec3 mean; ///< Of the colour, in linear light.
    float grandeur = 0.2f; ///< How much it also shows many times larger, as rock does.
    bool hasRows = false;  ///< They run north, and must not be broken up.

    /// Finds the mean.
    static GroundTexture of(Image colour, Image relief);
    size_t bytes() const { return colour.bytes() + relief.bytes(); }
};
using SharedGroundTexture = std::shared_ptr<const GroundTexture>;

std::vector<std::string_view> groundTextureNames();
/// Each is made when it is first asked for, on any thread. Null for another name.
SharedGroundTexture builtInGroundTexture(std::string_view name);
/// Chequers, for pictures that cannot be read.
SharedGroundTexture placeholderGroundTexture();

} // namespace tilth
