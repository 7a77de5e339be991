#pragma once

#include "files/SceneFiles.h"
#include "importers/FileKinds.h"
#include "session/LiveResults.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QMainWindow>

namespace tilth {

class ImportDialog;
class WalkAndFly;
class ProfileView;
class SceneActions;
class ToolHost;
class Viewport;
class Workspaces;

/// Lays the panels out around one session. The panels do the work.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// It starts with the example island.
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    LiveResults& results() { return results_; }
    SceneFiles& files() { return files_; }
    BackgroundTask& exports() { return exports_; }
    Viewport& viewport() { return *viewport_; }
    ToolHost& tools() { return *tools_; }
    SceneActions& sceneActions() { return *sceneActions_; }
    Workspaces& workspaces() { return *workspaces_; }

    /// Opens a scene, adds models, or offers to import other files.
    void openFiles(const QStringList& paths);
    ImportDialog* showImport(const QStringList& paths = {});
    void showExport();
    void beginMeasuring();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, Qt::DockWidgetArea area, QWidget* content);
    void importFiles(const QStringList& paths);
    void showTable(const QString& file, FileKind kind);
    void showTitle();
    void outlineSelection();

    Session session_;
    LiveResults results_{session_};
    SceneFiles files_{session_, this};
    BackgroundTask exports_;
    Viewport* viewport_;
    ToolHost* tools_;
    WalkAndFly* walkAndFly_;
    SceneActions* sceneActions_;
    ProfileView* profile_ = nullptr;
    Workspaces* workspaces_ = nullptr;
};

/// Call before the QApplication is made.
void prepareApplication();

} // namespace tilth
