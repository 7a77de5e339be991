#pragma once

#include "session/LiveResults.h"
#include "tools/SceneTool.h"

#include <QDoubleSpinBox>
#include <QToolBar>

namespace tilth {

class WalkAndFly;
class Viewport;

/// The Scene workspace's tools, over the viewport.
class SceneBar : public QToolBar {
    Q_OBJECT
public:
    SceneBar(Session& session, LiveResults& results, Viewport& viewport, WalkAndFly& walkAndFly);
    /// It follows the bar's options.
    const std::shared_ptr<Tool>& tool() const { return tool_; }

private:
    double& snapStep();
    void showOptions();

    Viewport& viewport_;
    GizmoOptions options_;
    QDoubleSpinBox* step_;
    std::shared_ptr<Tool> tool_;
};

} // namespace tilth
