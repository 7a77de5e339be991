#pragma once

#include "evaluation/Moment.h"
#include "evaluation/SceneInstances.h"
#include "scene/Walker.h"

namespace tilth {

/// A walk through an evaluated scene, as an entity or as nobody. It changes nothing in the project.
class Walk {
public:
    struct Controls {
        glm::dvec2 move{}; ///< To the right, and ahead.
        bool runs = false;
    };

    /// `list` holds what stands still; `instances` must have been built with `entity` steered. With Id::None
    /// it starts at `place`, in the first person.
    Walk(std::shared_ptr<const SceneInstances> instances, DrawList list, Id entity, glm::dvec3 place,
         double yawDegrees);

    /// Lets it leave the terrain, for land of these heights.
    void goOnOver(std::function<double(Point)> beyond) { around_.beyond = std::move(beyond); }
    void look(double yawDegrees, double pitchDegrees);
    void toggleFirstPerson() { firstPerson_ = !firstPerson_ || !resolved_; }
    void advance(const Controls& controls, double seconds);

    /// Behind the walker, and never behind a wall or under the ground.
    Camera camera() const;
    /// Puts the entity where it has got to.
    void show(Moment& moment) const;
    glm::dvec3 feet() const { return walker_->feet(); }

private:
    std::shared_ptr<const SceneInstances> instances_;
    DrawList list_;
    Surroundings around_;
    const ResolvedEntity* resolved_;
    std::optional<Walker> walker_;
    glm::dmat4 upright_{1}; // From the entity's frame to one at its feet that faces -Z.
    double heading_ = 0;    // Of the entity, in degrees of yaw.
    double yaw_;
    double pitch_ = -14;
    bool firstPerson_;
    ClipMix clips_; // From inWorld to walking.
};

} // namespace tilth
