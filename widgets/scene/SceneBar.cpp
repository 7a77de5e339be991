#include "scene/SceneBar.h"

#include "common/Actions.h"
#include "viewport/Viewport.h"
#include "viewport/WalkAndFly.h"

#include <QAction>
#include <QActionGroup>

namespace tilth {

SceneBar::SceneBar(Session& session, LiveResults& results, Viewport& viewport, WalkAndFly& walkAndFly)
    : viewport_(viewport), step_(new QDoubleSpinBox) {
    tool_ = std::make_shared<SceneTool>([this, &session, &results] {
        return SceneTool::Context{viewport_.view(), results.frame(), session.selection(), options_};
    });
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* modes = new QActionGroup(this);
    const auto addMode = [&](const char* name, const QString& text, Qt::Key key, Gizmo::Mode mode) {
        QAction* action = modes->addAction(addNamedAction(*this, name, text, key, [this, mode] {
            options_.mode = mode;
            showOptions();
        }));
        action->setCheckable(true);
        action->setChecked(mode == options_.mode);
    };
    addMode("move", tr("Move"), Qt::Key_W, Gizmo::Mode::Move);
    addMode("rotate", tr("Rotate"), Qt::Key_E, Gizmo::Mode::Rotate);
    addMode("scale", tr("Scale"), Qt::Key_R, Gizmo::Mode::Scale);
    addSeparator();
    const auto addSwitch = [&](const char* name, const QString& text, Qt::Key key,
                               bool GizmoOptions::* option) {
        addNamedAction(*this, name, text, key, [this, option] {
            options_.*option = !(options_.*option);
            showOptions();
        })->setCheckable(true);
    };
    addSwitch("local", tr("Local axes"), Qt::Key_T, &GizmoOptions::local);
    addSwitch("snap", tr("Snap"), Qt::Key_Y, &GizmoOptions::snaps);
    step_->setRange(0.01, 1000);
    step_->setToolTip(tr("The step to snap to. Holding Control turns snapping round."));
    step_->setAccessibleName(tr("Snap step"));
    connect(step_, &QDoubleSpinBox::valueChanged, this, [this](double step) { snapStep() = step; });
    addWidget(step_);
    addSeparator();
    addNamedAction(*this, "fly", tr("Fly"), QKeySequence("Shift+F"), [&walkAndFly] { walkAndFly.fly(); });
    addNamedAction(*this, "walk", tr("Walk"), QKeySequence("Shift+G"), [&walkAndFly] { walkAndFly.walk(); });
    showOptions();
}

double& SceneBar::snapStep() {
    return options_.mode == Gizmo::Mode::Move     ? options_.metres
           : options_.mode == Gizmo::Mode::Rotate ? options_.degrees
                                                  : options_.share;
}

void SceneBar::showOptions() {
    step_->setValue(snapStep());
    step_->setSuffix(options_.mode == Gizmo::Mode::Move     ? " m"
                     : options_.mode == Gizmo::Mode::Rotate ? "°"
                                                            : " ×");
    viewport_.updateOverlays();
}

} // namespace tilth
