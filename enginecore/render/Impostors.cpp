#include "render/Impostors.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {
namespace {

glm::vec3 impostorSizeOf(const Model& model) {
    const Box box = model.tree()->bounds();
    float radius = 1e-6f;
    for (const Vertex& vertex : model.mesh().vertices)
        radius = std::max(radius, glm::length(glm::vec2(vertex.position.x, vertex.position.z)));
    return box.empty() ? glm::vec3(radius)
                       : glm::vec3(box.centre().y, std::max(box.size().y / 2, 1e-6f), radius);
}

} // namespace

Result<Impostors> Impostors::of(const Frame& frame, const Stand& stand, MeshPass& meshes) {
    constexpr int views = 4;
    constexpr int side = 128;
    Impostors impostors;
    glActiveTexture(GL_TEXTURE0 + PhotoUnit);
    gl::reserveLayers(impostors.pictures, GL_RGBA8, {views * side, side}, int(stand.looks.size()));
    const gl::Framebuffer framebuffer;
    const gl::Renderbuffer depths;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, depths);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, views * side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths);
    glClearColor(0, 0, 0, 0);

    const View finest{{.orthoHeight = 1e-9}};
    const Frame baking{frame.list, finest, frame.frustum, frame.programs, frame.statistics};
    for (const Stand::Look& look : stand.looks) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, impostors.pictures, 0,
                                  GLint(impostors.sizes.size()));
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        const glm::vec3 size = impostors.sizes.emplace_back(impostorSizeOf(*look.model));
        const Object object{look.model};
        for (int view = 0; view < views; ++view) {
            // As in shaders/impostor.vert.
            const float angle = glm::radians(30.0f * float(view));
            const float half = size.y * std::cos(angle) + size.z * std::sin(angle);
            const float depth = size.y + size.z;
            const glm::mat4 turned =
                glm::translate(glm::rotate(glm::mat4(1), angle, {1, 0, 0}), {0, -size.x, 0});
            glViewport(view * side, 0, side, side);
            TILTH_CHECK(meshes.drawUnlit(baking, std::array{&object},
                                         glm::ortho(-size.z, size.z, -half, half, -depth, depth) * turned,
                                         true));
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE0 + PhotoUnit);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 5);
    return impostors;
}

} // namespace tilth
