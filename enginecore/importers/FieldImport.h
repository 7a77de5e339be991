#pragma once

#include "geo/Georeference.h"
#include "importers/Import.h"
#include "io/Boundaries.h"

namespace tilth {

/// A field in a file, as it is offered to the user.
struct FieldChoice {
    std::string id;
    std::string name;
    double hectares = 0;
    Region outline; ///< In proportion, in no particular frame.
};

Result<std::vector<FieldChoice>> listFields(const FieldRequest& request);

/// All the file's polygons, lines and points, each with its coordinate system settled.
Result<std::vector<Boundary>> readFeatures(const FieldRequest& request);

/// The requested field, with its coordinate system settled. That stays empty for plain metres.
Result<Boundary> chooseField(const FieldRequest& request);

/// In the scene's frame, and repaired with a warning if need be.
Result<Region> placeField(const Boundary& field, const Georeference& scene, Warnings& warnings);

} // namespace tilth
