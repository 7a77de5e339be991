#pragma once

#include "base/Limits.h"
#include "project/Edits.h"
#include "project/SceneGraph.h"

namespace tilth {

// Edits of the tree of nodes and of their places. Of nodes that are given together with one above them, only
// that one counts.

/// A changed project, and the nodes in it that the user will want selected.
struct Arranged {
    Project project;
    std::vector<Id> nodes;
};

Result<Project> placeInWorld(Project project, Id id, const glm::dmat4& toWorld);
/// Applies a transform of the world to each node that has a place and is not locked.
Result<Project> transformNodes(Project project, const std::vector<Id>& ids, const glm::dmat4& change);
/// Multiplies each one's own scale.
Result<Project> scaleNodes(Project project, const std::vector<Id>& ids, glm::dvec3 factors);
/// Keeps their places in the world. They go before the child `next`, or last.
Result<Project> reparentNodes(Project project, const std::vector<Id>& ids, Id parent, Id next = Id::None);
Result<Project> removeNodes(Project project, const std::vector<Id>& ids);
/// With no nodes. Those that are added later get ids that the old ones never had.
Project emptied(Project project);

/// Sets a switch such as "hidden" on all that have it: off if it is on for all of them, and otherwise on.
Result<Project> toggleNodes(Project project, const std::vector<Id>& ids, std::string_view key);

/// Copies nodes of any project, with all that they hold, into `parent`; with Id::None, each beside its
/// original. A name that is taken gets a number.
Result<Arranged> copyNodes(Project project, const Project& source, const std::vector<Id>& ids, Id parent);
/// Puts them in a new group at their middle.
Result<Arranged> groupNodes(Project project, const std::vector<Id>& ids);

/// A project of only these nodes, where they stand in the world. Those with no place bring their holder
/// along.
Result<Project> extractNodes(const Project& project, const std::vector<Id>& ids);
/// Copies in all of another project. Where both have a holder such as the terrain, its content is added.
Result<Arranged> mergeInto(Project project, const Project& other);

/// Gives each node a footing, or if all have one, takes them away.
Result<Project> toggleFootings(Project project, const std::vector<Id>& ids);

} // namespace tilth
