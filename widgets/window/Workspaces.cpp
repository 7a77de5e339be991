#include "window/Workspaces.h"

#include "common/Theme.h"
#include "project/OutlineTools.h"
#include "sensors/PlannerPanel.h"
#include "terrain/BandEditor.h"
#include "viewport/ToolHost.h"

#include <QDockWidget>
#include <QStackedWidget>

namespace tilth {

Workspaces::Workspaces(Session& session, LiveResults& results, ToolHost& tools, Inspector& inspector,
                       QDockWidget& bottom)
    : session_(session),
      results_(results),
      tools_(tools),
      inspector_(inspector),
      bottom_(bottom),
      pages_(new QStackedWidget) {
    setDrawBase(false);
    setExpanding(false);
    setAccessibleName(tr("Workspaces"));
    addTab(themedIcon("terrain"), tr("Terrain"));
    addTab(themedIcon("sensors"), tr("Sensors"));
    pages_->addWidget(new BandEditor(session, results));
    bottom.setWidget(pages_);
    inspector.setPanel(SensorPlan::kind(), new PlannerPanel(session, results));

    connect(this, &QTabBar::currentChanged, this, &Workspaces::enter);
    connect(&session, &Session::replaced, this, &Workspaces::enter);
    connect(&session, &Session::selectionChanged, this, [this] {
        setCurrent(workspaceOfSelection().value_or(current()));
        chooseTool();
    });
    enter();
}

std::optional<Workspace> Workspaces::workspaceOfSelection() const {
    const Node* node = session_.selected();
    if (!node)
        return std::nullopt;
    if (outlineOf(node))
        return current();
    return node->as<SensorPlan>() || node->as<Sensor>() ? Workspace::Sensors : Workspace::Terrain;
}

void Workspaces::enter() {
    const bool sensors = current() == Workspace::Sensors;
    const Project& project = session_.project();
    if (workspaceOfSelection() != current()) {
        const Node* subject = project.only(sensors ? SensorPlan::kind() : Terrain::kind());
        if (const auto layers =
                subject && !sensors ? project.children(subject->id) : std::vector<const Node*>{};
            !layers.empty())
            subject = layers.front();
        session_.select(subject ? subject->id : Id::None);
    }
    inspector_.setIdleKind(sensors ? &SensorPlan::kind() : nullptr);
    bottom_.setWindowTitle(tr("Colour bands"));
    bottom_.setVisible(!sensors);

    Display display = results_.display();
    display.showSensors = sensors;
    results_.setDisplay(display);
    chooseTool();
}

void Workspaces::chooseTool() {
    const Node* node = session_.selected();
    tools_.setUsualTool(outlineOf(node) ? std::make_unique<OutlineEditTool>(node->id) : nullptr);
}

} // namespace tilth
