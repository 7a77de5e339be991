#pragma once

#include "tools/Tool.h"

namespace tilth {

/// The sensor or gateway that is under the pointer, or else the sensor whose foot is near it.
const Node* sensorAt(const Project& project, const Pointer& pointer);

/// Selects, drags and adds sensors.
class SensorTool : public Tool {
public:
    /// With `adding`, a single click on free ground adds a sensor; otherwise that takes a double click.
    explicit SensorTool(bool adding = false) : adding_(adding) {}

    std::string hint() const override;
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep click(const Project& project, const Pointer& pointer) override;
    ToolStep doubleClick(const Project& project, const Pointer& pointer) override;

private:
    bool adding_;
    Id held_ = Id::None;
    Point grip_{}; // From the pointer to the sensor, so that it does not jump when picked up.
};

} // namespace tilth
