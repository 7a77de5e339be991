#pragma once

#include "render/DrawList.h"
#include "tools/Gizmo.h"

namespace tilth {

/// How the gizmo behaves. It belongs to the view, and is not saved.
struct GizmoOptions {
    Gizmo::Mode mode = Gizmo::Mode::Move;
    bool local = false;
    bool snaps = false; ///< Control turns this round.
    double metres = 1;
    double degrees = 15;
    double share = 0.1;
};

/// Selects by click or box, and drags the selection by its gizmo or along the ground.
class SceneTool : public Tool {
public:
    struct Context {
        View view;
        const DrawList& list;
        const std::vector<Id>& selection;
        GizmoOptions options;
    };
    explicit SceneTool(std::function<Context()> context) : context_(std::move(context)) {}

    std::string hint() const override;
    bool reachesSky() const override { return true; }
    ToolMarks marks(const Project& project) const override;
    bool hover(const Project& project, const Pointer& pointer) override;
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep click(const Project& project, const Pointer& pointer) override;
    void letGo() override { box_.reset(); }

private:
    std::optional<Gizmo> gizmoFor(const Project& project) const;
    ToolStep dragHandle(const Project& project, const Pointer& pointer, bool snaps) const;
    ToolStep slide(const Project& project, const Pointer& pointer, bool snaps) const;
    ToolStep selectInBox(const Project& project, const Pointer& pointer);

    std::function<Context()> context_;
    std::optional<Gizmo::Handle> handle_;
    Pointer start_;
    bool slides_ = false;
    std::optional<Extent> box_;
};

} // namespace tilth
