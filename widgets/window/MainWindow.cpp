#include "window/MainWindow.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "files/ExportDialog.h"
#include "files/ImportDialog.h"
#include "files/TableDialog.h"
#include "io/Boundaries.h"
#include "io/ModelReader.h"
#include "io/RasterReader.h"
#include "io/Waypoints.h"
#include "outliner/Outliner.h"
#include "project/NodeKinds.h"
#include "project/SceneGraph.h"
#include "readings/ReadingsPanel.h"
#include "scene/SceneActions.h"
#include "sensors/PlanFiles.h"
#include "sensors/SeasonPanel.h"
#include "tools/MeasureTool.h"
#include "viewport/LegendView.h"
#include "viewport/MapLabels.h"
#include "viewport/NoticeBanner.h"
#include "viewport/ProfileView.h"
#include "viewport/StatisticsView.h"
#include "viewport/ToolHost.h"
#include "viewport/Viewport.h"
#include "viewport/WalkAndFly.h"
#include "window/Menus.h"
#include "window/StatusBar.h"
#include "window/TypingGuard.h"
#include "window/WelcomePage.h"
#include "window/Workspaces.h"

#include <QApplication>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDockWidget>
#include <QFileInfo>
#include <QLineEdit>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSurfaceFormat>
#include <QUrl>
#include <QVBoxLayout>

