#pragma once

#include "base/StageCache.h"
#include "io/Files.h"
#include "io/GlbWriter.h"
#include "project/Project.h"

namespace tilth {

/// Adds the entities, cameras, lights and scatter that are not hidden, as they stand at time 0, and gives
/// their triangles.
Result<size_t> addSceneNodes(GltfScene& scene, const Project& project, StageCache& cache, const Job& job,
                             Warnings& warnings);

/// Saves a scene that needs nothing outside itself and NAME.data: models and pictures are copied there, and
/// includes are written out.
Result<std::vector<Path>> exportGathered(const Project& project, const Path& file, const Job& job,
                                         Warnings& warnings);

} // namespace tilth
