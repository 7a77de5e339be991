#pragma once

#include "base/Job.h"
#include "geo/Georeference.h"
#include "geo/GridPlacement.h"
#include "terrain/GridShape.h"

// Bringing things from their own coordinate system into a scene's.
namespace tilth {

/// Whether the system's lengths are within 0.1% of the ground's over the extent.
Result<bool> isTrueToGround(const Crs& crs, const Extent& extent);

struct SceneFrame {
    Georeference place;
    glm::dvec2 size; ///< Metres.
};

/// A frame in true metres, centred on an extent. It keeps the extent's own system if that is true to the
/// ground. Otherwise it is a local projection, in which north is up, or with `preferUtm` the UTM zone.
Result<SceneFrame> chooseSceneFrame(const std::optional<Crs>& crs, const Extent& extent, bool preferUtm,
                                    Warnings& warnings);

/// Calls `visit(column, row, place)` from many threads for each sample of `shape` that has a place in a
/// source grid, where that grid's samples are at whole numbers.
Result<> forEachSourcePlace(const GridShape& shape, const Georeference& scene, std::string_view sourceCrs,
                            const GridPlacement& source, const Job& job,
                            const std::function<void(int, int, glm::dvec2)>& visit);

/// The part of a source grid that lies under an extent of the scene. It fails if there is none.
Result<Window> windowOver(const Extent& extent, const Georeference& scene, std::string_view sourceCrs,
                          const GridPlacement& source, const Window& whole);

/// Fails, naming the likely cause, unless some of `extent` maps into `target`.
Result<> checkOverlap(const Extent& extent, const PointMap& map, const Extent& target, std::string_view what,
                      std::string_view crsFlag);

} // namespace tilth
