#pragma once

#include "inspector/Inspector.h"
#include "project/NodeKinds.h"
#include "session/LiveResults.h"

#include <QDockWidget>
#include <QLayout>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace tilth {

class BrushBar;
class PhysicsRun;
class WalkAndFly;
class SceneBar;
class SensorBar;
class ToolHost;
class Viewport;

/// The tabs that choose what is being worked on: the inspector's subject, the bar over the viewport, the
/// bottom dock and what is drawn. Selecting a node goes to its workspace.
class Workspaces : public QTabBar {
    Q_OBJECT
public:
    struct Parts {
        Session& session;
        LiveResults& results;
        Viewport& viewport;
        ToolHost& tools;
        WalkAndFly& walkAndFly;
        Inspector& inspector;
        QDockWidget& bottom;
        QLayout& bars;
    };
    explicit Workspaces(const Parts& parts);

    Workspace current() const { return Workspace(currentIndex()); }
    void setCurrent(Workspace workspace) { setCurrentIndex(int(workspace)); }
    /// Sets the panels up for the current workspace, and selects its subject unless something of it is
    /// selected.
    void enter();
    void showConsole();
    void showPresets();
    void setWelcomePage(QWidget* page);
    void showWelcome();

signals:
    void presetChosen(const QString& preset);

private:
    struct Page {
        QString title; ///< Of the bottom dock.
        int height;
        QWidget* bottom;
        QWidget* bar;
    };
    void addPage(std::string_view icon, const QString& name, const Page& page);
    QWidget* makeTerrainPage();
    QWidget* makeScenePage();
    void showFocus();
    QWidget* makeSensorPage();
    QWidget* makePhysicsPage();
    std::optional<Workspace> workspaceOfSelection() const;
    void chooseTool();

    Parts parts_;
    std::vector<Page> pages_;
    QStackedWidget* bottoms_;
    QTabWidget* terrainPages_;
    BrushBar* brushBar_;
    SceneBar* sceneBar_;
    SensorBar* sensorBar_;
    PhysicsRun* run_;
    QWidget* console_ = nullptr;
    QTabWidget* scenePages_ = nullptr;
    bool floodHasSource_ = false;
};

} // namespace tilth
