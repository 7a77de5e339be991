#include "window/Workspaces.h"

#include "common/Theme.h"
#include "project/OutlineTools.h"
#include "project/SensorEdits.h"
#include "project/SensorTool.h"
#include "sensors/CoverageChart.h"
#include "sensors/PlannerPanel.h"
#include "sensors/SensorTable.h"
#include "sensors/WeightMap.h"
#include "terrain/BandEditor.h"
#include "viewport/ToolHost.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QTabWidget>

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
    auto* sensorPages = new QTabWidget;
    sensorPages->setDocumentMode(true);
    sensorPages->setTabPosition(QTabWidget::South);
    sensorPages->addTab(new SensorTable(session, results), tr("Table"));
    sensorPages->addTab(new CoverageChart(session, [&session] { return questionFor(session.project()); }),
                        tr("Coverage and cost"));
    pages_->addWidget(sensorPages);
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
    if (outlineOf(node) || node->as<WeightMap>())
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
    inspector_.showPanel(sensors ? &SensorPlan::kind() : nullptr);
    bottom_.setWindowTitle(sensors ? tr("Sensors") : tr("Colour bands"));
    pages_->setCurrentIndex(currentIndex());
    // A stack is as tall as its tallest page, unless the hidden ones are told not to count.
    for (int index = 0; index < pages_->count(); ++index)
        pages_->widget(index)->setSizePolicy(
            QSizePolicy::Preferred, index == currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored);
    if (auto* main = qobject_cast<QMainWindow*>(bottom_.parentWidget()))
        main->resizeDocks({&bottom_}, {sensors ? 200 : 120}, Qt::Vertical);

    Display display = results_.display();
    display.showSensors = sensors;
    results_.setDisplay(display);
    chooseTool();
}

void Workspaces::chooseTool() {
    const Node* node = session_.selected();
    if (outlineOf(node))
        tools_.setUsualTool(std::make_unique<OutlineEditTool>(node->id));
    else
        tools_.setUsualTool(current() == Workspace::Sensors ? std::make_unique<SensorTool>() : nullptr);
}

} // namespace tilth
