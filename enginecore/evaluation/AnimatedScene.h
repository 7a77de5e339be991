#pragma once

#include "evaluation/Evaluator.h"
#include "evaluation/Moment.h"
#include "evaluation/ResolvedEntity.h"
#include "terrain/Ground.h"

namespace tilth {

/// The scene as its keys have it at a time, with its lines draped over the ground of that time and its
/// footings followed.
Result<Project> sceneAt(const Query& query, double seconds, Warnings& warnings);

/// Bends the bones that reach for something. With `ground`, the feet meet it too.
void bendBones(const Project& project, const ResolvedEntity& resolved, const Moment& moment,
               const glm::dmat4& fromModel, const Ground* ground, Pose& pose);

} // namespace tilth
