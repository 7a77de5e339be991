#include "render/LampShadowPass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {

namespace {

/// lampSeenFrom() in light.glsl does the same. Each side reaches a little into the next, for filtering.
glm::dmat4 toSideOf(const Lamp& lamp, int side) {
    const double near = 0.004 * lamp.range;
    const double sign = side % 2 == 0 ? 1 : -1;
    const int axis = side / 2;
    glm::dmat4 matrix(0);
    matrix[(axis + 1) % 3].x = matrix[(axis + 2) % 3].y = 0.97;
    matrix[axis].z = sign * (lamp.range + near) / (lamp.range - near);
    matrix[axis].w = sign;
    matrix[3].z = -2 * lamp.range * near / (lamp.range - near);
    return glm::translate(matrix, -glm::dvec3(lamp.place));
}

} // namespace

Result<> LampShadowPass::draw(const Frame& frame, std::span<const Lamp> lamps, MeshPass& meshes) {
    const int side = std::min(frame.view.quality.shadowSide / 4, gl::limitOf(GL_MAX_TEXTURE_SIZE) / 8);
    const glm::ivec2 size(6 * side, std::ranges::count(lamps, true, &Lamp::castsShadows) * side);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(size_, size) != size)
        gl::attachShadowMap(LampShadowUnit, depths_, size);
    gl::bindTexture(LampShadowUnit, 0);
    Result<> drawn;
    if (!frame.view.followsPart) {
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(2.5f, 8);
        for (int row = 0; const Lamp& lamp : lamps) {
            for (int index = 0; index < 6 && lamp.castsShadows && drawn; ++index) {
                constexpr double toCorner = 0.96; // Radians from a side's middle.
                if (lamp.cone.x > -1 && std::acos((index % 2 == 0 ? 1.0 : -1.0) * lamp.aim[index / 2] *
                                                  0.9999) > std::acos(lamp.cone.x) + toCorner)
                    continue;
                const glm::dmat4 toMap = toSideOf(lamp, index);
                const Frustum lit(toMap);
                glViewport(index * side, row * side, side, side);
                drawn = meshes.drawUnlit(
                    frame,
                    frame.list.select(
                        frame.view, [&](const Box& box) { return lit.mayContain(box); }, false),
                    toMap, false);
            }
            row += int(lamp.castsShadows);
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
    }
    gl::bindTexture(LampShadowUnit, depths_);
    return drawn;
}

} // namespace tilth
