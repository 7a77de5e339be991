#include "evaluation/FieldCoverage.h"

#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

/// Apart from the sensors, since a geodesic area is too slow to work out during a drag.
Result<double> buildHectares(const Build<double>&, const Region& field, const Georeference& place) {
    return hectaresOf(field, place);
}

Result<FieldCoverage> buildCoverage(const Build<FieldCoverage>& build, const Region& field, double hectares,
                                    const Sites& sites, double radius) {
    FieldCoverage covered{
        .field = RegionIndex(field), .sites = sites, .radius = radius, .hectares = hectares};
    if (sites.empty())
        return covered;
    const Voronoi voronoi(sites);
    covered.coverage = measureCoverage(covered.field, voronoi, radius);
    TILTH_CHECK(build.job.proceed());
    covered.gaps = cellGaps(covered.field, voronoi);
    covered.borders = voronoi.borders(covered.field);
    return covered;
}

} // namespace

Result<Derived<FieldCoverage>> coverageOf(const Query& query) {
    const Project& project = query.project;
    return query.terrain ? coverageOf(query, sensorPositions(project),
                                      project.only<Sensor>() ? project.only<SensorPlan>()->radius : 0)
                         : Derived<FieldCoverage>{};
}

Result<Derived<FieldCoverage>> coverageOf(const Query& query, const Sites& sites, double radius) {
    TILTH_TRY(const Region field, fieldOf(query.project));
    TILTH_TRY(const auto hectares,
              query.derive({Hash().add("hectares")}, buildHectares, field, georeferenceOf(query.project)));
    return query.derive({Hash().add("coverage")}, buildCoverage, field, *hectares, sites, radius);
}

} // namespace tilth
