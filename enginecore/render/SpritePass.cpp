#include "render/SpritePass.h"

#include "base/Asset.h"

namespace tilth {

SpritePass::SpritePass() {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, sprites_);
    gl::attribute(0, 4, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, position), true);
    gl::attribute(1, 3, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, streak), true);
    gl::attribute(2, 4, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, light), true);
    gl::attribute(3, 1, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, glow), true);
}

Result<> SpritePass::draw(const Frame& frame) {
    if (frame.list.sprites.empty())
        return {};
    std::vector<Sprite> sorted = frame.list.sprites;
    std::ranges::stable_sort(sorted, std::greater(),
                             [forward = glm::vec3(frame.view.camera.forward())](const Sprite& sprite) {
                                 return glm::dot(sprite.position, forward);
                             });
    TILTH_CHECK(frame.use("sprite"));
    glBindVertexArray(array_);
    gl::upload<Sprite>(GL_ARRAY_BUFFER, sprites_, sorted, GL_STREAM_DRAW);
    const gl::Blending blending(GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(sorted.size()));
    frame.statistics.particles = int(sorted.size());
    return {};
}

} // namespace tilth
