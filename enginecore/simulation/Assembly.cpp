#include "simulation/Assembly.h"

#include "project/BodyLinks.h"

namespace tilth {

Cast Assembly::of(const Project& project, const Environs& environs, KnownPieces& known, PropertyStore& store,
                  Warnings& warnings) {
    for (const auto& [name, components] : {std::pair{"mass", 1U},
                                           {"position", 3U},
                                           {"velocity", 3U},
                                           {"force", 3U},
                                           {"torque", 3U},
                                           {"radius", 1U},
                                           {"driven", 1U},
                                           {"orientation", 4U},
                                           {"angular-velocity", 3U}})
        std::ignore = store.declare(name, {TilthDense, components});
    Assembly assembly(project, environs, known, store, warnings);
    const std::vector<Id> actors = environs.instances->actors();
    for (const Node* node : project.all())
        if (isRigid(*node) || node->as<PointMass>() ||
            (node->as<Entity>() && std::ranges::binary_search(actors, node->id)))
            if (const WorldPlacement inWorld = worldPlacementOf(project, node->id); !inWorld.hidden)
                assembly.addNode(*node, inWorld);
    assembly.cast_.turningBodies = store.bodies();
    for (const Node* node : linkingNodes(project))
        assembly.addLink(*node);
    for (const Id id : actors)
        if (const Node* node = project.find(id); node && isSwarm(*node))
            assembly.addSwarm(*node, *Swarm::of(node->settings), worldPlacementOf(project, id));
    return std::move(assembly.cast_);
}

void Assembly::addRow(const std::string& name, const std::vector<std::uint32_t>& bodies,
                      const std::vector<double>& values) {
    if (!store_.formatOf(name))
        std::ignore = store_.declare(name, {TilthLayout(bodies.size()), std::uint32_t(values.size())});
    std::ignore = store_.addRow(name, bodies, values);
}

void Assembly::setOptional(const std::string& name, size_t body, double value) {
    if (!store_.formatOf(name))
        std::ignore = store_.declare(name, {TilthDense, 1});
    store_.column(name)[body] = value;
}

std::uint32_t Assembly::addBody(Id owner, const glm::dmat4& frame, double mass, glm::dvec3 velocity) {
    const auto body = std::uint32_t(store_.bodies());
    cast_.owners.push_back(owner);
    std::ignore = store_.addBodies(1);
    store_.column("mass")[body] = mass;
    store_.setVector("position", body, frame[3]);
    store_.setVector("velocity", body, mass > 0 ? velocity : glm::dvec3(0));
    const glm::dquat turn = glm::quat_cast(frame);
    store_.setVector("orientation", body, {turn.x, turn.y, turn.z});
    store_.column("orientation", 3)[body] = turn.w;
    return body;
}

void Assembly::addRole(Id id, std::uint32_t body, const glm::dmat4& toWorld) {
    bodyOf_[id] = body;
    cast_.roles.push_back({{body, glm::inverse(frameOf(body)) * toWorld}, id});
}

glm::dmat4 Assembly::frameOf(size_t body) {
    return glm::translate(glm::dmat4(1), store_.vector("position", body)) *
           glm::mat4_cast(glm::normalize(
               glm::dquat(store_.column("orientation", 3)[body], store_.vector("orientation", body))));
}

void Assembly::warn(std::string text) {
    if (warnings_.size() < 50)
        warnings_.push_back(std::move(text));
}

} // namespace tilth
