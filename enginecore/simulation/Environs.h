#pragma once

#include "evaluation/SceneInstances.h"
#include "physics/Scenery.h"

namespace tilth {

struct WaterSurface;
struct PlantColliders;

/// What a run needs of a scene besides its nodes. Immutable.
struct Environs {
    std::shared_ptr<const SceneInstances> instances;
    SharedGround ground;                       ///< May be null, as may the rest.
    std::shared_ptr<const WaterSurface> water; ///< Only where there is some above the sea.
    std::shared_ptr<const PlantColliders> plants;

    /// With the friction and bounce that `project` gives the fixed entities.
    Scenery scenery(const Project& project) const;
    /// The water's velocity at a place, and the height of its surface, which is the sea's where there is no
    /// other.
    glm::dvec4 waterAt(Point place, double seaLevel) const;
};

Result<Environs> environsOf(const Query& query);

} // namespace tilth
