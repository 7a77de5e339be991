#pragma once

#include "outliner/OutlinerModel.h"

#include <QTreeView>

namespace tilth {

/// Lists the scene's nodes, and shares the session's selection.
class Outliner : public QTreeView {
    Q_OBJECT
public:
    explicit Outliner(Session& session);

private:
    void restoreExpansion();
    void showSelection();

    Session& session_;
    OutlinerModel* model_;
    std::map<Id, bool> expandedByUser_;
    bool syncing_ = false;
};

} // namespace tilth
