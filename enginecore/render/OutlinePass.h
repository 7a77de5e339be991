#pragma once

#include "render/MeshPass.h"

namespace tilth {

/// A line round the silhouette of the view's highlighted objects, even where they are hidden.
class OutlinePass {
public:
    /// Over what is in `framebuffer`, which has the view's size and is left bound.
    Result<> draw(const Frame& frame, std::span<const Object* const> seen, MeshPass& meshes,
                  GLuint framebuffer);

private:
    gl::VertexArray noVertices_;
    gl::Framebuffer maskTarget_;
    gl::Texture mask_;
    glm::ivec2 size_{};
};

} // namespace tilth
