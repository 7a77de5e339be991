#include "project/Settling.h"

#include "project/Edits.h"
#include "project/LawEdits.h"
#include "project/SceneEdits.h"
#include "project/Simulation.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

namespace tilth {

namespace {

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
            changed.velocity = {};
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
    return withUsualLaws(trial);
}

} // namespace

Result<Project> settleNodes(const Project& project, const std::vector<Id>& ids, const Job& job,
                            Warnings& warnings) {
    TILTH_TRY(const SharedGround ground, groundOf(project, job.silent()));
    if (!ground)
        return fail("the scene has no terrain to drop things onto");
    std::map<Id, Id> standIns;
    TILTH_TRY(const Project trial, trialFor(project, ids, *ground, standIns));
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
    return settled;
}

} // namespace tilth
