#pragma once

#include "evaluation/SceneInstances.h"

namespace tilth {

// What needs the shapes of entities, and not only their places.

/// Each visible entity at or below a node, where `project` has it.
void forEachShape(const SceneInstances& instances, const Project& project, Id id,
                  const std::function<void(const Object&)>& visit);

/// Round the entities at and below these nodes, at rest, and the origins of those with no shape.
Box boundsOf(const SceneInstances& instances, const std::vector<Id>& ids);

/// The entities whose surfaces meet those at or below these nodes, these included. With none given, all that
/// meet any other.
std::vector<Id> overlappingEntities(const SceneInstances& instances, const std::vector<Id>& ids);

/// The points that reach furthest in directions spread over the sphere.
std::vector<glm::dvec3> hullOf(const std::vector<glm::dvec3>& points);

/// What an entity collides as, when it is a rigid body.
struct Solid {
    glm::dmat4 frame{1}; ///< In the world: the middle of its box, and its turn, with no scale.
    glm::dvec3 size{};
    std::vector<glm::dvec3> hull; ///< In that frame, unless its shape is a primitive.

    static Solid of(const Entity& entity, const ResolvedEntity& resolved, const glm::dmat4& toWorld);
};

} // namespace tilth
