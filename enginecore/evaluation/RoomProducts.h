#pragma once

#include "evaluation/SceneInstances.h"
#include "render/Interior.h"
#include "scene/Rooms.h"

namespace tilth {

/// Of a room or a portal, in its own frame. A portal is flat.
glm::dvec3 sizeOfSpace(const Node& node);

/// The triangles that nothing can be seen through.
std::vector<Triangle> solidTrianglesOf(const Object& object);

/// Too small to be taken for part of a wall.
inline bool isTrinket(const Box& bounds) {
    return glm::all(glm::lessThan(bounds.size(), glm::vec3(0.5f)));
}

class WallTriangles {
public:
    explicit WallTriangles(std::vector<Triangle> all);
    std::vector<Triangle> near(const Box& place) const;

private:
    std::vector<Triangle> all_;
    BoxTree tree_;
};

/// A hole in a room's side, as a flat box in the room's own frame.
struct WallGap {
    int axis;
    Box box;
};

/// Where no triangle within `wall` of a side covers it.
std::vector<WallGap> gapsIn(const TurnedBox& room, double wall, std::span<const Triangle> triangles);

/// Null if the scene has no room or portal. The openings come from the walls themselves, so a portal that is
/// missing costs a warning, and never a pixel.
Result<Derived<Interior>> interiorOf(const Query& query, const SceneInstances& instances);

} // namespace tilth
