#pragma once

#include "project/NodeKinds.h"
#include "project/SceneEdits.h"
#include "terrain/Ground.h"

namespace tilth {

/// What the user has in front of them when they add something.
struct AddingContext {
    std::vector<Id> selection;
    glm::dvec3 middle{0};      ///< Of the view.
    glm::dvec3 right{1, 0, 0}; ///< Likewise.
    SharedGround ground;
};

/// The last of the selection, or its parent, whichever may hold a node of this kind.
Result<Id> holderFor(const Project& project, const Kind& kind, const std::vector<Id>& selection);

/// Adds it as its kind's Arrival says.
Result<Arranged> addOffered(const Project& project, const Offer& offer, const AddingContext& context);

} // namespace tilth
