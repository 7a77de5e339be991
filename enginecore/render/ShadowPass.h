#pragma once

#include "render/MeshPass.h"

namespace tilth {

/// A shadow map of the objects near what the camera looks at. The terrain's own shadows are in GroundLight.
class ShadowPass {
public:
    /// From the world to the map's clip space; nothing if this view has no such shadows.
    static std::optional<glm::dmat4> fit(const DrawList& list, const View& view);

    /// Leaves its own framebuffer bound, and the map on its texture unit.
    Result<> draw(const Frame& frame, const glm::dmat4& toShadow, MeshPass& meshes);

private:
    gl::Framebuffer framebuffer_;
    gl::Texture depths_;
    int side_ = 0;
};

} // namespace tilth
