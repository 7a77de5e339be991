#include "operations/Dropping.h"

#include "base/Text.h"
#include "evaluation/EntityShapes.h"
#include "evaluation/Footings.h"
#include "evaluation/GroundProducts.h"
#include "project/BodyLinks.h"
#include "project/LawEdits.h"
#include "project/SceneEdits.h"
#include "scene/Vehicle.h"
#include "sensors/Sensor.h"
#include "simulation/Simulation.h"

namespace tilth {

namespace {

/// With every body that joints tie to them, since a joint cannot hold if one side stays behind.
std::vector<Id> withJoined(const Project& project, std::vector<Id> ids, Warnings& warnings) {
    std::vector<std::string> added;
    for (size_t next = 0; next < ids.size(); ++next)
        for (const Node* joint : project.all(Joint::kind()))
            if (const auto bodies = bodiesOf(project, *joint);
                std::ranges::count(bodies, project.find(ids[next])) > 0)
                for (const Node* body : bodies)
                    if (body && body->as<Entity>() && body->as<Entity>()->mass > 0 &&
                        std::ranges::count(ids, body->id) == 0) {
                        ids.push_back(body->id);
                        added.push_back(body->name);
                    }
    if (!added.empty())
        warnings.push_back(fmt::format("what is joined to it falls too: {}", someOf(added)));
    return ids;
}

/// A scene in which only the chosen fall. `standIns` gets, for each falling entity, the node that it stands
/// for.
Result<Project> trialFor(const Project& project, const std::vector<Id>& ids, const Ground& ground,
                         std::map<Id, Id>& standIns) {
    Project trial = project;
    for (const Node* node : project.all()) {
        const bool chosen = std::ranges::count(ids, node->id) > 0;
        if (!trial.find(node->id))
            continue;
        if (node->as<Law>() || node->as<ForceField>() || isSwarm(*node) || (node->as<Vehicle>() && !chosen)) {
            trial.erase(node->id);
        } else if (node->as<Vehicle>()) {
            Vehicle parked = *node->as<Vehicle>();
            parked.throttle = 0;
            TILTH_TRY(trial, setSettings(std::move(trial), node->id, parked));
            standIns[node->id] = node->id;
        } else if (const auto* entity = node->as<Entity>(); entity && (chosen || entity->mass > 0)) {
            Entity changed = *entity;
            changed.mass = chosen ? std::max(entity->mass, 1.0) : 0;
            changed.velocity = changed.spin = {};
            changed.isRagdoll = false;
            TILTH_TRY(trial, setSettings(std::move(trial), node->id, changed));
            if (chosen)
                standIns[node->id] = node->id;
        } else if (const auto* sensor = node->as<Sensor>(); sensor && chosen) {
            TILTH_TRY(
                trial,
                addNode(std::move(trial),
                        {.settings = Entity{.place = {toWorld(sensor->position(),
                                                              ground.heightNear(sensor->position()) + 2)},
                                            .shape = Shape::Box,
                                            .size = {0.2, 0.1, 0.2},
                                            .mass = 1}}));
            standIns[trial.newest()] = node->id;
        }
    }
    for (const Node* link : linkingNodes(project))
        if (std::ranges::none_of(bodiesOf(project, *link),
                                 [&](const Node* body) { return body && standIns.contains(body->id); }) &&
            !project.hasChildren(link->id) && trial.find(link->id))
            trial.erase(link->id);
    TILTH_TRY(trial, withUsualLaws(trial));
    return switchLaw(trial, "buoyancy", false); // A prop's mass is only made up.
}

/// Over the width of what stands there, so that one bump does not tip it.
glm::dvec3 groundNormal(const Ground& ground, Point place, double reach) {
    const auto rise = [&](Point way) {
        return (ground.heightNear(place + way * reach) - ground.heightNear(place - way * reach)) /
               (2 * reach);
    };
    return glm::normalize(toWorld({-rise({1, 0}), -rise({0, 1})}, 1));
}

} // namespace

Result<Project> dropNodes(const Query& query, const std::vector<Id>& ids, Warnings& warnings) {
    const Project& project = query.project;
    const Job& job = query.job;
    TILTH_TRY(const SharedGround ground, groundOf(query.silent()));
    if (!ground)
        return fail("the scene has no terrain to drop things onto");
    std::map<Id, Id> standIns;
    TILTH_TRY(const Project trial, trialFor(project, withJoined(project, ids, warnings), *ground, standIns));
    if (standIns.empty())
        return fail("only entities, vehicles and sensors can be dropped");
    TILTH_TRY(Environs environs, environsOf(query.about(trial)));
    Simulation simulation(std::move(environs), LawLibrary::installed());
    TILTH_CHECK(simulation.follow(trial, warnings));

    constexpr int longestSeconds = 60;
    std::vector<BodyState> bodies;
    const auto moves = [](const BodyState& body) { return glm::length(body.velocity) > 0.01; };
    for (int second = 0; second < longestSeconds && (second < 2 || std::ranges::any_of(bodies, moves));
         ++second) {
        TILTH_CHECK(simulation.runTo(second + 1, job.silent()));
        job.report(double(second) / longestSeconds);
        bodies = simulation.bodies();
        std::erase_if(bodies, [&](const BodyState& body) { return !standIns.contains(body.id); });
    }

    Project settled = project;
    for (const BodyState& body : bodies) {
        const Node& node = *project.find(standIns[body.id]);
        const Point place = roundedToMicrometres(toMap(body.toWorld[3]));
        if (!ground->heightAt(place)) {
            warnings.push_back(
                fmt::format("{} would leave the terrain, so it stays where it was", node.name));
        } else {
            TILTH_TRY(settled,
                      node.as<Sensor>()
                          ? setSettings(settled, node.id, Sensor{place.x, place.y, node.as<Sensor>()->locked})
                          : placeInWorld(settled, node.id, body.toWorld));
        }
    }
    if (std::ranges::any_of(bodies, moves))
        warnings.push_back(fmt::format("not everything had come to rest after {} s", longestSeconds));
    TILTH_TRY(settled, withJointsFollowing(settled, project));
    return withJointsAt(settled, *simulation.cast(), simulation.now());
}

Result<Project> dropToGround(const SceneInstances& instances, const Ground* ground,
                             const std::vector<Id>& ids, bool aligns) {
    Project project = instances.project();
    const auto clearance = [&](glm::dvec3 point) {
        return point.y - (ground ? ground->heightNear(toMap(point)) : 0);
    };
    for (const Id id : placedAmong(project, ids)) {
        const WorldPlacement inWorld = worldPlacementOf(project, id);
        if (aligns) {
            const glm::vec3 size = boundsOf(instances, {id}).size();
            const glm::dvec3 normal = ground ? groundNormal(*ground, toMap(inWorld.position()),
                                                            std::max({size.x / 2, size.z / 2, 0.01f}))
                                             : glm::dvec3(0, 1, 0);
            const glm::dmat4 pivot = glm::translate(glm::dmat4(1), inWorld.position());
            const glm::dquat tilt(rotationOf(inWorld.toWorld) * glm::dvec3(0, 1, 0), normal);
            TILTH_TRY(project,
                      transformNodes(project, {id}, pivot * glm::mat4_cast(tilt) * glm::inverse(pivot)));
        }
        double gap = INFINITY;
        forEachShape(instances, project, id, [&](const Object& object) {
            if (standsOnOrigin(*object.model))
                gap = std::min(gap, clearance(object.transform[3]));
            else
                for (const Vertex& vertex : object.model->mesh().vertices)
                    gap = std::min(gap, clearance(object.transform * glm::vec4(vertex.position, 1)));
        });
        const glm::dvec3 fall(0, std::isinf(gap) ? -clearance(inWorld.position()) : -gap, 0);
        TILTH_TRY(project, transformNodes(project, {id}, glm::translate(glm::dmat4(1), fall)));
    }
    return withJointsFollowing(project, instances.project(), true);
}

} // namespace tilth
