#pragma once

#include "project/SceneEdits.h"
#include "project/Stage.h"

namespace tilth {

// What needs the shapes of entities, and not only their places.

/// Round the entities at and below these nodes, at rest, and the origins of those with no shape.
Box boundsOf(const Stage& stage, const std::vector<Id>& ids);

/// The entities whose surfaces meet those at or below these nodes, these included. With none given, all that
/// meet any other.
std::vector<Id> overlappingEntities(const Stage& stage, const std::vector<Id>& ids);

/// Lowers or lifts each node until it stands on the ground, or on the level of 0 if there is none. With
/// `aligns`, it is first tilted to the slope.
Result<Project> dropToGround(const Stage& stage, const Ground* ground, const std::vector<Id>& ids,
                             bool aligns);

} // namespace tilth
