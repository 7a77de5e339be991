#pragma once

#include "evaluation/AssetStore.h"
#include "project/Project.h"
#include "terrain/Ground.h"

namespace tilth {

/// Whether a model has a foot below its origin, as trees and stones do so that they do not float on a slope.
/// Such a model stands on its origin, and any other on its lowest point.
bool standsOnOrigin(const Model& model);

/// With each node that has a footing at its height. The very same project if all are.
Result<Project> withFootingsFollowed(Project project, const Ground& ground, AssetStore& assets,
                                     const Job& job, Warnings& warnings);

} // namespace tilth
