#include "render/RenderTarget.h"

namespace tilth {

Result<> RenderTarget::bind(glm::ivec2 size, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    if (storage_ == glm::ivec3(size, samples))
        return {};
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (std::max(size.x, size.y) > largest)
        return fail("this graphics driver draws at most {} pixels a side", largest);
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    storage_ = complete ? glm::ivec3(size, samples) : glm::ivec3();
    return complete ? Result<>()
                    : fail("the graphics driver has no room for a picture of {} x {}", size.x, size.y);
}

void RenderTarget::copyTo(GLuint framebuffer, glm::ivec2 size) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, storage_.x, storage_.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      size == glm::ivec2(storage_) ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

} // namespace tilth
