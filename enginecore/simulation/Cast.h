#pragma once

#include "evaluation/Moment.h"
#include "physics/PropertyStore.h"
#include "project/Project.h"
#include "scene/Vehicle.h"

namespace tilth {

/// All that a run needs to go on from one time, by the engine's own numbers for its bodies.
struct Instant {
    double seconds = 0;
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec3> velocities;
    // Not of particles, which come last.
    std::vector<glm::dquat> orientations;
    std::vector<glm::dvec3> turnings;
    std::vector<glm::dvec2> joints; ///< Whether each is broken, and its travel.
    std::vector<glm::dvec3> wheels;

    static Instant of(PropertyStore& store, size_t turningBodies, double seconds);
    void writeTo(PropertyStore& store) const;
    glm::dmat4 frameOf(size_t body) const;
    size_t bytes() const;
};

/// Where a body has got to. For a soft body or a liquid, that is the mean of its particles.
struct BodyState {
    Id id;
    glm::dmat4 toWorld;
    glm::dvec3 velocity;
    glm::dvec3 turning{}; ///< Radians a second about the world's axes.
};

/// Which of the engine's bodies play which nodes. With it, any thread can read an Instant.
struct Cast {
    struct Part {
        size_t body;
        glm::dmat4 fromNode{1}; ///< Into the frame of its box's middle.
    };
    struct Role : Part {
        Id id;
        size_t particles = 0; ///< From `body` on.
    };
    struct Ragdoll {
        size_t role;
        glm::dvec3 meshScale;
        Pose start;
        std::vector<int> parents;
        std::map<size_t, Part> limbs; ///< By the joint that each carries.
    };
    struct Driven {
        size_t role;
        Vehicle vehicle;
    };
    /// What goes where the scene's own animation takes it: a solid, or a pin.
    struct Carried : Part {
        Id id;
        std::optional<glm::dmat4> shown; ///< Of a solid: the same as fromNode, with the node's scale.
    };

    std::vector<Role> roles;
    std::vector<Ragdoll> ragdolls;
    std::vector<Driven> vehicles;
    std::vector<Carried> carried;
    std::vector<Id> joints;
    std::vector<Id> owners; ///< By body.
    size_t turningBodies = 0;

    /// Null if the node is no body.
    const Role* roleOf(Id id) const;
    static BodyState stateOf(const Role& role, const Instant& instant);
    std::vector<BodyState> bodiesAt(const Instant& instant) const;
    Moment momentAt(const Instant& instant) const;
};

/// Writes places, velocities and rates of turning into their nodes, and takes their joints along.
Result<Project> withBodiesAt(Project project, std::vector<BodyState> bodies);
/// Gives joints the angles that they have reached, and hides those that broke.
Result<Project> withJointsAt(Project project, const Cast& cast, const Instant& instant);
/// Both, for all bodies. What a node cannot hold is named in `warnings`.
Result<Project> withRunKept(const Project& project, const Cast& cast, const Instant& instant,
                            Warnings& warnings);

} // namespace tilth
