#pragma once

#include "render/Gl.h"

namespace tilth {

/// A framebuffer with colour and depth.
class RenderTarget {
public:
    /// Binds it, with new storage if the size or sample count changed.
    Result<> bind(glm::ivec2 size, int samples);
    /// Resolves or stretches the picture into another framebuffer; OpenGL cannot do both at once.
    void copyTo(GLuint framebuffer, glm::ivec2 size) const;

    GLuint framebuffer() const { return framebuffer_; }

private:
    gl::Framebuffer framebuffer_;
    gl::Renderbuffer colour_;
    gl::Renderbuffer depth_;
    glm::ivec3 storage_{}; // Width, height and samples.
};

} // namespace tilth
