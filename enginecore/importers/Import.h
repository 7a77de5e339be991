#pragma once

#include "io/RasterReader.h"
#include "project/Project.h"

// What is given in a request wins over what a file says. Messages name the flag that answers them.
namespace tilth {

/// In place of a coordinate system: the numbers are metres, on no particular map.
constexpr std::string_view localCrsName = "local";

struct ElevationRequest {
    Path file;
    std::optional<std::string> crs;
    std::optional<std::string> heightUnit;
    std::optional<double> nodata;
    std::optional<Range> range; ///< The heights of a picture's lowest and highest possible level.
    std::optional<double> cell; ///< Of a picture; a placed grid is resampled to it.
    std::optional<std::string> encoding;
    std::optional<bool> southFirst;
    RawLayout raw;
    bool fillVoids = false;
    std::vector<Path> moreTiles;
    TableOptions tables;
};

struct FieldRequest {
    Path file;
    std::optional<std::string> feature;
    std::optional<std::string> crs;
    TableOptions tables;
    std::vector<std::string> moreFeatures; ///< `feature` may also be "all".
};

struct ImportRequest {
    std::optional<ElevationRequest> elevation;
    std::optional<FieldRequest> field;
    std::optional<Path> photo;
    std::optional<double> flatCell;  ///< Of the flat ground under a field that comes alone.
    std::optional<glm::ivec3> bands; ///< The photo's red, green and blue.
};

/// How an elevation file was read, for the user to check.
struct ElevationFacts {
    std::string format;
    int columns = 0;
    int rows = 0;
    std::string crs;
    std::string heightUnit;
    bool resampled = false;
    bool cropped = false;
    bool hasCanopy = false;
};

struct Imported {
    Project project;
    std::optional<ElevationFacts> elevation;
};

/// An import replaces only what it brings. Elevation sets the terrain's grid and takes the place of earlier
/// elevation, or else hides the layers that generated the land. A field that misses the scene's ground, and
/// has no elevation, brings flat ground. All else is kept, at its place on the earth.
Result<Imported> importInto(const Project& project, const ImportRequest& request, const Job& job,
                            Warnings& warnings);

} // namespace tilth
