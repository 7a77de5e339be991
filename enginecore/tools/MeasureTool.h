#pragma once

#include "tools/Tool.h"

namespace tilth {

/// Picks the two ends of a line on the ground. It changes nothing in the project.
class MeasureTool : public Tool {
public:
    /// Told of the line whenever it has both ends, and when one is dragged.
    explicit MeasureTool(std::function<void(Point, Point)> measured) : measured_(std::move(measured)) {}

    std::string hint() const override;
    ToolMarks marks(const Project&) const override { return {ends_, ends_.size() == 1}; }
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep click(const Project& project, const Pointer& pointer) override;

private:
    std::function<void(Point, Point)> measured_;
    std::vector<Point> ends_;
    size_t held_ = 0;
};

} // namespace tilth
