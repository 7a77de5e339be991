#include "window/Workspaces.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/SampleCaps.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "inspector/CompareBar.h"
#include "physics/LawList.h"
#include "physics/PhysicsBar.h"
#include "physics/PhysicsRun.h"
#include "physics/RunPanel.h"
#include "physics/StudyPanel.h"
#include "project/Animation.h"
#include "project/SensorQueries.h"
#include "readings/IrrigationPanel.h"
#include "readings/ReadingsPanel.h"
#include "readings/ThinningPanel.h"
#include "scene/ConsolePanel.h"
#include "scene/ModelRows.h"
#include "scene/SceneBar.h"
#include "scene/Timeline.h"
#include "sensors/CoverageChart.h"
#include "sensors/FarmTable.h"
#include "sensors/LayerPanel.h"
#include "sensors/LinkView.h"
#include "sensors/MapLayer.h"
#include "sensors/PlannerPanel.h"
#include "sensors/SeasonPanel.h"
#include "sensors/SensorBar.h"
#include "sensors/SensorTable.h"
#include "terrain/BandEditor.h"
#include "terrain/BrushBar.h"
#include "terrain/MaterialPalette.h"
#include "terrain/PresetGallery.h"
#include "terrain/Spline.h"
#include "tools/SensorTool.h"
#include "tools/ToolChoice.h"
#include "viewport/ToolHost.h"
#include "viewport/Viewport.h"
#include "viewport/WalkAndFly.h"

#include <QMainWindow>
#include <QSizePolicy>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>

