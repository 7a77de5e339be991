#include "project/Survey.h"

#include "project/SensorEdits.h"
#include "project/TerrainQueries.h"

namespace tilth {

Result<std::shared_ptr<const Survey>> surveyOf(const Project& project, StageCache& cache) {
    const Result<Region> field = fieldOf(project);
    if (!field)
        return std::shared_ptr<const Survey>();
    const Sites sites = sensorPositions(project);
    const double radius = sites.empty() ? 0 : project.only<SensorPlan>()->radius;

    Hash key = Hash().add(Settings(georeferenceOf(project)).digest());
    const auto addPoints = [&](const std::vector<Point>& points) {
        key.add({reinterpret_cast<const char*>(points.data()), points.size() * sizeof(Point)});
    };
    field->forEachRing(addPoints);
    // Apart from the sensors, since a geodesic area is too slow to work out during a drag.
    struct FieldSize {
        double hectares;
        size_t bytes() const { return sizeof hectares; }
    };
    TILTH_TRY(const auto size, cache.obtain<FieldSize>(key.value(), [&] {
        return FieldSize{hectaresOf(*field, georeferenceOf(project))};
    }));
    addPoints(sites);
    key.add(radius);

    return cache.obtain<Survey>(key.value(), [&] {
        Survey survey{.field = RegionIndex(*field),
                      .sites = sites,
                      .radius = radius,
                      .hectares = size->hectares,
                      .digest = key.value()};
        if (!sites.empty()) {
            const Voronoi voronoi(sites);
            survey.coverage = measureCoverage(survey.field, voronoi, radius);
            survey.gaps = cellGaps(survey.field, voronoi);
            survey.borders = voronoi.borders(survey.field);
        }
        return survey;
    });
}

} // namespace tilth
