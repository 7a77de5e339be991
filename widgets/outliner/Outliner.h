#pragma once

#include "base/Id.h"
#include "outliner/OutlinerModel.h"
#include "session/LiveResults.h"
#include "session/Session.h"

#include <QMouseEvent>
#include <QTreeView>

namespace tilth {

/// Lists the scene's nodes, and shares the session's selection.
class Outliner : public QTreeView {
    Q_OBJECT
public:
    explicit Outliner(Session& session);
    /// A widget that holds the outliner under its search field.
    QWidget* withSearch();
    /// Gives layers and ground materials small maps for icons, and keeps those up to date.
    void showThumbnails(LiveResults& results);

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void openShortLists();
    void showSelection();
    void tellSelection();

    Session& session_;
    BackgroundTask painter_;
    OutlinerModel* model_;
    Id newestSeen_ = Id::None;
    bool syncing_ = false;
};

} // namespace tilth
