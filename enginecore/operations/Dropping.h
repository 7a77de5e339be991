#pragma once

#include "evaluation/SceneInstances.h"

namespace tilth {

/// Lets entities fall as rigid bodies, whatever their mass, and sensors as small boxes, and keeps where they
/// come to rest. All else stays put.
Result<Project> dropNodes(const Query& query, const std::vector<Id>& ids, Warnings& warnings);

/// Lowers or lifts each node until it stands on the ground, or on the level of 0 if there is none. With
/// `aligns`, it is first tilted to the slope.
Result<Project> dropToGround(const SceneInstances& instances, const Ground* ground,
                             const std::vector<Id>& ids, bool aligns);

} // namespace tilth
