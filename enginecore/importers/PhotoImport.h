#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "project/Photo.h"
#include "project/Project.h"

namespace tilth {

/// An image that says where it lies is reprojected and cut to the terrain; any other is stretched over it.
Result<Photo> importPhoto(const Path& file, std::optional<glm::ivec3> bands, const Project& project,
                          const Job& job, Warnings& warnings);

} // namespace tilth
