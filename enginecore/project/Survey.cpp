#include "project/Survey.h"

#include "project/SensorEdits.h"

namespace tilth {

Result<std::shared_ptr<const Survey>> surveyOf(const Project& project, StageCache& cache) {
    const Result<Region> field = fieldOf(project);
    if (!field)
        return std::shared_ptr<const Survey>();
    const Sites sites = sensorPositions(project);
    const double radius = sites.empty() ? 0 : project.only<SensorPlan>()->radius;

    Hash key = Hash().add("survey").add(radius);
    const auto addPoints = [&](const std::vector<Point>& points) {
        key.add({reinterpret_cast<const char*>(points.data()), points.size() * sizeof(Point)});
    };
    addPoints(sites);
    field->forEachRing(addPoints);

    return cache.obtain<Survey>(key.value(), [&] {
        Survey survey{.field = RegionIndex(*field), .sites = sites, .radius = radius, .digest = key.value()};
        if (!sites.empty()) {
            const Voronoi voronoi(sites);
            survey.coverage = measureCoverage(survey.field, voronoi, radius);
            survey.borders = voronoi.borders(survey.field);
        }
        return survey;
    });
}

} // namespace tilth
