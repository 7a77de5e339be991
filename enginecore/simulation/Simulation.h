#pragma once

#include "evaluation/SceneInstances.h"
#include "physics/PhysicsEngine.h"
#include "scene/Bodies.h"
#include "scene/Primitives.h"

namespace tilth {

/// Where a body has got to.
struct BodyState {
    Id id;
    glm::dmat4 toWorld;
    glm::dvec3 velocity;
    glm::dvec3 turning{}; ///< Radians a second about the world's axes.
};

/// A scene's bodies, links and fields as the engine's properties. It never changes the project.
class Simulation {
public:
    /// Links that lead nowhere are left out with a warning.
    Simulation(const SceneInstances& instances, SharedGround ground, LawLibrary library, Warnings& warnings);

    /// Takes the laws, their order and their parameters, and the step. It may be called again at any time.
    Result<> followLaws(const Project& project, Warnings& warnings);
    PhysicsEngine& engine() { return engine_; }
    const Stepping& stepping() const { return stepping_; }
    std::vector<BodyState> bodies();
    /// Sets a body's velocity towards a place, as a hand that holds it would.
    void pull(Id id, glm::dvec3 target);

private:
    struct Body {
        Id id;
        glm::dmat4 fromNode{1}; ///< Into the frame of its centre.
    };
    void addPointMass(const Node& node, const glm::dmat4& toWorld);
    void addSolid(const Node& node, const glm::dmat4& toWorld, const ResolvedEntity& resolved);
    std::uint32_t addBody(const Body& body, const glm::dmat4& frame, double mass, glm::dvec3 velocity);
    glm::dmat4 frameOf(size_t body);
    void addLinks(Warnings& warnings);
    void addJoint(const Node& node, Warnings& warnings);
    /// Empty, with a warning, unless all are bodies.
    std::vector<std::uint32_t> bodiesNamed(const Node& link, const std::vector<std::string>& names,
                                           Warnings& warnings);
    void addFields();
    void addRow(const std::string& name, const std::vector<std::uint32_t>& bodies,
                const std::vector<double>& values);

    Project project_;
    LawLibrary library_;
    PhysicsEngine engine_;
    Stepping stepping_;
    std::vector<Body> bodies_;
    std::map<Id, std::uint32_t> indexOf_;
    std::array<std::vector<ForceField>, 3> fields_;
};

/// Writes places, velocities and rates of turning into their nodes, and takes their joints along.
Result<Project> withBodiesAt(Project project, std::vector<BodyState> bodies);

} // namespace tilth
