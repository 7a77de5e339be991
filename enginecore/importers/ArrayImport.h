#pragma once

#include "base/Grid.h"
#include "project/Project.h"

// A program's own values, north row first, laid over the whole terrain. `node` gives the name and the parent.
namespace tilth {

/// Metres, with NaN for voids.
Result<Project> addHeightLayer(const Project& project, Node node, const Grid<float>& heights,
                               Warnings& warnings);

/// From 0 to 1.
Result<Project> addPaintedMask(const Project& project, Node node, const Grid<float>& shares,
                               Warnings& warnings);

} // namespace tilth