namespace tilth {
namespace {

/// Other programs' XML is a boundary, or describes a raster.
bool isSceneFile(const Path& file) {
    const Result<std::string> start = readFile(file, 4000);
    return extensionOf(file) == ".xml" && lowerCase(file.stem().string()) != "taskdata" &&
           !file.string().ends_with(".aux.xml") &&
           (!start || start->find("opengis.net/gml") == std::string::npos);
}

} // namespace

void prepareApplication() {
    QSurfaceFormat format;
    format.setRenderableType(
        QSurfaceFormat::OpenGL); // Under Wayland, some drivers would offer OpenGL ES first.
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setOrganizationName("tilth");
    QCoreApplication::setApplicationName("tilth-editor");
    QCoreApplication::setApplicationVersion(TILTH_VERSION);
}

MainWindow::MainWindow()
    : viewport_(new Viewport(results_)),
      tools_(new ToolHost(session_, *viewport_)),
      walkAndFly_(new WalkAndFly(session_, results_, *viewport_)),
      sceneActions_(new SceneActions(session_, results_, *viewport_)) {
    applyTheme(QSettings().value("darkTheme", true).toBool());
    setWindowIcon(themedIcon("tilth"));
    setAcceptDrops(true);
    setCentralWidget(new QWidget);
    auto* middle = new QVBoxLayout(centralWidget());
    middle->setContentsMargins(0, 0, 0, 0);
    middle->setSpacing(0);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    auto* inspector = new Inspector(session_);
    auto* outliner = new Outliner(session_);
    QDockWidget* left = addDock("outliner", tr("Outliner"), Qt::LeftDockWidgetArea, outliner->withSearch());
    QDockWidget* right = addDock("inspector", tr("Inspector"), Qt::RightDockWidgetArea, inspector);
    QDockWidget* bottom = addDock("details", {}, Qt::BottomDockWidgetArea, nullptr);
    workspaces_ =
        new Workspaces({session_, results_, *viewport_, *tools_, *walkAndFly_, *inspector, *bottom, *middle});
    middle->addWidget(viewport_, 1);
    new StatisticsView(*viewport_);
    addMenus(*this, *outliner);
    outliner->showThumbnails(results_);
    new TypingGuard(*viewport_, *left->findChild<QLineEdit*>("search"));
    workspaces_->setWelcomePage(new WelcomePage(*this));
    connect(workspaces_, &Workspaces::presetChosen, this,
            [this](const QString& preset) { files_.startFrom(preset.toStdString()); });

    auto* status = new StatusBar(session_, results_, exports_);
    setStatusBar(status);
    const auto showHint = [this, status] {
        status->setHint(walkAndFly_->isActive() ? walkAndFly_->hint() : tools_->hint());
        tools_->setVisible(!walkAndFly_->isActive());
    };
    connect(tools_, &ToolHost::hintChanged, status, showHint);
    connect(walkAndFly_, &WalkAndFly::modeChanged, status, showHint);
    connect(&session_, &Session::selectionChanged, this, &MainWindow::outlineSelection);
    connect(viewport_, &Viewport::pointerMoved, status, &StatusBar::showPointer);
    new MapLabels(session_, results_, *viewport_);
    new LegendView(results_, *viewport_);
    profile_ = new ProfileView(results_, *viewport_);
    connect(tools_, &ToolHost::toolEnded, profile_, &QWidget::hide);
    tools_->raise();
    auto* banner = new NoticeBanner(viewport_);
    connect(&session_, &Session::notice, banner, &NoticeBanner::showNotice);
    connect(&session_, &Session::replaced, banner, &QWidget::hide);
    connect(&exports_, &BackgroundTask::failed, banner,
            [banner](const QString& cause) { banner->showNotice(cause, true); });
    connect(&session_, &Session::projectChanged, this, &MainWindow::showTitle);
    connect(&session_, &Session::fileChanged, this, &MainWindow::showTitle);
    connect(&session_, &Session::tableChosen, this, &MainWindow::showTable);

    if (!restoreGeometry(QSettings().value("windowGeometry").toByteArray()))
        resize(QSize(1500, 920).boundedTo(screen()->availableSize() - QSize(0, 30)));
    resizeDocks({left, right}, {236, 340}, Qt::Horizontal);
    restoreState(QSettings().value("windowLayout").toByteArray());
    files_.startFrom("island");
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    // The panels refer to the members, so they must go first; Qt would delete them last.
    session_.disconnect();
    results_.disconnect();
    session_.blockSignals(true);
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, Qt::DockWidgetArea area,
                                 QWidget* content) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::showTitle() {
    setWindowTitle(files_.sceneName() + "[*] – Tilth");
    setWindowModified(session_.history().isModified());
}

void MainWindow::outlineSelection() {
    const std::vector<Id> placed = placedAmong(session_.project(), session_.selection());
    if (placed.empty()) {
        viewport_->setHighlights({});
        return;
    }
    viewport_->setHighlights(
        [this, chosen = std::make_shared<const std::set<Id>>(placed.begin(), placed.end())](Id id) {
            for (const Node* node = session_.project().find(id); node;
                 node = session_.project().find(node->parent))
                if (chosen->contains(node->id))
                    return true;
            return false;
        });
}

void MainWindow::openFiles(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    if (const Path first = toPath(paths.first()); isSceneFile(first))
        files_.open(paths.first());
    else if (std::ranges::count(modelExtensions, extensionOf(first)) > 0)
        for (const QString& path : paths)
            sceneActions_->addModel(QFileInfo(path).absoluteFilePath());
    else
        importFiles(paths);
}

void MainWindow::importFiles(const QStringList& paths) {
    QStringList ofGround;
    for (const QString& path : paths) {
        const FileKind kind = kindOfFile(toPath(path));
        if (kind == FileKind::Layer) {
            workspaces_->setCurrent(Workspace::Sensors);
            importPlanFile(session_, PlanFile::Layer, path, this);
            continue;
        }
        const bool isOfGround =
            kind != FileKind::Sensors && kind != FileKind::Weather && kind != FileKind::Readings;
        if (isOfGround && (paths.size() > 1 || !holdsTable(toPath(path)))) {
            ofGround << path;
        } else if (holdsTable(toPath(path))) {
            showTable(path, kind);
        } else {
            workspaces_->setCurrent(Workspace::Sensors);
            importPlanFile(session_, PlanFile::Sensors, path, this);
        }
    }
    if (!ofGround.empty())
        showImport(ofGround);
}

void MainWindow::showTable(const QString& file, FileKind kind) {
    auto* dialog = new TableDialog(session_, file, kind, this);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        if (dialog->kind() == FileKind::Elevation || dialog->kind() == FileKind::Boundary) {
            showImport()->addTable(file, dialog->kind(), dialog->options().choices);
            return;
        }
        workspaces_->setCurrent(Workspace::Sensors);
        if (dialog->kind() == FileKind::Sensors)
            importPlanFile(session_, PlanFile::Sensors, file, this, dialog->options());
        else if (dialog->kind() == FileKind::Weather)
            findChild<SeasonPanel*>()->loadWeather(file, dialog->options());
        else if (dialog->kind() == FileKind::Compared)
            findChild<SeasonPanel*>()->compareWithMeasured(file, dialog->options());
        else
            findChild<ReadingsPanel*>()->import(file, dialog->options());
    });
    dialog->open();
}

ImportDialog* MainWindow::showImport(const QStringList& paths) {
    auto* dialog = new ImportDialog(session_, files_.folder(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->askBeforeLeavingScene([this] { return files_.mayDropScene(); });
    dialog->addFiles(paths);
    connect(dialog, &QDialog::accepted, this, [this] {
        workspaces_->enter();
        if (workspaces_->current() == Workspace::Sensors)
            viewport_->setMap(true); // From the side, sensors and their names hide each other.
    });
    dialog->open();
    return dialog;
}

void MainWindow::beginMeasuring() {
    tools_->begin(
        std::make_unique<MeasureTool>([this](Point from, Point to) { profile_->setLine(from, to); }));
}

void MainWindow::showExport() {
    if (exports_.isRunning()) {
        emit session_.notice(tr("An export is still running. Wait for it, or cancel it in the status bar."),
                             true);
        return;
    }
    auto* dialog = new ExportDialog(session_, exports_, files_.folder() + '/' + files_.sceneName(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (workspaces_->current() == Workspace::Sensors)
        dialog->chooseSensors();
    dialog->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.mayDropScene());
    QSettings().setValue("windowGeometry", saveGeometry());
    QSettings().setValue("windowLayout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    // Later, so that a dialog does not hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, paths] { openFiles(paths); });
}

} // namespace tilth
