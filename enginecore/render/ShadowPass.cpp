#include "render/ShadowPass.h"

#include "render/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {

std::optional<glm::dmat4> ShadowPass::fit(const DrawList& list, const View& view) {
    const Camera& camera = view.camera;
    const glm::dvec3 sun = list.daylight.towardsSun;
    if (list.objects.empty() || view.quality.shadowSide == 0 || !isSunlit(list, camera) || sun.y <= 0)
        return std::nullopt;
    const Box bounds = list.bounds();
    const double diagonal = glm::length(bounds.size());
    // Round the ground in the lower part of the picture, which is the nearest.
    const Ray sight = camera.rayThrough({0, camera.orthographic() ? 0 : -0.4}, view.aspect());
    const auto hit = list.ground ? list.ground->hit(sight) : std::nullopt;
    const double distance = hit.value_or(glm::distance(camera.eye, glm::dvec3(bounds.centre())));
    const double wanted =
        std::clamp(camera.orthographic() ? camera.orthoHeight * view.aspect() : 1.5 * distance,
                   std::min(diagonal, 10.0) + 1e-3, diagonal + 1e-3);

    // The size moves in steps and the middle by whole texels, so that edges do not crawl as the camera moves.
    const double half = std::pow(1.5, std::ceil(std::log(wanted) / std::log(1.5)));
    const glm::dmat4 toSun =
        glm::lookAt(glm::dvec3(0), -sun, sun.y > 0.99 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
    const double texel = 2 * half / view.quality.shadowSide;
    const glm::dvec3 focus = glm::clamp(sight.at(distance), glm::dvec3(bounds.min), glm::dvec3(bounds.max));
    const glm::dvec3 middle = glm::round(glm::dvec3(toSun * glm::dvec4(focus, 1)) / texel) * texel;
    const double depth = half + std::min(diagonal, 20 * half);
    return glm::ortho(middle.x - half, middle.x + half, middle.y - half, middle.y + half, -middle.z - depth,
                      -middle.z + depth) *
           toSun;
}

Result<> ShadowPass::draw(const Frame& frame, const glm::dmat4& toShadow, MeshPass& meshes) {
    const int side = frame.view.quality.shadowSide;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(side_, side) != side) {
        glActiveTexture(GL_TEXTURE0 + ShadowUnit);
        gl::fillTexture(depths_, {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT}, side, side, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    gl::bindTexture(ShadowUnit, 0);
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);

    // What the camera cannot see may still cast a shadow that it can, so these are culled for the sun alone.
    const Frustum lit(toShadow);

    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2.5f, 8);
    const std::vector<const Object*> casters = frame.list.select(
        frame.view, [&](const Box& box) { return !frame.view.culls || lit.mayContain(box); }, false);
    const Result<> drawn = meshes.drawShadows(frame, casters);
    glDisable(GL_POLYGON_OFFSET_FILL);
    gl::bindTexture(ShadowUnit, depths_);
    return drawn;
}

} // namespace tilth
