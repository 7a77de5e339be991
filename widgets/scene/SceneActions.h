#pragma once

#include "project/NodeKinds.h"
#include "project/SceneEdits.h"
#include "session/LiveResults.h"

#include <QAction>
#include <QMenu>

namespace tilth {

class ToolHost;
class Viewport;

/// What the menus do with scene nodes.
class SceneActions : public QObject {
    Q_OBJECT
public:
    SceneActions(Session& session, LiveResults& results, Viewport& viewport);

    /// Gives the actions that also belong in the outliner's own menu.
    QList<QAction*> fillEditMenu(QMenu& menu);
    /// With what the table of node kinds offers for these workspaces.
    void fillAddMenu(QMenu& menu, ToolHost& tools, std::initializer_list<Workspace> workspaces);
    void fillViewMenu(QMenu& menu);

    /// In the middle of the view.
    void addModel(const QString& file);

private:
    using Arrange = std::function<Result<Arranged>(const Project&, const std::vector<Id>&)>;
    using Change = std::function<Result<Project>(const Project&, const std::vector<Id>&)>;

    bool arrange(const QString& label, const Arrange& change);
    void change(const QString& label, const Change& edit);
    void add(const Offer& offer);
    void addImageStamp();
    void addImageMask();
    void copy() const;
    void paste();
    void duplicate();
    void drop(bool aligns);
    void relinkFiles();

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
};

} // namespace tilth
