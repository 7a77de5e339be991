#include "project/SensorEdits.h"

#include "project/TerrainQueries.h"
#include "sensors/Field.h"

namespace tilth {
namespace {

Project withSensors(Project project, const Sites& sites) {
    for (const Node* sensor : project.all(Sensor::kind()))
        project.erase(sensor->id);
    const Id holder = project.only(SensorPlan::kind())->id;
    for (size_t index = 0; index < sites.size(); ++index)
        project.insert({.name = fmt::format("S{:03}", index + 1),
                        .settings = Sensor{sites[index].x, sites[index].y},
                        .parent = holder});
    return project;
}

} // namespace

Result<Region> fieldOf(const Project& project) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    if (const auto* field = project.only<Field>(); field && !field->outline->empty())
        return *field->outline;
    return Region::rectangle(recipe.terrain.shape().extent());
}

Sites sensorPositions(const Project& project) {
    Sites sites;
    for (const Node* node : project.all(Sensor::kind()))
        sites.push_back(node->as<Sensor>()->position());
    return sites;
}

Result<Project> planProject(const Project& project, const Job& job, const ProjectWatcher& watch) {
    TILTH_TRY(Region field, fieldOf(project));
    const PlanProblem problem{*project.only<SensorPlan>(), RegionIndex(std::move(field))};
    TILTH_TRY(const Sites sites, planSensors(problem, job, [&](const Sites& step) {
                  if (watch.wanted && watch.wanted())
                      watch.show(withSensors(project, step));
              }));
    return withSensors(project, sites);
}

} // namespace tilth
