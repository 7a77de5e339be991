#pragma once

#include "evaluation/SceneInstances.h"

namespace tilth {

/// The copies that one scatter stands on the ground.
struct ScatterInstances {
    Id id;
    std::shared_ptr<const Objects> objects;
    Warnings warnings;

    size_t bytes() const { return objects->all().size() * 3 * sizeof(Object); }
};

/// Of each scatter that is visible and has a model.
Result<std::vector<Derived<ScatterInstances>>> scatterOf(const Query& query, const SceneInstances& instances);

} // namespace tilth
