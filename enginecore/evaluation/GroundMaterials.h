#pragma once

#include "evaluation/Evaluator.h"
#include "nature/MaterialCover.h"

namespace tilth {

struct GroundMaterials {
    /// The scene's visible materials, and then the built-in ones that only splines lay. Empty if the scene
    /// has none.
    MaterialCover cover;
    Derived<MaterialWeights> weights;
    Warnings warnings;
};

/// On the grid that the viewport blends them on, unless another is given. The project must have a terrain.
Result<GroundMaterials> groundMaterialsOf(const Query& query, const std::optional<GridShape>& grid = {});

} // namespace tilth
