#include "render/ShadowPass.h"

#include "render/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {

std::optional<ShadowPass::Cascades> ShadowPass::fit(const DrawList& list, const View& view) {
    const Camera& camera = view.camera;
    const glm::dvec3 sun = list.daylight.towardsSun;
    if ((list.objects.empty() && list.stands.empty()) || view.quality.shadowSide == 0 ||
        !isSunlit(list, camera) || sun.y <= 0)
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

    const glm::dmat4 toSun =
        glm::lookAt(glm::dvec3(0), -sun, sun.y > 0.99 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
    const double middleDepth = -(toSun * glm::dvec4(bounds.centre(), 1)).z;
    const double depth = diagonal + (list.stands.empty() ? 1 : 100);
    Cascades cascades{glm::ortho(-1.0, 1.0, -1.0, 1.0, middleDepth - depth, middleDepth + depth) * toSun};
    // Sizes move in steps and middles by whole texels, so that edges do not crawl as the camera moves.
    const double first = std::pow(1.5, std::ceil(std::log(wanted) / std::log(1.5)));
    const double growth = std::max(std::cbrt(diagonal / first), 3.0);
    for (double half = first; cascades.places.size() < Cascades::most; half *= growth) {
        const glm::dvec3 focus = glm::clamp(sight.at(distance) + camera.forward() * (half - first) / 2.0,
                                            glm::dvec3(bounds.min), glm::dvec3(bounds.max));
        const double texel = 2 * half / view.quality.shadowSide;
        cascades.places.emplace_back(glm::round(glm::dvec2(toSun * glm::dvec4(focus, 1)) / texel) * texel,
                                     1 / half, texel);
        if (half >= diagonal)
            break;
    }
    return cascades;
}

Result<> ShadowPass::draw(const Frame& frame, const Cascades& cascades, MeshPass& meshes, PlantPass& plants,
                          const Occlusion* occlusion) {
    const glm::vec3 sun = frame.list.daylight.towardsSun;
    const float floor =
        std::min(frame.list.bounds().min.y, frame.list.water ? float(frame.list.water->level) : INFINITY);
    const int side = int(std::lround(2 / (cascades.places.front().z * cascades.places.front().w)));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(side_, side) != side)
        gl::attachShadowMap(ShadowUnit, depths_, glm::ivec2(2 * side));
    gl::bindTexture(ShadowUnit, 0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_SCISSOR_TEST);
    glPolygonOffset(2.5f, 8);
    Result<> drawn;
    for (int index = 0; index < std::ssize(cascades.places) && drawn && !frame.view.followsPart; ++index) {
        const glm::vec4 place = cascades.places[index];
        const glm::dmat4 toMap =
            glm::translate(glm::scale(glm::dmat4(1), {place.z, place.z, 1}), {-place.x, -place.y, 0}) *
            cascades.toSun;
        glViewport(index % 2 * side, index / 2 * side, side, side);
        glScissor(index % 2 * side, index / 2 * side, side, side);
        glClear(GL_DEPTH_BUFFER_BIT);
        // What the camera cannot see may still cast a shadow that it can, so it is the shadow that must be
        // hidden.
        const Frustum lit(toMap);
        const auto casts = [&](const Box& box) {
            return glm::length(box.size()) > place.w && (!frame.view.culls || lit.mayContain(box)) &&
                   !(occlusion &&
                     occlusion->hides(box.grown(2 * place.w),
                                      -sun * ((box.max.y - floor + 2 * place.w) / sun.y + 2.5f)));
        };
        drawn = meshes.drawUnlit(frame, frame.list.select(frame.view, casts, false), toMap, false);
        if (drawn)
            drawn = plants.drawShadows(frame, meshes, {toMap, place.w, index == 0});
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_POLYGON_OFFSET_FILL);
    gl::bindTexture(ShadowUnit, depths_);
    return drawn;
}

} // namespace tilth
