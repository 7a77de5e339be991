#include "simulation/Simulation.h"

#include "evaluation/EntityShapes.h"
#include "project/BodyLinks.h"
#include "project/LawEdits.h"
#include "project/SceneEdits.h"
#include "render/DrawList.h"
#include "scene/Particles.h"

#include <glm/gtc/type_ptr.hpp>

#include <numbers>

namespace tilth {

namespace {

decltype(Scenery::objects) fixedObjectsOf(const SceneInstances& instances) {
    DrawList list;
    instances.addFixed(list, false);
    return [sets = list.objects, project = instances.project()](const Box& box, const auto& visit) {
        for (const auto& set : sets)
            set->world().index().query([&](const Box& other) { return other.overlaps(box); },
                                       [&](World::Handle handle) {
                                           const Object& object = set->all()[handle];
                                           const Node* node = project.find(object.owner);
                                           const Entity* entity = node ? node->as<Entity>() : nullptr;

                                           const glm::dvec3 about(
                                               entity ? entity->friction : Entity{}.friction,
                                               entity ? entity->bounce : 1, double(object.owner));
                                           object.model->tree()->forTrianglesNear(
                                               glm::dmat4(object.transform), box,
                                               [&](const Triangle& triangle) { visit(triangle, about); });
                                       });
    };
}

} // namespace

Simulation::Simulation(const SceneInstances& instances, SharedGround ground, LawLibrary library,
                       Warnings& warnings)
    : project_(instances.project()), library_(std::move(library)) {
    for (const auto& [name, components] : {std::pair{"mass", 1U},
                                           {"position", 3U},
                                           {"velocity", 3U},
                                           {"force", 3U},
                                           {"radius", 1U},
                                           {"driven", 1U},
                                           {"orientation", 4U},
                                           {"angular-velocity", 3U}})
        std::ignore = engine_.store().declare(name, {TilthDense, components});
    for (const Node* node : project_.all()) {
        const bool isSolid = node->as<Entity>() && node->as<Entity>()->mass > 0;
        if (!isSolid && !node->as<PointMass>())
            continue;
        const WorldPlacement inWorld = worldPlacementOf(project_, node->id);
        if (inWorld.hidden)
            continue;
        if (isSolid)
            addSolid(*node, inWorld.toWorld, *instances.entity(node->id));
        else
            addPointMass(*node, inWorld.toWorld);
    }
    addLinks(warnings);
    addFields();

    engine_.scenery().ground = std::move(ground);
    engine_.scenery().objects = fixedObjectsOf(instances);
    engine_.nameOfBody = [this](size_t body) {
        return fmt::format("'{}'", project_.find(bodies_[body].id)->name);
    };
}

void Simulation::addRow(const std::string& name, const std::vector<std::uint32_t>& bodies,
                        const std::vector<double>& values) {
    PropertyStore& store = engine_.store();
    if (!store.formatOf(name))
        std::ignore = store.declare(name, {TilthLayout(bodies.size()), std::uint32_t(values.size())});
    std::ignore = store.addRow(name, bodies, values);
}

std::uint32_t Simulation::addBody(const Body& body, const glm::dmat4& frame, double mass,
                                  glm::dvec3 velocity) {
    PropertyStore& store = engine_.store();
    const auto index = indexOf_[body.id] = std::uint32_t(bodies_.size());
    bodies_.push_back(body);
    std::ignore = store.addBodies(1);
    store.column("mass")[index] = mass;
    store.setVector("position", index, frame[3]);
    store.setVector("velocity", index, mass > 0 ? velocity : glm::dvec3(0));
    const glm::dquat turn = glm::quat_cast(frame);
    store.setVector("orientation", index, {turn.x, turn.y, turn.z});
    store.column("orientation", 3)[index] = turn.w;
    return index;
}

glm::dmat4 Simulation::frameOf(size_t body) {
    PropertyStore& store = engine_.store();
    return glm::translate(glm::dmat4(1), store.vector("position", body)) *
           glm::mat4_cast(glm::normalize(
               glm::dquat(store.column("orientation", 3)[body], store.vector("orientation", body))));
}

void Simulation::addPointMass(const Node& node, const glm::dmat4& toWorld) {
    const PointMass& point = *node.as<PointMass>();
    const std::uint32_t index =
        addBody({node.id, glm::dmat3(toWorld)}, glm::translate(glm::dmat4(1), glm::dvec3(toWorld[3])),
                point.mass, point.velocity);
    engine_.store().column("radius")[index] = point.radius;
    if (point.charge != 0)
        addRow("charge", {index}, {point.charge});
}

void Simulation::addSolid(const Node& node, const glm::dmat4& toWorld, const ResolvedEntity& resolved) {
    const Entity& entity = *node.as<Entity>();
    const auto [frame, size, hull] = Solid::of(entity, resolved, toWorld);
    const std::uint32_t index =
        addBody({node.id, glm::inverse(frame) * toWorld}, frame, entity.mass, entity.velocity);
    engine_.store().column("radius")[index] = size.y / 2;
    engine_.store().setVector("angular-velocity", index, glm::dmat3(frame) * glm::radians(entity.spin));
    addRow("solid", {index}, {double(entity.shape), size.x, size.y, size.z, entity.friction, entity.bounce});
    for (const glm::dvec3& point : hull)
        addRow("hull-point", {index}, {point.x, point.y, point.z});
}

std::vector<std::uint32_t> Simulation::bodiesNamed(const Node& link, const std::vector<std::string>& names,
                                                   Warnings& warnings) {
    std::vector<std::uint32_t> found;
    for (const std::string& name : names) {
        const Node* body = linked(project_, link, name);
        if (!body || !indexOf_.contains(body->id)) {
            if (warnings.size() < 50)
                warnings.push_back(fmt::format(
                    "{} is left out, since '{}' is not the name of one visible body", link.name, name));
            return {};
        }
        found.push_back(indexOf_[body->id]);
    }
    return found;
}

void Simulation::addLinks(Warnings& warnings) {
    for (const Node* node : linkingNodes(project_))
        if (const auto* spring = node->as<Spring>()) {
            if (const auto ends = bodiesNamed(*node, {spring->from, spring->to}, warnings); !ends.empty())
                addRow("spring", ends, {spring->length, spring->stiffness, spring->damping});
        } else if (const auto* skin = node->as<ContactSurface>()) {
            if (const auto corners = bodiesNamed(*node, {skin->a, skin->b, skin->c}, warnings);
                !corners.empty())
                addRow("surface", corners, {skin->hardness, skin->damping, skin->thickness, skin->friction});
        } else {
            addJoint(*node, warnings);
        }
}

void Simulation::addJoint(const Node& node, Warnings& warnings) {
    const Joint& joint = *node.as<Joint>();
    const WorldPlacement inWorld = worldPlacementOf(project_, node.id);
    if (inWorld.hidden)
        return;
    std::vector names{joint.from, joint.to.empty() ? joint.from : joint.to};
    // A fixed entity is a part of the world.
    const Node* fixed = nullptr;
    for (size_t end = 0; end < 2 && !fixed; ++end)
        if (const Node* other = linked(project_, node, names[end]);
            other && other->as<Entity>() && other->as<Entity>()->mass == 0) {
            fixed = other;
            names[end] = names[1 - end];
        }
    const auto ends = bodiesNamed(node, names, warnings);
    if (ends.empty())
        return;
    if (fixed)
        addRow("passes-through", {ends[0]}, {double(fixed->id)});
    glm::dmat4 place = glm::inverse(frameOf(ends[0])) * inWorld.toWorld;
    if (joint.type == Joint::Type::Ball || joint.type == Joint::Type::Fixed)
        place[1] = {0, 1, 0, 0}; // They have no axis.
    addRow("joint", ends,
           {double(joint.type), place[3].x, place[3].y, place[3].z, place[1].x, place[1].y, place[1].z});
}

void Simulation::addFields() {
    for (const Node* node : project_.all(ForceField::kind()))
        fields_[int(node->as<ForceField>()->type)].push_back(*node->as<ForceField>());
    const TilthSample sample = [](void* fields, const double* place, double* values) {
        glm::dvec4 sum(0);
        for (const ForceField& field : *static_cast<const std::vector<ForceField>*>(fields))
            sum += field.at(glm::make_vec3(place));
        std::copy_n(glm::value_ptr(sum), 4, values);
    };
    for (size_t type = 0; type < fields_.size(); ++type)
        if (!fields_[type].empty())
            std::ignore = engine_.store().setField(
                fmt::format("{}-field", ForceField::kind().find("kind")->choices[type]), 4, sample,
                &fields_[type]);
    if (const auto* wind = project_.only<Wind>()) {
        std::ignore = engine_.store().declare("wind", {TilthConstant, 3});
        engine_.store().setVector("wind", 0, wind->velocity);
    }
}

Result<> Simulation::followLaws(const Project& project, Warnings& warnings) {
    TILTH_TRY(const Project complete, withImpliedLaws(project, warnings));
    stepping_ = complete.onlyOrUsual<Stepping>();
    for (const PhysicsEngine::Running& running : engine_.laws())
        engine_.use(running.law).enabled = false;
    std::vector<const Node*> nodes = complete.all(Law::kind());
    std::ranges::sort(nodes, {}, &Node::order);
    std::vector<std::string> order;
    bool hasRigid = false;
    for (const Node* node : nodes) {
        const Result<const LoadedLaw*> law = library_.require(node->name);
        if (!law) {
            if (node->as<Law>()->enabled)
                warnings.push_back(law.error().message);
            continue;
        }
        PhysicsEngine::Running& running = engine_.use(**law);
        TILTH_TRY(running.parameters, valuesOf(*node->as<Law>(), **law));
        running.enabled = node->as<Law>()->enabled;
        hasRigid = hasRigid || (running.enabled && node->name == "rigid");
        order.push_back(node->name);
    }
    engine_.orderLaws(order);
    // Without the rigid law, an entity moves as a point would.
    const TilthProperty solids = engine_.store().view("solid");
    for (size_t row = 0; row < solids.rows; ++row)
        engine_.store().column("driven")[solids.bodies[0][row]] = hasRigid;
    return {};
}

std::vector<BodyState> Simulation::bodies() {
    std::vector<BodyState> states(bodies_.size());
    for (size_t body = 0; body < states.size(); ++body)
        states[body] = {bodies_[body].id, frameOf(body) * bodies_[body].fromNode,
                        engine_.store().vector("velocity", body),
                        engine_.store().vector("angular-velocity", body)};
    return states;
}

void Simulation::pull(Id id, glm::dvec3 target) {
    constexpr double perSecond = 12;
    if (const auto found = indexOf_.find(id);
        found != indexOf_.end() && engine_.store().column("mass")[found->second] > 0) {
        const glm::dvec3 origin = (frameOf(found->second) * bodies_[found->second].fromNode)[3];
        engine_.store().setVector("velocity", found->second,
                                  (target - origin) * std::min(perSecond, 0.5 / stepping_.step));
    }
}

Result<Project> withBodiesAt(Project project, std::vector<BodyState> bodies) {
    const Project before = project;
    std::erase_if(bodies, [&](const BodyState& body) { return !project.find(body.id); });
    std::ranges::stable_sort(bodies, {}, [&](const BodyState& body) { return depthOf(project, body.id); });
    for (const BodyState& body : bodies) {
        TILTH_TRY(project, placeInWorld(std::move(project), body.id, body.toWorld));
        const Parameter* velocity = project.find(body.id)->kind().find("velocity");
        TILTH_TRY(project, setValues(std::move(project), body.id,
                                     {{velocity, glm::round(body.velocity * 1e6) / 1e6 + 0.0}}));
        if (const Parameter* spin = project.find(body.id)->kind().find("spin")) {
            const glm::dvec3 degrees = glm::degrees(glm::inverse(rotationOf(body.toWorld)) * body.turning);
            TILTH_TRY(project, setValues(std::move(project), body.id,
                                         {{spin, glm::round(degrees * 1e4) / 1e4 + 0.0}}));
        }
    }
    return withJointsFollowing(project, before);
}

} // namespace tilth
