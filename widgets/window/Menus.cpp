#include "window/Menus.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "files/PictureDialog.h"
#include "files/SendDialog.h"
#include "project/History.h"
#include "project/NodeKinds.h"
#include "readings/ReadingsPanel.h"
#include "scene/SceneActions.h"
#include "scenefile/Presets.h"
#include "sensors/PlanFiles.h"
#include "tools/OutlineTools.h"
#include "tools/SensorTool.h"
#include "viewport/StatisticsView.h"
#include "viewport/ToolHost.h"
#include "viewport/Viewport.h"
#include "window/CommandPalette.h"
#include "window/MainWindow.h"
#include "window/OverlayMenu.h"
#include "window/Workspaces.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace tilth {
namespace {

class MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(Menus)
public:
    explicit MenuBuilder(MainWindow& window)
        : window_(window), session_(window.session()), tools_(*window.addToolBar(tr("Tools"))) {
        tools_.setMovable(false);
        tools_.setObjectName("tools");
        tools_.setIconSize({20, 20});
        tools_.toggleViewAction()->setVisible(false);
    }

    void addFileMenu() {
        QMenu& menu = *window_.menuBar()->addMenu(tr("&File"));
        SceneFiles& files = window_.files();
        tools_.addAction(addNamedAction(menu, "new", tr("&New"), QKeySequence::New,
                                        [&files] { files.startFrom(defaultPreset); }));
        addNamedAction(menu, "presets", tr("New from a &preset…"), {},
                       [&window = window_] { window.workspaces().showPresets(); });
        tools_.addAction(addNamedAction(menu, "open", tr("&Open…"), QKeySequence::Open,
                                        [&files] { files.chooseAndOpen(); }));
        fillExamplesMenu(*menu.addMenu(tr("Open an e&xample")), files);
        QMenu* recent = menu.addMenu(tr("Open &recent"));
        recent->setObjectName("recent");
        QObject::connect(recent, &QMenu::aboutToShow, &window_,
                         [&files, recent] { files.fillRecentMenu(*recent); });
        menu.addSeparator();
        tools_.addAction(
            addNamedAction(menu, "save", tr("&Save"), QKeySequence::Save, [&files] { files.save(); }));
        addNamedAction(menu, "save-as", tr("Save &as…"), QKeySequence("Ctrl+Shift+S"),
                       [&files] { files.chooseAndSave(); });
        addNamedAction(menu, "save-preset", tr("Save as a preset…"), {}, [&files] { files.saveAsPreset(); });
        menu.addSeparator();
        tools_.addAction(addNamedAction(menu, "import", tr("&Import…"), QKeySequence("Ctrl+I"),
                                        [&window = window_] { window.showImport(); }));
        tools_.addAction(addNamedAction(menu, "export", tr("&Export…"), QKeySequence("Ctrl+E"),
                                        [&window = window_] { window.showExport(); }));
        const auto chooseTarget = [&window = window_, &files] {
            (new SendDialog(window.session(), files.folder() + '/' + files.sceneName(), &window))->open();
        };
        addNamedAction(menu, "target", tr("Sen&d to an engine…"), QKeySequence("Ctrl+Shift+B"), chooseTarget);
        addNamedAction(menu, "send-again", tr("Send a&gain"), QKeySequence("Ctrl+B"),
                       [&session = session_, chooseTarget] {
                           if (!SendDialog::sendAgain(session))
                               chooseTarget();
                       });
        addNamedAction(menu, "save-picture", tr("Save a pict&ure…"), {}, [&window = window_, &files] {
            (new PictureDialog(window.session(), window.viewport(),
                               files.folder() + '/' + files.sceneName() + ".png", &window))
                ->open();
        });
        menu.addSeparator();
        addNamedAction(menu, "quit", tr("&Quit"), QKeySequence("Ctrl+Q"),
                       [&window = window_] { window.close(); });
        tools_.addSeparator();
    }

