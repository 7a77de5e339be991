#pragma once

#include "project/Project.h"

namespace tilth {

// Springs, surfaces, joints, rails and what is tied to a body refer to bodies by name.

/// Whether it is a rope, a cloth, a jelly or a liquid.
bool isSwarm(const Node& node);
/// Whether it is an entity with a mass, or a vehicle.
bool isRigid(const Node& node);

std::vector<const Node*> linkingNodes(const Project& project);
/// Of several with that name, one beside the linking node counts. Null if there is none, or no telling which.
const Node* linked(const Project& project, const Node& from, std::string_view name);
/// What each of a linking node's names leads to; null where that is nothing. Empty names are left out.
std::vector<const Node*> bodiesOf(const Project& project, const Node& link);

/// Gives each joint the place on its first body that it had in `before`. With `onlyWhole`, just those between
/// two bodies that both moved.
Result<Project> withJointsFollowing(Project project, const Project& before, bool onlyWhole = false);

/// Rewrites the links of `node` that led, from `original` in `before`, to a node for which `renamed` gives a
/// name.
Node withLinksRenamed(Node node, const Project& before, const Node& original,
                      const std::function<std::optional<std::string>(Id)>& renamed);
/// Links the nodes by springs at rest in a chain, by a surface, or by a joint between them.
Result<Project> addLink(Project project, const Kind& kind, const std::vector<Id>& ids);

} // namespace tilth
