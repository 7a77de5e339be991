#pragma once

#include "inspector/Inspector.h"
#include "session/LiveResults.h"

#include <QTabBar>

class QDockWidget;
class QStackedWidget;

namespace tilth {

class ToolHost;

enum class Workspace { Terrain, Sensors };

/// The tabs that choose what is being worked on: the inspector's subject, the bottom dock and what is drawn.
/// Selecting a node goes to its workspace.
class Workspaces : public QTabBar {
    Q_OBJECT
public:
    Workspaces(Session& session, LiveResults& results, ToolHost& tools, Inspector& inspector,
               QDockWidget& bottom);

    Workspace current() const { return Workspace(currentIndex()); }
    void setCurrent(Workspace workspace) { setCurrentIndex(int(workspace)); }
    /// Sets the panels up for the current workspace, and selects its subject unless something of it is
    /// selected.
    void enter();

private:
    std::optional<Workspace> workspaceOfSelection() const;
    void chooseTool();

    Session& session_;
    LiveResults& results_;
    ToolHost& tools_;
    Inspector& inspector_;
    QDockWidget& bottom_;
    QStackedWidget* pages_;
};

} // namespace tilth
