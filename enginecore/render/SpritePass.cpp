#include "render/SpritePass.h"

#include "base/Asset.h"

namespace tilth {

SpritePass::SpritePass() {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, sprites_);
    gl::attribute(0, 4, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, position), true);
    gl::attribute(1, 3, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, streak), true);
    gl::attribute(2, 4, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, light), true);
    gl::attribute(3, 2, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, glow), true);
}

Result<> SpritePass::draw(const Frame& frame) {
    if (frame.list.sprites.empty())
        return {};
    std::vector<Sprite> sorted = frame.list.sprites;
    std::ranges::stable_sort(sorted, std::greater(),
                             [forward = glm::vec3(frame.view.camera.forward())](const Sprite& sprite) {
                                 return glm::dot(sprite.position, forward);
                             });
    std::erase_if(pictures_, [](const auto& entry) { return entry.first.expired(); });
    glBindVertexArray(array_);
    const gl::Blending blending(GL_ONE);
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto end = std::find_if(first, sorted.end(),
                                      [&](const Sprite& sprite) { return sprite.sheet != first->sheet; });
        TILTH_TRY(const gl::Program* program,
                  frame.use("sprite", gl::switchesOn({{"PICTURE", first->sheet >= 0}})));
        if (first->sheet >= 0) {
            const SpriteSheet& sheet = frame.list.sheets[first->sheet];
            const auto [entry, isNew] = pictures_.try_emplace(sheet.texture);
            gl::bindTexture(FirstMapUnit, entry->second);
            if (const Image& image = sheet.texture->image; isNew) {
                gl::fillTexture(entry->second, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}, image.columns(),
                                image.rows(), image.values().data());
                gl::repeatWithMipmaps();
            }
            program->set("picture", FirstMapUnit);
            program->set("frames", sheet.frames);
        }
        gl::upload<Sprite>(GL_ARRAY_BUFFER, sprites_, {first, end}, GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(end - first));
        first = end;
    }
    frame.statistics.particles = int(sorted.size());
    return {};
}

} // namespace tilth