    void addEditMenu(QWidget& outliner) {
        QMenu& menu = *window_.menuBar()->addMenu(tr("&Edit"));
        Session& session = session_;
        QAction* undo = addNamedAction(menu, "undo", {}, QKeySequence::Undo, [&session] { session.undo(); });
        QAction* redo = addNamedAction(menu, "redo", {}, {}, [&session] { session.redo(); });
        redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
        menu.addSeparator();
        outliner.addActions(window_.sceneActions().fillEditMenu(menu));
        tools_.addActions({undo, redo});
        tools_.addSeparator();

        const auto refresh = [=, &session] {
            const History& history = session.history();
            undo->setEnabled(history.canUndo());
            redo->setEnabled(history.canRedo());
            undo->setText(tr("&Undo %1").arg(plainCaption(toQString(history.undoLabel()))));
            redo->setText(tr("&Redo %1").arg(plainCaption(toQString(history.redoLabel()))));
            for (QAction* action : {undo, redo})
                action->setToolTip(plainTip(action->iconText()));
        };
        QObject::connect(&session, &Session::projectChanged, &window_, refresh);
    }

    void addAddMenu() {
        QMenu& menu = *window_.menuBar()->addMenu(tr("&Add"));
        SceneActions& adding = window_.sceneActions();
        adding.fillAddMenu(menu, window_.tools(), {Workspace::Terrain});
        menu.addSeparator();
        adding.fillAddMenu(menu, window_.tools(), {Workspace::Scene, Workspace::Physics});
        menu.addSeparator();
        QMenu& fields = *menu.addMenu(themedIcon("field"), tr("Field"));
        const auto addDrawing = [&](const char* name, const QString& text, OutlineDrawTool::Purpose purpose) {
            return addNamedAction(fields, name, text, {}, [&window = window_, purpose] {
                window.tools().begin(std::make_unique<OutlineDrawTool>(purpose));
            });
        };
        tools_.addAction(addDrawing("field", tr("Draw a &field"), OutlineDrawTool::Purpose::NewField));
        addDrawing("field-pivot", tr("Draw a centre pi&vot"), OutlineDrawTool::Purpose::Pivot);
        addDrawing("field-part", tr("Draw another &part of a field"), OutlineDrawTool::Purpose::FieldPart);
        addDrawing("field-hole", tr("Cut a &hole in a field"), OutlineDrawTool::Purpose::FieldHole);
        addDrawing("exclusion", tr("Draw an &exclusion zone"), OutlineDrawTool::Purpose::Exclusion);
        tools_.addAction(addNamedAction(menu, "sensor", tr("Add &sensors by hand"), {}, [&window = window_] {
            window.workspaces().setCurrent(Workspace::Sensors);
            window.tools().begin(std::make_unique<SensorTool>(true));
        }));
        adding.fillAddMenu(menu, window_.tools(), {Workspace::Sensors});
        QMenu& files = *menu.addMenu(themedIcon("import"), tr("From a file"));
        for (const auto& [kind, text] : {std::pair{PlanFile::Sensors, tr("Sensors…")},
                                         {PlanFile::Survey, tr("Surveyed places of the sensors…")},
                                         {PlanFile::GatewaySites, tr("Sites for gateways…")},
                                         {PlanFile::Layer, tr("Map layer…")},
                                         {PlanFile::Exclusions, tr("Exclusion zones…")},
                                         {PlanFile::WeightMap, tr("Weight map…")},
                                         {PlanFile::Canopy, tr("Canopy heights…")}})
            addNamedAction(files, "import", text, {}, [&window = window_, wanted = kind] {
                window.workspaces().setCurrent(Workspace::Sensors);
                chooseAndImportPlanFile(window.session(), wanted, window.files().folder(), &window);
            });
        for (const auto& [kind, text] :
             {std::pair{FileKind::Readings, tr("Readings")}, {FileKind::Weather, tr("Weather")}})
            addNamedAction(files, "import", text + "…", {}, [&window = window_, wanted = kind, title = text] {
                if (const QString file = chooseTable(window.session(), title, &window); !file.isEmpty())
                    emit window.session().tableChosen(file, wanted);
            });
        tools_.addSeparator();
    }

