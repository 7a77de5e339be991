#pragma once

#include "base/Id.h"
#include "physics/LawLibrary.h"
#include "project/Project.h"
#include "scene/Bodies.h"

namespace tilth {

/// The values that a law's node gives it, in the order of the law's table.
Result<std::vector<double>> valuesOf(const Law& node, const LoadedLaw& law);

/// Sets a parameter of a law's node, or one of the law's own. If the law is installed, the value is checked
/// and all others are written out too.
Result<Project> setLawValue(Project project, Id id, std::string_view key, std::string_view text);
/// Adds the law's node if need be, with all its parameters written out.
Result<Project> switchLaw(const Project& project, const std::string& name, bool on);
/// Null if the scene has no node for it.
const Node* lawNamed(const Project& project, std::string_view name);

/// Whether any entity has a mass, or there is a vehicle.
bool hasSolids(const Project& project);
/// Whether there is anything that a law could move.
bool hasBodies(const Project& project);
/// For a scene with no laws: those that its nodes call for, and the earth's gravity if it has a terrain or
/// rigid bodies.
Result<Project> withUsualLaws(Project project);

/// Springs, rails, and rigid and soft bodies bring their laws, and contact brings collisions, unless the
/// scene switches those off. Whatever else has no law to act through is named, and so is a lack of gravity.
Result<Project> withImpliedLaws(Project project, Warnings& warnings);

} // namespace tilth
