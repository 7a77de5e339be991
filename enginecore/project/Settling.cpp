#include "project/Settling.h"

#include "base/Text.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "project/Links.h"
#include "project/SceneEdits.h"
#include "project/Simulation.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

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
        if (node->as<Law>() || node->as<ForceField>()) {
            trial.erase(node->id);
        } else if (const auto* entity = node->as<Entity>(); entity && (chosen || entity->mass > 0)) {
            Entity changed = *entity;
            changed.mass = chosen ? std::max(entity->mass, 1.0) : 0;
            changed.velocity = changed.spin = {};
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
            !project.hasChildren(link->id))
            trial.erase(link->id);
    return withUsualLaws(trial);
}

} // namespace

Result<Project> settleNodes(const Project& project, const std::vector<Id>& ids, const Job& job,
                            Warnings& warnings) {
    TILTH_TRY(const SharedGround ground, groundOf(project, job.silent()));
    if (!ground)
        return fail("the scene has no terrain to drop things onto");
    std::map<Id, Id> standIns;
    TILTH_TRY(const Project trial, trialFor(project, withJoined(project, ids, warnings), *ground, standIns));
    if (standIns.empty())
        return fail("only entities and sensors can be dropped");
    TILTH_TRY(const Stage stage, Stage::build(trial, Id::None, nullptr, job));
    Simulation simulation(stage, ground, LawLibrary::installed(), warnings);
    TILTH_CHECK(simulation.followLaws(trial, warnings));
    simulation.engine().setFixedStep(simulation.stepping().step);

    constexpr int longestSeconds = 60;
    std::vector<BodyState> bodies;
    const auto moves = [](const BodyState& body) { return glm::length(body.velocity) > 0.01; };
    for (int second = 0; second < longestSeconds && (second < 2 || std::ranges::any_of(bodies, moves));
         ++second) {
        TILTH_CHECK(simulation.engine().advance(1, job));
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
    return withJointsFollowing(settled, project);
}

} // namespace tilth
