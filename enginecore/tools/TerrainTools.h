#pragma once

#include "operations/Brush.h"
#include "terrain/Spline.h"
#include "tools/Tool.h"

namespace tilth {

/// Shift turns raising into lowering and painting into erasing, and the other way round.
class BrushTool : public Tool {
public:
    struct Context {
        Brush brush;
        Id target;
        SharedGround ground;
    };
    explicit BrushTool(std::function<Context()> context) : context_(std::move(context)) {}

    std::string hint() const override {
        return "Drag on the ground; Shift does the opposite. [ and ] change the radius, and middle-drag "
               "orbits.";
    }
    ToolMarks marks(const Project& project) const override;
    bool hover(const Project& project, const Pointer& pointer) override;
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep click(const Project& project, const Pointer& pointer) override { return drag(project, pointer); }
    ToolStep doubleClick(const Project& project, const Pointer& pointer) override {
        return grab(project, pointer) ? drag(project, pointer) : ToolStep{};
    }
    void letGo() override { stroke_.reset(); }

private:
    std::function<Context()> context_;
    std::optional<Point> place_;
    std::optional<Result<BrushStroke>> stroke_;
};

/// Draws a new spline, click by click.
class SplineDrawTool : public Tool {
public:
    explicit SplineDrawTool(SplineLayer::Type type) : type_(type) {}

    std::string hint() const override {
        return "Click along the way. Double-click or press Return to finish, or Escape to give up.";
    }
    ToolMarks marks(const Project&) const override {
        return {.handles = points_, .joined = true, .open = true};
    }
    ToolStep click(const Project& project, const Pointer& pointer) override;
    ToolStep doubleClick(const Project& project, const Pointer&) override { return confirm(project); }
    ToolStep confirm(const Project& project) override;

private:
    SplineLayer::Type type_;
    std::vector<Point> points_;
};

/// Puts a lake where the user clicks.
class LakeTool : public Tool {
public:
    std::string hint() const override { return "Click in a basin to fill it, or press Escape to give up."; }
    ToolStep click(const Project& project, const Pointer& pointer) override;
};

} // namespace tilth
