#pragma once

#include "geo/Georeference.h"
#include "importers/Import.h"
#include "io/Boundaries.h"

namespace tilth {

/// Heights in true metres on square cells, and where their centre lies.
struct ImportedElevation {
    Grid<float> heights;
    double cell = 1;
    std::optional<Georeference> place;
    std::optional<double> nodata;
    ElevationFacts facts;
    std::optional<RasterSource> canopy; ///< Of a point cloud. Its scale leads to metres.
};

/// With a field, a model that is much larger is read only around it.
Result<ImportedElevation> importElevation(const ElevationRequest& request, const Boundary* field,
                                          const Job& job, Warnings& warnings);

} // namespace tilth
