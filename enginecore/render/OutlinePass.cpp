#include "render/OutlinePass.h"

namespace tilth {

Result<> OutlinePass::draw(const Frame& frame, std::span<const Object* const> seen, MeshPass& meshes,
                           GLuint framebuffer) {
    const View& view = frame.view;
    std::vector<const Object*> chosen;
    if (view.highlights)
        std::ranges::copy_if(seen, std::back_inserter(chosen), view.highlights, &Object::owner);
    if (chosen.empty())
        return {};

    glBindFramebuffer(GL_FRAMEBUFFER, maskTarget_);
    glActiveTexture(GL_TEXTURE0 + PhotoUnit);
    if (std::exchange(size_, view.drawnSize()) != view.drawnSize()) {
        gl::fillTexture(mask_, {GL_R8, GL_RED, GL_UNSIGNED_BYTE}, size_.x, size_.y, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, mask_, 0);
    }
    gl::bindTexture(PhotoUnit, 0);
    glViewport(0, 0, size_.x, size_.y);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    TILTH_CHECK(frame.programs.use("mask"));
    meshes.drawShapes(chosen, view);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl::bindTexture(PhotoUnit, mask_);
    TILTH_TRY(const gl::Program* program, frame.programs.use("outline"));
    program->set("mask", PhotoUnit);
    program->set("reach", glm::vec2(1.5 * view.pixelRatio / glm::dvec2(size_)));
    const gl::Blending blending(GL_SRC_ALPHA);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

} // namespace tilth
