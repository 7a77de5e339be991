#pragma once

#include "project/Project.h"
#include "scene/Placement.h"

#include <map>

namespace tilth {

// Questions about the tree of nodes, and about where they stand in the world.

/// Null unless the node is of a kind that has a place.
const Placement* placementOf(const Node& node);

/// Null unless the node has an outline, as a field does.
const Region* outlineOf(const Node* node);

/// What a node has from itself and all above it.
struct WorldPlacement {
    glm::dmat4 toWorld{1};
    bool hidden = false;
    bool locked = false;
    bool spins = false;

    glm::dvec3 position() const { return toWorld[3]; }
};
/// As authored, or after spinning for some time. A node in `placed` has that world transform instead of its
/// own.
WorldPlacement worldPlacementOf(const Project& project, Id id, double seconds = 0,
                                const std::map<Id, glm::dmat4>& placed = {});

/// True for the node itself too.
bool isWithin(const Project& project, Id id, Id ancestor);
/// The root is at 0.
int depthOf(const Project& project, Id id);
/// The node first, and then all below it.
void forEachBelow(const Project& project, Id id, const std::function<void(const Node&)>& visit);
/// Those that still exist and are not below another of them, in the order of the tree.
std::vector<Id> topmostOf(const Project& project, const std::vector<Id>& ids);
/// Of those, the ones that have a place.
std::vector<Id> placedAmong(const Project& project, const std::vector<Id>& ids);

} // namespace tilth
