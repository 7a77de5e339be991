#pragma once

#include "base/Mesh.h"
#include "terrain/Layer.h"

namespace tilth {

/// Triangles over the samples, with few enough that no sample is more than `error` metres above or below
/// them. With no error allowed they are exactly the ground's. Voids are left open. Texture coordinates suit a
/// map with a pixel for each of `texture`'s samples.
Result<Mesh> meshTerrain(const Heights& heights, const GridShape& shape, double error,
                         const GridShape& texture, const Job& job);

/// Adds walls and a floor at `floor` to a terrain mesh that has no voids.
void closeTerrain(Mesh& mesh, float floor);

} // namespace tilth
