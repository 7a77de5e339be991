#pragma once

#include "drawing/SensorDrawing.h"
#include "evaluation/FieldCoverage.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/Moment.h"
#include "evaluation/ScatterInstances.h"
#include "evaluation/ValueSpread.h"
#include "sensors/Season.h"

namespace tilth {

class LandTiles;

enum class Detail { Full, Coarse };

/// What is shown of a project. It belongs to the view, and is not saved.
struct Display {
    bool showSensors = true;
    SensorDisplay sensors;
    const MapKind* map = nullptr; ///< One of the ground's; null for its natural look.
    Overlays overlays;            ///< Their shading follows from the map.
    bool showAids = false;        ///< Markers for nodes with no shape, and a floor grid.
    bool isLenient = false;       ///< A map that cannot be made is a warning, and not a failure.
    bool allowsShaders = false;   ///< Opening a scene runs no code, so only the user may say so.
    Id steered = Id::None;
    Id focus = Id::None; ///< A node for which showsMoreInFocus() holds.

    /// Switches on a map or a kind of lines, by its name for --overlay.
    Result<> show(std::string_view name);

    bool operator==(const Display&) const = default;
};

/// A mask is then shown, a spline measured, and the values behind a bound counted.
bool showsMoreInFocus(const Node& node);

/// What is drawn of one version of a project, with the products that panels tell of. Those that are not shown
/// are null.
struct SceneView {
    Project project;
    Detail detail = Detail::Full;
    Display display;
    DrawList drawList; ///< What does not change with time.
    Derived<SceneInstances> instances;

    Derived<FieldCoverage> covered;
    Derived<RadioNetwork> network;
    Derived<Season> season;
    Derived<Earthworks> earthworks; ///< Of the spline in focus.
    Derived<ValueSpread> spread;    ///< Of the node in focus.
    Warnings warnings;
    // A hasty query may do without these.
    bool lacksReflections = false;
    bool lacksPlants = false;

    std::shared_ptr<const LandTiles> endless; ///< Null unless the land goes on.

    /// All that is drawn. Endless land is made round the eye, if there is one.
    DrawList at(const Moment& moment, std::optional<glm::dvec3> eye = {}) const;
    /// Null without a terrain.
    const SharedGround& ground() const { return drawList.ground; }
};

/// It is Coarse if the query is on a coarser grid, or is hasty and did without something slow. It is Coarse
/// too with a `lender`, whose light, colours and scatter it takes rather than wait for its own.
Result<SceneView> viewOf(const Query& query, const Display& display = {}, const SceneView* lender = nullptr);

} // namespace tilth
