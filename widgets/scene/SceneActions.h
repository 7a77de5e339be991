#pragma once

#include "project/SceneEdits.h"
#include "session/LiveResults.h"

#include <QAction>
#include <QMenu>

namespace tilth {

class Viewport;

/// What the menus do with scene nodes.
class SceneActions : public QObject {
    Q_OBJECT
public:
    SceneActions(Session& session, LiveResults& results, Viewport& viewport);

    /// Gives the actions that also belong in the outliner's own menu.
    QList<QAction*> fillEditMenu(QMenu& menu);
    void fillAddMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);

    /// In the middle of the view.
    void addModel(const QString& file);

private:
    using Arrange = std::function<Result<Arranged>(const Project&, const std::vector<Id>&)>;
    using Change = std::function<Result<Project>(const Project&, const std::vector<Id>&)>;

    void arrange(const QString& label, const Arrange& change);
    void change(const QString& label, const Change& edit);
    /// The middle of the view, or beside what stands there. A light or an emitter goes to the selected
    /// entity.
    glm::dvec3 placeFor(const Settings& settings) const;
    void add(std::string_view name, Settings settings, bool staysPut = false);
    void copy() const;
    void paste();
    void drop(bool aligns);
    void relinkFiles();
    /// Up to date with the session, even while the evaluation is not.
    Result<Stage> stage() const;

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
};

} // namespace tilth
