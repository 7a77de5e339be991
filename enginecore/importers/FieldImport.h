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
    Region outline; ///< In proportion, in a frame that all of the file's share.
};

Result<std::vector<FieldChoice>> listFields(const FieldRequest& request);

/// All the file's polygons, lines and points, each with its coordinate system settled.
Result<std::vector<Boundary>> readFeatures(const FieldRequest& request);

/// The requested fields, all in the coordinate system of the first. That stays empty for plain metres.
Result<std::vector<Boundary>> chooseFields(const FieldRequest& request);

/// In the scene's frame, and repaired with a warning if need be.
Result<Region> placeField(const Boundary& field, const Georeference& scene, Warnings& warnings);

} // namespace tilth
