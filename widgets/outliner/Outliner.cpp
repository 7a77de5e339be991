#include "outliner/Outliner.h"

#include "drawing/Thumbnails.h"
#include "project/SceneEdits.h"

#include <QAction>
#include <QFrame>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QItemSelectionRange>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QVBoxLayout>

#include <algorithm>

namespace tilth {

Outliner::Outliner(Session& session) : session_(session), model_(new OutlinerModel(session, this)) {
    setModel(model_);
    setHeaderHidden(true);
    setTextElideMode(Qt::ElideMiddle); // Names often differ only at their ends.
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(22);
    header()->setDefaultSectionSize(22);
    header()->setSectionResizeMode(OutlinerModel::Name, QHeaderView::Stretch);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(InternalMove);
    setAutoExpandDelay(700);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setAccessibleName(tr("Outliner"));

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::tellSelection);
    // Ranges of rows mean other nodes after a move, so the selection is taken down and made again.
    connect(model_, &QAbstractItemModel::layoutAboutToBeChanged, this, [this] { syncing_ = true; });
    connect(&session, &Session::projectChanged, this, [this] {
        if (!std::exchange(syncing_, false))
            return;
        openShortLists();
        showSelection();
    });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        newestSeen_ = Id::None;
        openShortLists();
        showSelection();
    });
    connect(&session, &Session::selectionChanged, this, &Outliner::showSelection);
}

QWidget* Outliner::withSearch() {
    auto* search = new QLineEdit;
    search->setObjectName("search");
    search->setPlaceholderText(tr("Search"));
    search->setAccessibleName(tr("Search the outliner"));
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, model_, &OutlinerModel::setSearch);
    connect(&session_, &Session::replaced, search, &QLineEdit::clear);

    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(2, 2, 0, 0);
    column->setSpacing(2);
    column->addWidget(search);
    column->addWidget(this);
    return panel;
}

void Outliner::showThumbnails(LiveResults& results) {
    constexpr int side = 40;
    setIconSize({side / 2, side / 2});
    connect(&session_, &Session::replaced, this, [this] {
        painter_.cancel();
        model_->setThumbnails({});
    });
    connect(&results, &LiveResults::changed, this, [this, &results] {
        if (!results.isCurrent() || results.comparison() != Comparison::WithIt)
            return;
        const SceneView& view = results.latest();
        painter_.start({}, [this, project = view.project, cover = view.drawList.cover.materials,
                            evaluator = session_.evaluator()](const Job& job, const BackgroundTask::Post&) {
            return [this, images = thumbnailsOf(Query(project, job, evaluator), cover, side)] {
                std::map<Id, QIcon> icons;
                for (const auto& [id, image] : images ? *images : std::map<Id, Image>())
                    icons[id] =
                        QPixmap::fromImage(QImage(reinterpret_cast<const uchar*>(image.values().data()),
                                                  image.columns(), image.rows(), QImage::Format_RGBA8888)
                                               .copy());
                model_->setThumbnails(std::move(icons));
            };
        });
    });
}

void Outliner::openShortLists() {
    constexpr int longestOpenList = 12;
    constexpr int mostOpened = 40;
    for (int row = 0; row < std::min(model_->rowCount({}), mostOpened); ++row)
        if (const QModelIndex index = model_->index(row, 0, {}); OutlinerModel::idOf(index) > newestSeen_ &&
                                                                 model_->hasChildren(index) &&
                                                                 model_->rowCount(index) <= longestOpenList)
            expand(index);
    // What was just added to the selected node, such as its footing.
    if (const Node* added = session_.project().find(session_.project().newest());
        added && added->id > newestSeen_ && session_.selected() && added->parent == session_.selected()->id)
        expand(model_->indexOf(added->parent));
    newestSeen_ = session_.project().newest();
}

void Outliner::tellSelection() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    std::vector<Id> ids;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            ids.push_back(OutlinerModel::idOf(model_->index(row, 0, range.parent())));
    if (const auto current = std::ranges::find(ids, OutlinerModel::idOf(currentIndex()));
        current != ids.end())
        std::swap(*current, ids.back());
    session_.select(std::move(ids));
}

void Outliner::showSelection() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    std::vector<std::pair<QModelIndex, int>> rows;
    for (const Id id : session_.selection())
        if (const QModelIndex index = model_->indexOf(id); index.isValid())
            rows.emplace_back(index.parent(), index.row());
    std::ranges::sort(rows);
    QItemSelection runs;
    for (size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        const QModelIndex& parent = rows[first].first;
        while (last + 1 < rows.size() && rows[last + 1] == std::pair(parent, rows[last].second + 1))
            ++last;
        runs.select(model_->index(rows[first].second, 0, parent),
                    model_->index(rows[last].second, OutlinerModel::Locked, parent));
    }
    if (rows.size() == 1)
        expand(rows.front().first);
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
    selectionModel()->setCurrentIndex(session_.selected() ? model_->indexOf(session_.selected()->id)
                                                          : QModelIndex(),
                                      QItemSelectionModel::NoUpdate);
}

void Outliner::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || index.column() <= OutlinerModel::Name ||
        index.data(Qt::DecorationRole).isNull()) {
        QTreeView::mousePressEvent(event);
        return;
    }
    const bool hides = index.column() == OutlinerModel::Hidden;
    session_.edit(hides ? tr("Hide or show") : tr("Lock or unlock"), [&](const Project& project) {
        return toggleNodes(project, {OutlinerModel::idOf(index)}, hides ? "hidden" : "locked");
    });
}

} // namespace tilth
