#pragma once

#include "evaluation/SceneInstances.h"

namespace tilth {

/// The copies that one scatter stands on the ground.
struct ScatterInstances {
    /// What one of the planting's forms is.
    struct Model {
        std::string name;
        std::shared_ptr<const StoredModel> stored;
    };
    Id id;
    Derived<Planting> planting;
    std::vector<Model> models;

    Stand stand() const;
};

/// Of each scatter that is visible and has a model. A hasty query gets none on a coarse grid, or if a very
/// large one would have to grow again.
Result<std::vector<ScatterInstances>> scatterOf(const Query& query, const SceneInstances& instances,
                                                Warnings& warnings);

} // namespace tilth
