#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "io/Files.h"
#include "project/Project.h"
#include "terrain/GridShape.h"

namespace tilth {

/// From 0 for black to 1 for white, on at most this many samples a side. What is clear or void is 0.
Result<Grid<float>> readShares(const Path& file, int longestSide, const Job& job, Warnings& warnings);

/// Makes a new mask a painted one, with the picture stretched over the terrain as its paint.
Result<Project> paintMaskFrom(Project project, Id mask, const Path& file, const Job& job, Warnings& warnings);
/// The same from values between 0 and 1. Messages call them `source`.
Result<Project> paintMask(Project project, Id mask, const Grid<float>& shares, std::string_view source,
                          Warnings& warnings);

/// The grid of values that are laid over the whole terrain. It warns if that distorts them.
GridShape stretchedOver(const GridShape& terrain, const Grid<float>& values, std::string_view source,
                        Warnings& warnings);

} // namespace tilth
