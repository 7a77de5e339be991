#include "render/Mirror.h"

#include <ranges>

namespace tilth {

std::vector<MirrorPlane> MirrorPlane::allIn(const DrawList& list, const Camera& camera,
                                            const Frustum& frustum) {
    std::multimap<double, MirrorPlane> byDistance;
    for (const auto& set : list.objects)
        for (const std::uint32_t index : set->mirrors()) {
            const Object& object = set->all()[index];
            OrientedBox box(object.model->tree()->bounds(), object.transform);
            if (!frustum.mayContain(box.bounds()))
                continue;
            std::ranges::sort(box.halfEdges, {}, [](const glm::dvec3& edge) { return glm::length(edge); });
            glm::dvec3 normal = glm::normalize(glm::cross(box.halfEdges[1], box.halfEdges[2]));
            normal *= glm::dot(normal, camera.eye - box.centre) < 0 ? -1 : 1;
            const glm::dvec4 plane(normal, -glm::dot(normal, box.centre) -
                                               std::abs(glm::dot(normal, box.halfEdges[0])) - 1e-3);
            if (glm::dot(plane, glm::dvec4(camera.eye, 1)) > 0)
                byDistance.emplace(glm::distance(camera.eye, box.centre), MirrorPlane{object.owner, plane});
        }
    const auto nearestFirst = std::views::values(byDistance);
    return {nearestFirst.begin(), nearestFirst.end()};
}

View MirrorPlane::viewInto(View view) const {
    const glm::dvec3 normal = plane;
    Camera& camera = view.camera;
    camera.eye -= 2 * glm::dot(plane, glm::dvec4(camera.eye, 1)) * normal;
    camera.rotation =
        glm::quat_cast(glm::dmat3(-glm::reflect(camera.right(), normal), glm::reflect(camera.up(), normal),
                                  -glm::reflect(camera.forward(), normal)));
    if (view.part.columns > 0)
        view.part.column = view.size.x - view.part.endColumn();
    view.highlights = nullptr;
    view.followsPart = view.occludes = false;
    return view;
}

glm::dmat4 MirrorPlane::cutOff(const glm::dmat4& viewProjection) const {
    const glm::dmat4 toWorld = glm::inverse(viewProjection);
    const glm::dvec4 inPicture = plane * toWorld;
    const glm::dvec4 corner =
        toWorld * glm::dvec4(std::copysign(1.0, inPicture.x), std::copysign(1.0, inPicture.y), 1, 1);
    glm::dmat4 rows = glm::transpose(viewProjection);
    rows[2] = plane * (2 * glm::dot(rows[3], corner) / glm::dot(plane, corner)) - rows[3];
    return glm::transpose(rows);
}

} // namespace tilth
