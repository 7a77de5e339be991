#pragma once

#include "evaluation/Evaluator.h"
#include "terrain/ClassicErosion.h"
#include "terrain/Drainage.h"
#include "terrain/Erosion.h"
#include "terrain/GroundLight.h"
#include "terrain/Landforms.h"
#include "terrain/Spline.h"
#include "terrain/Sun.h"

// The ground and what follows from its heights alone, each on the query's grid.
namespace tilth {

/// Null if the project has no terrain. The others need one.
Result<Derived<Ground>> groundOf(const Query& query);

/// What groundOf() would have to paint, in samples of plain noise.
double workForGround(const Query& query);

/// For exports, which never hold the whole grid.
Result<Painter> heightPainterOf(const Query& query);
Result<Derived<HeightStatistics>> heightStatisticsOf(const Query& query);

Result<Derived<Drainage>> drainageOf(const Query& query);
/// The same with the voids filled, so that water crosses them.
Result<Derived<Drainage>> filledDrainageOf(const Query& query);

/// Of the highest erosion layer; null if there is none.
Result<std::shared_ptr<const ErosionMaps>> erosionMapsOf(const Query& query);

/// Of the land above the scene's water.
Result<Derived<Landforms>> landformsOf(const Query& query);

/// What moving earth for a spline takes.
struct Earthworks {
    double length = 0;
    double cut = 0; ///< Cubic metres.
    double fill = 0;
    double steepest = 0; ///< Per cent.
    Course course;       ///< As it is laid.
};

/// Zero while the spline, or a group that holds it, is hidden.
Result<Derived<Earthworks>> earthworksOf(const Query& query, const Node& spline);

/// How many visible layers lie under this one, or under the layer that holds it. For any other node, all of
/// them and the limits.
size_t levelOf(const Query& query, const Node& node);

/// Of the terrain's centre; nothing for a scene that lies nowhere on the earth.
Result<Derived<std::optional<Point>>> lonLatOf(const Query& query);

/// A scene that lies on the earth has the sun of its own latitude.
Result<Sun> sunOf(const Query& query);
Result<Derived<GroundLight>> groundLightOf(const Query& query);

} // namespace tilth
