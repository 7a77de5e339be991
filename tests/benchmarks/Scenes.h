#pragma once

#include "project/Project.h"

// The scenes that several benchmarks work on.
namespace tilth::bench {

/// The default preset, with so many samples a side.
Project hillsWith(int side);
/// The same, with one more layer on top.
Project hillsWith(int side, const Settings& layer);
/// Boxes with no terrain; the root counts among the nodes.
Project boxesWith(int nodes);
/// At random on 1025 x 1025 samples, with a gateway. The newest node is a sensor.
Project sensorsWith(int count);

} // namespace tilth::bench
