#include "outliner/Outliner.h"

#include <QScopedValueRollback>

namespace tilth {

Outliner::Outliner(Session& session) : session_(session), model_(new OutlinerModel(session, this)) {
    setModel(model_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(16);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setAccessibleName(tr("Outliner"));

    const auto remember = [this](const QModelIndex& index) {
        if (!syncing_)
            expandedByUser_[OutlinerModel::idOf(index)] = isExpanded(index);
    };
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(
        selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& chosen) {
            if (!syncing_)
                session_.select(chosen.isEmpty() ? Id::None : OutlinerModel::idOf(chosen.indexes().first()));
        });
    connect(model_, &QAbstractItemModel::modelReset, this, &Outliner::restoreExpansion);
    connect(&session, &Session::replaced, this, [this] { expandedByUser_.clear(); });
    connect(&session, &Session::selectionChanged, this, &Outliner::showSelection);
}

void Outliner::restoreExpansion() {
    constexpr int longestOpenList = 12;
    const QScopedValueRollback guard(syncing_, true);
    for (int row = 0; row < model_->rowCount({}); ++row) {
        const QModelIndex index = model_->index(row, 0, {});
        const auto chosen = expandedByUser_.find(OutlinerModel::idOf(index));
        setExpanded(index, chosen == expandedByUser_.end() ? model_->rowCount(index) <= longestOpenList
                                                           : chosen->second);
    }
    showSelection();
}

void Outliner::showSelection() {
    const QScopedValueRollback guard(syncing_, true);
    const QModelIndex index = session_.selected() ? model_->indexOf(session_.selected()->id) : QModelIndex();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

} // namespace tilth
