#include "evaluation/Markers.h"

#include "project/SavedCamera.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Primitives.h"
#include "scene/Rooms.h"

namespace tilth {

namespace {

SharedModel markerModel(const std::function<void(Mesh&)>& build) {
    Mesh mesh;
    build(mesh);
    const Surface glowing{mesh.indices.size(), {.diffuse = glm::vec3(0.45f), .emission = glm::vec3(0.45f)}};
    return std::make_shared<const Model>(std::move(mesh), std::vector{glowing}, false);
}

} // namespace

std::optional<Object> markerFor(const Node& node, const glm::dmat4& toWorld) {
    constexpr Colour white{255, 255, 255};
    static const SharedModel camera = markerModel([&](Mesh& mesh) {
        addSolid(mesh, boxMesh(), white, {0, 0, 1.1}, {0.6, 0.8, 1.1});
        addSolid(mesh, coneMesh(12), white, {0, 0, 0.45}, {0.7, 0.7, 0.7}, {90, 0, 0});
    });
    static const SharedModel ball =
        markerModel([&](Mesh& mesh) { addSolid(mesh, sphereMesh(12), white, {}, glm::vec3(0.7f)); });
    static const SharedModel arrow = markerModel([&](Mesh& mesh) {
        addSolid(mesh, cylinderMesh(8), white, {0, 0, -0.5}, {0.25, 1, 0.25}, {90, 0, 0});
        addSolid(mesh, coneMesh(12), white, {0, 0, -1.3}, {0.7, 0.7, 0.7}, {-90, 0, 0});
    });
    static const SharedModel spout = markerModel(
        [&](Mesh& mesh) { addSolid(mesh, coneMesh(8), white, {}, glm::vec3(0.8f), {180, 0, 0}); });

    // So small that it is always drawn at its least size on the screen.
    constexpr float metres = 0.02f;
    constexpr float pixels = 17;
    const auto marker = [&](const SharedModel& model, Colour tint) {
        const glm::dmat4 upright =
            glm::translate(glm::dmat4(1), glm::dvec3(toWorld[3])) * glm::mat4_cast(rotationOf(toWorld));
        return Object{model, glm::scale(upright, glm::dvec3(metres)), tint, node.id, pixels / metres};
    };
    if (node.as<SavedCamera>())
        return marker(camera, Colour::fromHex(0xcc79a7));
    if (const auto* light = node.as<Light>())
        return marker(light->type == Light::Type::Omni ? ball : arrow, light->colour);
    if (node.as<Room>() || node.as<Portal>())
        return marker(ball, Colour::fromHex(node.as<Room>() ? 0x56b4e9 : 0xe69f00));
    if (node.as<Joint>())
        return marker(spout, Colour::fromHex(0x009e73));
    if (node.as<Emitter>())
        return marker(spout, Colour::fromHex(0x56b4e9));
    if (const auto* entity = node.as<Entity>(); entity && entity->modelName().empty())
        return marker(ball, Colour::fromHex(0x999999));
    return std::nullopt;
}

} // namespace tilth
