#pragma once

#include "base/Grid.h"
#include "base/Settings.h"
#include "sensors/Coverage.h"
#include "sensors/Handover.h"

namespace tilth {

/// A probe. It stands on the ground, so it has no height of its own. Its node's name is its id in exports.
struct Sensor {
    double east = 0;
    double north = 0;
    bool locked = false;
    std::string reason;
    std::string depths;
    std::string attributes; ///< A JSON object, or nothing.

    static const Kind& kind();
    Result<> check() const { return Handover::checkDepths(depths); }
    /// One that is moved no longer stands there for the planner's reason.
    void follow(const std::vector<Assignment>& changes);
    Point position() const { return {east, north}; }
};

enum class Layout { Cover, Lloyd, Hex, Grid, Zones, Hypercube };
enum class Goal { Count, Coverage };
enum class Weighting { None, Slope, Map, Wetness, Flow };

/// Holds the sensors, and the question that the planner answers.
struct SensorPlan {
    Layout layout = Layout::Cover;
    Goal goal = Goal::Coverage;
    int count = 24;
    double coverage = 100;
    double radius = 0;
    Weighting weighting = Weighting::None;
    double setback = 0;
    double spacing = 0;
    double maxSlope = 90;
    double cost = 300;
    int seed = 1;
    double minMargin = 0;
    int leastPerField = 1;
    std::string layers;

    static const Kind& kind();
};

} // namespace tilth
