#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "scene/Skeleton.h"
#include "simulation/Assembly.h"
#include "spatial/ConvexPieces.h"
#include <utility>

namespace tilth {

namespace {

Clouds convexPiecesOf(const Model& model) {
    constexpr size_t mostIndices = 6000;
    const auto level =
        std::ranges::find_if(model.levels().begin(), model.levels().end() - 1,
                             [](const Model::Level& each) { return each.indexCount <= mostIndices; });
    const Mesh& mesh = model.mesh();
    std::vector<Triangle> triangles;
    for (const auto& [first, count] : level->runs)
        for (size_t at = first; at < first + count; at += 3)
            triangles.push_back({mesh.vertices[mesh.indices[at]].position,
                                 mesh.vertices[mesh.indices[at + 1]].position,
                                 mesh.vertices[mesh.indices[at + 2]].position});
    return convexPieces(triangles);
}

Box boxRound(const std::vector<glm::dvec3>& points) {
    Box box;
    for (const glm::dvec3& point : points)
        box.add(glm::vec3(point));
    return box;
}

/// Small parts go to their parents.
Clouds fleshOf(const Asset& asset, const Pose& pose) {
    Clouds flesh = verticesByJoint(asset, pose);
    Box whole;
    for (const std::vector<glm::dvec3>& part : flesh)
        whole.add(boxRound(part));
    for (size_t joint = flesh.size(); joint-- > 0;)
        if (const int parent = asset.joints[joint].parent;
            parent >= 0 && !flesh[joint].empty() &&
            glm::length(boxRound(flesh[joint]).size()) < 0.1f * glm::length(whole.size()))
            std::ranges::copy(std::exchange(flesh[joint], {}), std::back_inserter(flesh[parent]));
    return flesh;
}

} // namespace

void Assembly::addNode(const Node& node, const WorldPlacement& inWorld) {
    const glm::dmat4& toWorld = inWorld.toWorld;
    const auto* entity = node.as<Entity>();
    if (const auto* point = node.as<PointMass>()) {
        const std::uint32_t body =
            addBody(node.id, glm::translate(glm::dmat4(1), inWorld.position()), point->mass, point->velocity);
        addRole(node.id, body, toWorld);
        store_.column("radius")[body] = point->radius;
        if (point->charge != 0)
            addRow("charge", {body}, {point->charge});
    } else if (!entity) {
        addVehicle(node, toWorld);
    } else if (entity->mass > 0) {
        if (!entity->isRagdoll || !addRagdoll(node, toWorld))
            addRole(node.id, addEntity(node, *entity, toWorld), toWorld);
    } else {
        for (const Node* above = project_.find(node.parent); above; above = project_.find(above->parent))
            if (isRigid(*above))
                return;
        // It stands for its triangles, whatever its keys say; but a hull will do for one that changes its
        // shape.
        Entity animated = *entity;
        if (!entity->model.empty()) {
            animated.shape = entity->playsClips() ? Shape::Hull : Shape::Concave;
            animated.size = {};
        }
        const std::uint32_t body = bodyOf_[node.id] = addEntity(node, animated, toWorld);
        setOptional("animated", body, 1);
        cast_.carried.push_back({{body, glm::inverse(frameOf(body)) * rigidPartOf(toWorld)},
                                 node.id,
                                 glm::inverse(frameOf(body)) * toWorld});
    }
}

std::uint32_t Assembly::addSolid(Id owner, const Entity& entity, const Solid& solid) {
    const std::uint32_t body = addBody(owner, solid.frame, entity.mass, entity.velocity);
    store_.column("radius")[body] = solid.size.y / 2;
    store_.setVector("angular-velocity", body, glm::dmat3(solid.frame) * glm::radians(entity.spin));
    addRow("solid", {body},
           {entity.isPrimitive() ? double(entity.shape) : 0, solid.size.x, solid.size.y, solid.size.z,
            entity.friction, entity.bounce});
    for (const glm::dvec3& point : solid.hull)
        addRow("hull-point", {body}, {point.x, point.y, point.z});
    return body;
}

std::uint32_t Assembly::addEntity(const Node& node, const Entity& entity, const glm::dmat4& toWorld) {
    Solid solid = Solid::of(entity, *environs_.instances->entity(node.id), toWorld);
    Clouds pieces =
        entity.shape >= Shape::Concave ? piecesOf(node, entity.shape == Shape::Concave) : Clouds();
    const std::function<void(Id)> addPartsIn = [&](Id holder) {
        for (const Node* child : project_.children(holder))
            if (const Placement* place = placementOf(*child); place && !place->hidden && !isRigid(*child)) {
                if (const auto* part = child->as<Entity>())
                    std::ranges::move(piecesOf(*child, part->shape == Shape::Concave),
                                      std::back_inserter(pieces));
                addPartsIn(child->id);
            }
    };
    if (entity.shape == Shape::Compound)
        addPartsIn(node.id);
    if (entity.shape >= Shape::Concave && pieces.empty())
        warn(fmt::format("{} has no model{}, so it collides as a box", node.name,
                         entity.shape == Shape::Compound ? " and holds no entities" : ""));
    std::vector<glm::dvec3> all;
    for (const glm::dmat4 inward = glm::inverse(solid.frame); std::vector<glm::dvec3> & piece : pieces)
        for (glm::dvec3& point : piece)
            all.push_back(point = inward * glm::dvec4(point, 1));
    if (!all.empty())
        solid = {solid.frame, boxRound(all).size(), hullOf(all)};
    const std::uint32_t body = addSolid(node.id, entity, solid);
    for (size_t number = 0; number < pieces.size(); ++number)
        for (const glm::dvec3& point : pieces[number])
            addRow("piece-point", {body}, {point.x, point.y, point.z, double(number)});
    return body;
}

/// In the world.
Clouds Assembly::piecesOf(const Node& node, bool isConcave) {
    const ResolvedEntity& resolved = *environs_.instances->entity(node.id);
    if (!resolved.model || resolved.model->atRest->triangles() == 0)
        return {};
    const SharedModel& model = resolved.model->atRest;
    Clouds pieces(1);
    if (isConcave && !known_.contains(model))
        known_[model] = convexPiecesOf(*model);
    if (isConcave)
        pieces = known_[model];
    else
        std::ranges::transform(model->mesh().vertices, std::back_inserter(pieces[0]), &Vertex::position);
    const glm::dmat4 toWorld =
        glm::scale(worldPlacementOf(project_, node.id).toWorld, node.as<Entity>()->meshScale());
    for (std::vector<glm::dvec3>& piece : pieces) {
        piece = hullOf(piece);
        for (glm::dvec3& point : piece)
            point = toWorld * glm::dvec4(point, 1);
    }
    return pieces;
}

void Assembly::addVehicle(const Node& node, const glm::dmat4& toWorld) {
    const Vehicle& vehicle = *node.as<Vehicle>();
    const std::uint32_t body =
        addSolid(node.id, {.shape = Shape::Box, .mass = vehicle.mass}, {rigidPartOf(toWorld), vehicle.size});
    cast_.vehicles.push_back({cast_.roles.size(), vehicle});
    addRole(node.id, body, toWorld);
    const glm::dvec3 mount = vehicle.mount();
    addRow("vehicle", {body},
           {vehicle.throttle, glm::radians(vehicle.steering), vehicle.traction, vehicle.topSpeed,
            vehicle.wheelRadius, vehicle.travel, vehicle.grip, mount.x, mount.y, mount.z});
    for (int wheel = 0; wheel < 4; ++wheel)
        addRow("wheel", {body}, {0.6 * vehicle.travel, 0, 0});
}

bool Assembly::addRagdoll(const Node& node, const glm::dmat4& toWorld) {
    const Entity& entity = *node.as<Entity>();
    const ResolvedEntity& resolved = *environs_.instances->entity(node.id);
    const Asset none;
    const Asset& asset = resolved.model ? resolved.model->asset : none;
    Cast::Ragdoll ragdoll{cast_.roles.size(), entity.meshScale(),
                          resolved.clipsAt(entity, 0).pose(asset, resolved.clips())};
    const glm::dmat4 fromModel = glm::scale(toWorld, ragdoll.meshScale);
    const Clouds flesh = fleshOf(asset, ragdoll.start);
    std::map<size_t, Solid> solids;
    double bulk = 0;
    const auto bulkOf = [](const Solid& solid) { return solid.size.x * solid.size.y * solid.size.z + 1e-12; };
    for (size_t joint = 0; joint < flesh.size(); ++joint) {
        ragdoll.parents.push_back(asset.joints[joint].parent);
        if (flesh[joint].empty())
            continue;
        std::vector<glm::dvec3> hull = hullOf(flesh[joint]);
        for (glm::dvec3& point : hull)
            point = glm::dmat3(fromModel) * point;
        const Box box = boxRound(hull);
        for (glm::dvec3& point : hull)
            point -= glm::dvec3(box.centre());
        bulk += bulkOf(solids[joint] = {
                           glm::translate(glm::dmat4(1), glm::dvec3(fromModel[3]) + glm::dvec3(box.centre())),
                           box.size(), hull});
    }
    if (solids.size() < 2) {
        warn(fmt::format("{} is no ragdoll, since its model has no bones; it falls as one body", node.name));
        return false;
    }
    const std::vector<glm::mat4> frames = jointFrames(asset, ragdoll.start);
    const glm::dvec3 turning = rotationOf(toWorld) * glm::radians(entity.spin);
    const auto& [rootJoint, root] = *solids.begin();
    for (const auto& [joint, solid] : solids) {
        // Partly shared evenly, since joints between very unequal masses give.
        const Entity limb{.mass = entity.mass * (0.7 * bulkOf(solid) / bulk + 0.3 / double(solids.size())),
                          .velocity = entity.velocity +
                                      glm::cross(turning, glm::dvec3(solid.frame[3] - root.frame[3])),
                          .friction = entity.friction,
                          .bounce = entity.bounce};
        const std::uint32_t body = addSolid(node.id, limb, solid);
        store_.setVector("angular-velocity", body, turning);
        const glm::dmat4 bone = fromModel * glm::dmat4(frames[joint]);
        for (const auto& [other, part] : ragdoll.limbs)
            if (const Solid& near = solids[other]; glm::all(glm::lessThan(
                    glm::abs(glm::dvec3(near.frame[3] - solid.frame[3])), (near.size + solid.size) / 2.0)))
                addRow("apart", {body, std::uint32_t(part.body)}, {0});
        ragdoll.limbs[joint] = {body, glm::inverse(solid.frame) * bone};
        if (joint == rootJoint)
            continue;
        int parent = asset.joints[joint].parent;
        while (parent >= 0 && !solids.contains(parent))
            parent = asset.joints[parent].parent;
        const glm::dvec3 along = glm::normalize(glm::dvec3(solid.frame[3] - bone[3]) + 1e-9);
        addJointRows(Id::None, {.type = Joint::Type::Ball, .max = 60}, body,
                     std::uint32_t(ragdoll.limbs[parent < 0 ? rootJoint : size_t(parent)].body),
                     glm::translate(glm::dmat4(1), glm::dvec3(bone[3])) *
                         glm::mat4_cast(glm::dquat({0, 1, 0}, along)));
    }
    addRole(node.id, std::uint32_t(ragdoll.limbs[rootJoint].body), toWorld);
    cast_.ragdolls.push_back(std::move(ragdoll));
    return true;
}

/// Particles that started in the ground would all be pushed to one place.
std::vector<glm::dvec3> Assembly::pointsAboveGround(const Node& node, const Swarm& swarm,
                                                    const glm::dmat4& toWorld) {
    const auto depthOf = [&](const glm::dvec3& point) {
        return (environs_.ground ? environs_.ground->heightAt(toMap(point)).value_or(-INFINITY) : -INFINITY) -
               point.y;
    };
    std::vector<glm::dvec3> points = swarm.points(toWorld);
    double depth = depthOf(std::ranges::max(points, {}, depthOf));
    if (depth > 0 && swarm.form == Swarm::Form::Row) {
        points = swarm.points(toWorld, glm::cross(points.back() - points.front(), glm::dvec3(0, 1, 0)));
        depth = std::max(depthOf(points.front()), depthOf(points.back()));
    }
    if (depth > 0.01)
        warn(fmt::format("{} starts {:.2f} m higher, since it reaches into the ground", node.name,
                         depth + swarm.radius));
    for (glm::dvec3& point : points) {
        point.y += depth > 0.01 ? depth + swarm.radius : 0;
        point.y += std::max(depthOf(point), 0.0);
    }
    return points;
}

void Assembly::addSwarm(const Node& node, const Swarm& swarm, const WorldPlacement& inWorld) {
    const auto first = std::uint32_t(store_.bodies());
    cast_.roles.push_back({{first}, node.id, swarm.size()});
    for (const glm::dvec3& point : pointsAboveGround(node, swarm, inWorld.toWorld)) {
        const std::uint32_t body = addBody(node.id, glm::translate(glm::dmat4(1), point), swarm.mass, {});
        store_.column("radius")[body] = swarm.radius;
        store_.column("driven")[body] = 1;
        setOptional("bulk", body, swarm.bulk);
        if (swarm.form == Swarm::Form::Drops)
            addRow("drop", {body}, {swarm.damping});
    }
    if (swarm.form == Swarm::Form::Drops)
        return;
    const glm::dvec3 counts = swarm.counts;
    addRow("lattice", {first},
           {counts.x, counts.y, counts.z, swarm.spacing.x, swarm.spacing.y, swarm.spacing.z, swarm.stiffness,
            swarm.bending, swarm.damping, swarm.friction, double(swarm.meetsItself), swarm.airArea});
    fasten(node, swarm, first, inWorld);
}

void Assembly::fasten(const Node& node, const Swarm& swarm, std::uint32_t first,
                      const WorldPlacement& inWorld) {
    const auto hold = [&](const std::vector<size_t>& particles, const Node* holder) {
        for (const size_t particle : particles) {
            const auto body = std::uint32_t(first + particle);
            if (holder && bodyOf_.contains(holder->id)) {
                const glm::dvec3 anchor = glm::inverse(frameOf(bodyOf_[holder->id])) * frameOf(body)[3];
                addRow("tie", {body, bodyOf_[holder->id]}, {anchor.x, anchor.y, anchor.z});
                continue;
            }
            store_.column("mass")[body] = 0;
            if (inWorld.spins || isMoved(project_, node))
                cast_.carried.push_back(
                    {{body, glm::inverse(frameOf(body)) * rigidPartOf(inWorld.toWorld)}, node.id});
        }
    };
    const Fastening& fastening = swarm.fastening;
    const Node* other = fastening.tiedTo.empty() ? nullptr : linked(project_, node, fastening.tiedTo);
    // A rope that names a body and no place means its end.
    const std::vector<size_t> tied =
        *swarm.particlesAt(!other                                                     ? ""
                           : fastening.ties.empty() && swarm.form == Swarm::Form::Row ? "end"
                                                                                      : fastening.ties);
    if (!fastening.tiedTo.empty() && tied.empty())
        warn(other ? fmt::format("{} is tied to nothing, since its ties name no place", node.name)
                   : fmt::format("{} is tied to nothing, since '{}' is not the name of one body", node.name,
                                 fastening.tiedTo));
    hold(tied, other);
    std::vector<size_t> pinned = *swarm.particlesAt(fastening.pins);
    std::erase_if(pinned, [&](size_t particle) { return std::ranges::binary_search(tied, particle); });
    const Node* carrier = project_.find(node.parent);
    while (carrier && !isRigid(*carrier))
        carrier = project_.find(carrier->parent);
    hold(pinned, carrier);
}

} // namespace tilth
