#pragma once

#include "project/Project.h"
#include "scene/Curve3.h"
#include "scene/Motions.h"
#include "terrain/Ground.h"

namespace tilth {

// A scene at a time is just another Project, in which each animated parameter has its value of that time. So
// all that follows from a scene follows from it too, and what no key touches is not worked out again.

bool isAnimated(const Project& project);
/// Whether keys, a line or a target move it or anything above it.
bool isMoved(const Project& project, const Node& node);
/// When the last key or line ends.
double animationLength(const Project& project);

/// The same version if nothing changes. What cannot act is left out, and named in `warnings`. `ground` may be
/// null.
Project posedAt(const Project& project, double seconds, const Ground* ground, Warnings& warnings);
/// In the world, before it is draped or lifted.
Result<std::vector<CurveStation>> lineOf(const Project& project, const Node& node);

/// The node that animates a parameter: a track, or for a place also a line or a target. Null if none does.
const Node* animatorOf(const Project& project, Id node, std::string_view key);
/// Records the parameter's present value, and makes its track if need be.
Result<Project> withKey(const Project& project, Id node, const Parameter& parameter, double seconds);
/// Records each parameter that has a track and was changed since `before`.
Result<Project> withChangesKeyed(const Project& before, Project after, double seconds);

} // namespace tilth
