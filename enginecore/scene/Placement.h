#pragma once

#include "base/Asset.h"
#include "base/Settings.h"
#include "spatial/Rotation.h"

namespace tilth {

/// Where a scene node stands in its parent's frame. Hiding and locking hold for its descendants too.
struct Placement {
    glm::dvec3 position{};
    glm::dvec3 rotation{};
    glm::dvec3 scale{1};
    bool hidden = false;
    bool locked = false;

    /// Its rows of a parameter table. Cameras and lights have no size, and so no scale.
    static std::vector<Parameter> parameters(bool withScale);
    glm::dmat4 matrix() const;
    /// The nearest placement to a transform, to the micrometre: the position is kept, and any shear is lost.
    Placement fittedTo(const glm::dmat4& transform) const;
};

/// A transform's turn, without its scale.
glm::dquat rotationOf(const glm::dmat4& transform);
/// The same with its place.
glm::dmat4 rigidPartOf(const glm::dmat4& transform);
/// Any shear is lost.
Stance stanceOf(const glm::dmat4& transform);

} // namespace tilth
