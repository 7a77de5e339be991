#pragma once

#include "base/Limits.h"
#include "project/Dressing.h"
#include "project/Network.h"
#include "project/SensorDrawing.h"
#include "project/Stage.h"
#include "sensors/Season.h"

namespace tilth {

enum class Detail { Full, Coarse };

/// What is shown of a project. It belongs to the view, and is not saved.
struct Display {
    bool showSensors = true;
    SensorDisplay sensors;
    Overlays overlays;
    bool showAids = false; ///< Markers for nodes with no shape, and a floor grid.
    Id steered = Id::None;
    Id focus = Id::None; ///< A mask to show, or a spline to measure.

    bool operator==(const Display&) const = default;
};

/// All that follows from one version of a project.
struct Evaluation {
    Project project;
    Detail detail = Detail::Full;
    Display display;
    std::shared_ptr<const Survey> survey; ///< Null without a field.
    DrawList drawList;                    ///< What does not change with time.
    std::shared_ptr<const Stage> stage;   ///< Null only before anything was evaluated.

    std::shared_ptr<const Network> network; ///< Null unless sensors are shown.
    std::shared_ptr<const Season>
        season; ///< Null too, unless the project has weather or a map of it is asked for.
    std::optional<Earthworks> earthworks; ///< Of the spline in focus.
    Warnings warnings;

    /// All that is drawn.
    DrawList at(const Moment& moment) const;

    /// Null without a terrain.
    const SharedGround& ground() const { return drawList.ground; }
};

/// A pure function of its first three arguments: the cache and the thread count change only its speed.
Result<Evaluation> evaluate(const Project& project, const Display& display, Detail detail, StageCache& cache,
                            const Job& job);

/// Whether a coarse result would come noticeably sooner than the full one.
bool needsCoarsePass(const Project& project, StageCache& cache);

} // namespace tilth
