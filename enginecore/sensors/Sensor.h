#pragma once

#include "base/Settings.h"

namespace tilth {

/// A probe. It stands on the ground, so it has no height of its own. Its node's name is its id in exports.
struct Sensor {
    double east = 0;
    double north = 0;

    static const Kind& kind();
    Point position() const { return {east, north}; }
};

enum class Layout { Lloyd, Grid };
enum class Goal { Count, Coverage };

/// Holds the sensors, and the question that the planner answers.
struct SensorPlan {
    Layout layout = Layout::Lloyd;
    Goal goal = Goal::Count;
    int count = 24;
    double coverage = 100;
    double radius = 0;
    int seed = 1;

    static const Kind& kind();
};

} // namespace tilth