    void addViewMenu() {
        QMenu& menu = *window_.menuBar()->addMenu(tr("&View"));
        Viewport& viewport = window_.viewport();
        tools_.addAction(addNamedAction(menu, "frame", tr("&Frame all"), QKeySequence("Home"),
                                        [&viewport] { viewport.frameAll(); }));
        QAction* map = addNamedAction(menu, "map", tr("&Map view"), QKeySequence("M"),
                                      [&viewport] { viewport.setMap(!viewport.isMap()); });
        map->setCheckable(true);
        QObject::connect(&viewport, &Viewport::cameraMoved, map,
                         [map, &viewport] { map->setChecked(viewport.isMap()); });
        tools_.addAction(map);
        window_.sceneActions().fillViewMenu(menu);
        menu.addSeparator();
        QMenu& overlays = *menu.addMenu(themedIcon("overlays"), tr("&Overlays"));
        fillOverlayMenu(overlays, window_.results());
        tools_.addAction(overlays.menuAction());
        qobject_cast<QToolButton*>(tools_.widgetForAction(overlays.menuAction()))
            ->setPopupMode(QToolButton::InstantPopup);
        tools_.addAction(addNamedAction(menu, "measure", tr("Measure and &profile"), QKeySequence("P"),
                                        [&window = window_] { window.beginMeasuring(); }));
        menu.addSeparator();
        Workspaces& workspaces = window_.workspaces();
        addNamedAction(menu, "statistics", tr("Frame s&tatistics"), Qt::Key_F3, [&viewport] {
            auto* view = viewport.findChild<StatisticsView*>();
            view->setVisible(view->isHidden());
            viewport.update();
        })->setCheckable(true);
        addNamedAction(menu, "console", tr("Co&nsole"), QKeySequence("Ctrl+K"),
                       [&workspaces] { workspaces.showConsole(); });
        menu.addSeparator();
        for (int index = 0; index < workspaces.count(); ++index)
            addNamedAction(menu, "workspace", workspaces.tabText(index),
                           QKeySequence(QString("Ctrl+%1").arg(index + 1)),
                           [&workspaces, index] { workspaces.setCurrentIndex(index); });
        menu.addSeparator();
        QAction* dark = addNamedAction(menu, "dark", tr("&Dark theme"), {}, [] {
            const bool nowDark = !QSettings().value("darkTheme", true).toBool();
            QSettings().setValue("darkTheme", nowDark);
            applyTheme(nowDark);
        });
        dark->setCheckable(true);
        dark->setChecked(QSettings().value("darkTheme", true).toBool());
    }

    void addHelpMenu() {
        QMenu& menu = *window_.menuBar()->addMenu(tr("&Help"));
        const auto paletteFor = [&window = window_](bool onlyWithKeys) {
            return [&window, onlyWithKeys] {
                auto* palette = new CommandPalette(window, onlyWithKeys);
                QObject::connect(palette, &CommandPalette::workspaceNeeded, &window,
                                 [&tabs = window.workspaces()](const QString& name) {
                                     for (int index = 0; index < tabs.count(); ++index)
                                         if (tabs.tabText(index) == name)
                                             tabs.setCurrentIndex(index);
                                 });
                palette->open();
            };
        };
        addNamedAction(menu, "welcome", tr("&Welcome"), {},
                       [&window = window_] { window.workspaces().showWelcome(); });
        addNamedAction(menu, "palette", tr("&Find a command…"), QKeySequence("Ctrl+Shift+P"),
                       paletteFor(false));
        addNamedAction(menu, "shortcuts", tr("&Keyboard shortcuts"), QKeySequence::HelpContents,
                       paletteFor(true));
        addNamedAction(menu, "about", tr("&About Tilth"), {}, [&window = window_] {
            QMessageBox::about(&window, tr("About Tilth"),
                               tr("Tilth %1 shapes terrains and plans sensor networks on them.\n\nIt is free "
                                  "software under the GNU General "
                                  "Public License, version 3 or later.")
                                   .arg(TILTH_VERSION));
        });
    }

    void addWorkspaceTabs() {
        tools_.addSeparator();
        tools_.addWidget(&window_.workspaces());
    }

private:
    MainWindow& window_;
    Session& session_;
    QToolBar& tools_;
};

} // namespace

void addMenus(MainWindow& window, QWidget& outliner) {
    MenuBuilder builder(window);
    builder.addFileMenu();
    builder.addEditMenu(outliner);
    builder.addAddMenu();
    builder.addViewMenu();
    builder.addHelpMenu();
    builder.addWorkspaceTabs();
}

} // namespace tilth