namespace tilth {

Workspaces::Workspaces(const Parts& parts)
    : parts_(parts),
      bottoms_(new QStackedWidget),
      terrainPages_(new QTabWidget),
      brushBar_(new BrushBar(parts.session, parts.results, parts.viewport)),
      sceneBar_(new SceneBar(parts.session, parts.results, parts.viewport, parts.walkAndFly)),
      sensorBar_(new SensorBar(parts.session)),
      run_(new PhysicsRun(parts.session, parts.results, this)) {
    setDrawBase(false);
    setExpanding(false);
    setAccessibleName(tr("Workspaces"));
    addPage("terrain", tr("Terrain"), {tr("Colour bands"), 150, makeTerrainPage(), brushBar_});
    addPage("entity", tr("Scene"), {tr("Timeline and console"), 190, makeScenePage(), sceneBar_});
    addPage("sensors", tr("Sensors"), {tr("Sensors"), 200, makeSensorPage(), sensorBar_});
    addPage("physics", tr("Physics"),
            {tr("Runs and studies"), 200, makePhysicsPage(),
             new PhysicsBar(parts.session, *run_, parts.viewport)});
    connect(brushBar_, &BrushBar::toolChanged, this, &Workspaces::chooseTool);
    connect(run_, &PhysicsRun::stateChanged, this, &Workspaces::chooseTool);
    connect(&parts.session, &Session::projectChanged, this, [this] {
        const auto* flood = parts_.session.project().only<FloodStudy>();
        if (const bool hasSource = flood && flood->inflow > 0;
            std::exchange(floodHasSource_, hasSource) != hasSource)
            chooseTool();
    });
    parts.bottom.setWidget(bottoms_);
    parts.inspector.setPanel(SensorPlan::kind(), new PlannerPanel(parts.session, parts.results));

    connect(this, &QTabBar::currentChanged, this, &Workspaces::enter);
    connect(&parts.session, &Session::replaced, this, [this] {
        setCurrent(workspaceFor(parts_.session.project()));
        // A map of the last scene's season would be taken for the new one's own colour.
        Display display = parts_.results.display();
        display.sensors.map = SensorDisplay{}.map;
        parts_.results.setDisplay(display);
        enter();
    });
    connect(&parts.session, &Session::selectionChanged, this, [this] {
        setCurrent(workspaceOfSelection().value_or(current()));
        chooseTool();
        showFocus();
    });
    enter();
}

void Workspaces::addPage(std::string_view icon, const QString& name, const Page& page) {
    addTab(themedIcon(icon), name);
    pages_.push_back(page);
    bottoms_->addWidget(page.bottom);
    page.bar->setWindowTitle(name);
    parts_.bars.addWidget(page.bar);
}

QWidget* Workspaces::makeTerrainPage() {
    auto* gallery = new PresetGallery;
    connect(gallery, &PresetGallery::chosen, this, &Workspaces::presetChosen);
    terrainPages_->setDocumentMode(true);
    terrainPages_->setTabPosition(QTabWidget::South);
    terrainPages_->addTab(new BandEditor(parts_.session, parts_.results), tr("Colour bands"));
    auto* palette = new MaterialPalette(parts_.session, parts_.results);
    connect(palette, &MaterialPalette::picked, brushBar_, &BrushBar::beginPainting);
    terrainPages_->addTab(palette, tr("Materials"));
    terrainPages_->addTab(gallery, tr("Presets"));

    connect(terrainPages_, &QTabWidget::currentChanged, this, [this](int index) {
        pages_[int(Workspace::Terrain)].title = terrainPages_->tabText(index);
        parts_.bottom.setWindowTitle(pages_[currentIndex()].title);
    });

    parts_.inspector.addHeader(new CompareBar(parts_.session, parts_.results));
    const auto showSpread = [this] {
        if (const SceneView& view = parts_.results.latest(); view.spread)
            parts_.inspector.showSpread(view.display.focus, *view.spread);
    };
    connect(&parts_.results, &LiveResults::changed, this, showSpread);
    connect(&parts_.session, &Session::selectionChanged, this, showSpread);

    auto* earthworks = makeTextLabel();
    earthworks->setContentsMargins(0, 0, 0, 8);
    parts_.inspector.setNote(SplineLayer::kind(), earthworks);
    connect(&parts_.results, &LiveResults::changed, earthworks, [this, earthworks] {
        const Earthworks works =
            parts_.results.latest().earthworks ? *parts_.results.latest().earthworks : Earthworks{};
        const auto whole = [](double number) { return toQString(withThousands(std::llround(number))); };
        earthworks->setText(
            tr("%1 m long, %4% at its steepest\nCut %2 m³, fill %3 m³")
                .arg(whole(works.length), whole(works.cut), whole(works.fill), whole(works.steepest)));
    });
    auto* caps = makeTextLabel();
    parts_.inspector.setNote(Terrain::kind(), caps);
    connect(&parts_.results, &LiveResults::changed, caps, [this, caps] {
        const Query query(parts_.session.project());
        QString text = tr("%1 x %2 m").arg(query.shape.width).arg(query.shape.depth);
        for (std::string cap : capsOn(query, CapsOf::CoveredGround)) {
            cap[0] = char(std::toupper(static_cast<unsigned char>(cap[0])));
            text += '\n' + toQString(cap) + '.';
        }
        caps->setText(text);
    });
    caps->setContentsMargins(0, 0, 0, 8);
    return terrainPages_;
}

void Workspaces::showPresets() {
    setCurrent(Workspace::Terrain);
    terrainPages_->setCurrentIndex(2);
}

void Workspaces::setWelcomePage(QWidget* page) {
    terrainPages_->addTab(page, tr("Welcome"));
}

void Workspaces::showWelcome() {
    setCurrent(Workspace::Terrain);
    terrainPages_->setCurrentIndex(3);
}

void Workspaces::showFocus() {
    const Node* node = parts_.session.selected();
    Display display = parts_.results.display();
    display.focus = node && showsMoreInFocus(*node) ? node->id : Id::None;
    parts_.results.setDisplay(display);
}

QWidget* Workspaces::makeScenePage() {
    auto* timeline = new Timeline(parts_.session, parts_.results, parts_.viewport);
    connect(this, &QTabBar::currentChanged, timeline, &Timeline::leave);
    connect(&parts_.walkAndFly, &WalkAndFly::modeChanged, timeline, &Timeline::leave);
    parts_.inspector.addHeader(new ModelRows(parts_.session, parts_.results, parts_.inspector));
    console_ = new ConsolePanel(parts_.session);
    scenePages_ = new QTabWidget;
    scenePages_->setDocumentMode(true);
    scenePages_->setTabPosition(QTabWidget::South);
    scenePages_->addTab(timeline, tr("Timeline"));
    scenePages_->addTab(console_, tr("Console"));
    return scenePages_;
}

QWidget* Workspaces::makeSensorPage() {
    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->setTabPosition(QTabWidget::South);
    pages->addTab(new SensorTable(parts_.session, parts_.results), tr("Table"));
    pages->addTab(new FarmTable(parts_.session, parts_.results), tr("Fields"));
    const int layers = pages->addTab(new LayerPanel(parts_.session, parts_.results), tr("Layers and zones"));
    connect(&parts_.session, &Session::selectionChanged, pages, [this, pages, layers] {
        if (const Node* node = parts_.session.selected(); node && node->as<MapLayer>())
            pages->setCurrentIndex(layers);
    });
    pages->addTab(new CoverageChart(parts_.session,
                                    [&session = parts_.session] { return questionFor(session.project()); }),
                  tr("Coverage and cost"));
    const int radio = pages->addTab(new LinkView(parts_.session, parts_.results), tr("Radio link"));
    pages->addTab(new SeasonPanel(parts_.session, parts_.results), tr("Season"));
    const int readings = pages->addTab(new ReadingsPanel(parts_.session, parts_.results), tr("Readings"));
    pages->addTab(new ThinningPanel(parts_.session), tr("Fewer"));
    pages->addTab(new IrrigationPanel(parts_.session), tr("Irrigation"));
    const auto offerWhatNeedsReadings = [this, pages, readings] {
        for (const int later : {readings + 1, readings + 2})
            if (const bool hasAny = parts_.session.project().only<ProbeLog>();
                hasAny != pages->isTabVisible(later))
                pages->setTabVisible(later, hasAny);
    };
    offerWhatNeedsReadings();
    connect(&parts_.session, &Session::projectChanged, pages, offerWhatNeedsReadings);
    connect(&parts_.session, &Session::selectionChanged, pages, [this, pages, readings] {
        if (const Node* node = parts_.session.selected();
            node && (node->as<ProbeLog>() || node->as<Readings>()))
            pages->setCurrentIndex(readings);
    });
    connect(sensorBar_, &SensorBar::gatewayPlaced, pages, [pages, radio] { pages->setCurrentIndex(radio); });
    return pages;
}

QWidget* Workspaces::makePhysicsPage() {
    auto* run = new QSplitter;
    run->addWidget(new LawList(parts_.session, *run_));
    run->addWidget(new RunPanel(parts_.session, *run_));
    run->setSizes({320, 480});
    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->setTabPosition(QTabWidget::South);
    pages->addTab(run, tr("Laws and recording"));
    connect(run_, &PhysicsRun::stateChanged, pages, [this, pages] {
        if (run_->isPlaying())
            pages->setCurrentIndex(0);
    });
    for (const Kind* study : {&Rockfall::kind(), &FloodStudy::kind()}) {
        const int index =
            pages->addTab(new StudyPanel(parts_.session, parts_.results, *study), translated(study->label));
        connect(&parts_.session, &Session::selectionChanged, pages, [this, pages, study, index] {
            if (const Node* node = parts_.session.selected(); node && &node->kind() == study)
                pages->setCurrentIndex(index);
        });
    }
    return pages;
}

void Workspaces::showConsole() {
    setCurrent(Workspace::Scene);
    scenePages_->setCurrentWidget(console_);
    console_->setFocus();
}

std::optional<Workspace> Workspaces::workspaceOfSelection() const {
    const Node* node = parts_.session.selected();
    if (!node)
        return std::nullopt;
    const std::vector<Workspace>& its = findNodeKind(node->kind().name)->workspaces;
    // What has keys can be worked on beside the timeline.
    const bool isKeyed = current() == Workspace::Scene &&
                         std::ranges::any_of(parts_.session.project().children(node->id),
                                             [](const Node* child) { return child->as<Track>() != nullptr; });
    return isKeyed || its.empty() || std::ranges::count(its, current()) > 0 ? current() : its.front();
}

void Workspaces::enter() {
    const bool sensors = current() == Workspace::Sensors;
    parts_.walkAndFly.stop();
    run_->reset();
    if (workspaceOfSelection() != current())
        parts_.session.select(subjectOf(parts_.session.project(), current()));
    parts_.inspector.showPanel(sensors ? &SensorPlan::kind() : nullptr);

    const Page& shown = pages_[currentIndex()];
    parts_.bottom.setWindowTitle(shown.title);
    bottoms_->setCurrentWidget(shown.bottom);
    for (const Page& page : pages_) {
        // A stack is as tall as its tallest page, unless the hidden ones are told not to count.
        page.bottom->setSizePolicy(QSizePolicy::Preferred,
                                   &page == &shown ? QSizePolicy::Preferred : QSizePolicy::Ignored);
        page.bar->setVisible(&page == &shown);
    }
    if (auto* main = qobject_cast<QMainWindow*>(parts_.bottom.parentWidget()))
        main->resizeDocks({&parts_.bottom}, {shown.height}, Qt::Vertical);

    Display display = parts_.results.display();
    display.showSensors = sensors;
    display.showAids = current() == Workspace::Scene || current() == Workspace::Physics;
    parts_.results.setDisplay(display);
    chooseTool();
}

void Workspaces::chooseTool() {
    const Node* node = parts_.session.selected();
    // A box selection changes the selection while its tool is at work, so that tool must stay.
    if (current() == Workspace::Terrain && brushBar_->tool())
        parts_.tools.setUsualTool(brushBar_->tool());
    else if (const auto own = toolToEdit(node, [this] { return parts_.results.latest().ground(); }))
        parts_.tools.setUsualTool(own);
    else if (run_->hasStarted())
        parts_.tools.setUsualTool(run_->tool());
    else if (current() == Workspace::Scene || current() == Workspace::Physics)
        parts_.tools.setUsualTool(sceneBar_->tool());
    else
        parts_.tools.setUsualTool(current() == Workspace::Sensors ? std::make_shared<SensorTool>() : nullptr);
}

} // namespace tilth
