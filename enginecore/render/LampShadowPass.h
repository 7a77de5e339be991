#pragma once

#include "render/MeshPass.h"

namespace tilth {

/// Shadow maps of the objects for lamps: in one texture, a row of six sides of a cube for each that casts
/// them.
class LampShadowPass {
public:
    /// Leaves its own framebuffer bound, and the maps on their texture unit.
    Result<> draw(const Frame& frame, std::span<const Lamp> lamps, MeshPass& meshes);

private:
    gl::Framebuffer framebuffer_;
    gl::Texture depths_;
    glm::ivec2 size_{};
};

} // namespace tilth
