#pragma once

#include "evaluation/EntityShapes.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include "scene/SoftBodies.h"
#include "simulation/Cast.h"
#include "simulation/Environs.h"

namespace tilth {

using Clouds = std::vector<std::vector<glm::dvec3>>;
/// The convex pieces of models, in their own frames. They take long to find.
using KnownPieces = std::map<SharedModel, Clouds>;

/// Lays a scene's bodies and links out as the properties that docs/laws.md lists.
class Assembly {
public:
    /// The store must be empty. What leads nowhere is left out with a warning.
    static Cast of(const Project& project, const Environs& environs, KnownPieces& known, PropertyStore& store,
                   Warnings& warnings);

private:
    Assembly(const Project& project, const Environs& environs, KnownPieces& known, PropertyStore& store,
             Warnings& warnings)
        : project_(project), environs_(environs), known_(known), store_(store), warnings_(warnings) {}

    void addRow(const std::string& name, const std::vector<std::uint32_t>& bodies,
                const std::vector<double>& values);
    void setOptional(const std::string& name, size_t body, double value);
    std::uint32_t addBody(Id owner, const glm::dmat4& frame, double mass, glm::dvec3 velocity);
    void addRole(Id id, std::uint32_t body, const glm::dmat4& toWorld);
    glm::dmat4 frameOf(size_t body);
    void warn(std::string text);

    // AssemblyBodies.cpp
    void addNode(const Node& node, const WorldPlacement& inWorld);
    std::uint32_t addSolid(Id owner, const Entity& entity, const Solid& solid);
    std::uint32_t addEntity(const Node& node, const Entity& entity, const glm::dmat4& toWorld);
    Clouds piecesOf(const Node& node, bool isConcave);
    void addVehicle(const Node& node, const glm::dmat4& toWorld);
    /// False if its model has too few bones.
    bool addRagdoll(const Node& node, const glm::dmat4& toWorld);
    void addSwarm(const Node& node, const Swarm& swarm, const WorldPlacement& inWorld);
    std::vector<glm::dvec3> pointsAboveGround(const Node& node, const Swarm& swarm,
                                              const glm::dmat4& toWorld);
    void fasten(const Node& node, const Swarm& swarm, std::uint32_t first, const WorldPlacement& inWorld);

    // AssemblyLinks.cpp
    void addLink(const Node& node);
    void addJoint(const Node& node);
    void addJointRows(Id id, const Joint& joint, std::uint32_t from, std::uint32_t to,
                      const glm::dmat4& toWorld);
    void addRail(const Node& node);
    /// Empty, with a warning, unless all are bodies.
    std::vector<std::uint32_t> bodiesNamed(const Node& link, const std::vector<std::string>& names);

    const Project& project_;
    const Environs& environs_;
    KnownPieces& known_;
    PropertyStore& store_;
    Warnings& warnings_;
    Cast cast_;
    std::map<Id, std::uint32_t> bodyOf_; // Of the nodes that links can hold.
};

} // namespace tilth
