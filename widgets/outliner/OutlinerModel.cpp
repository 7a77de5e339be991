#include "outliner/OutlinerModel.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "nature/GroundMaterial.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SceneEdits.h"
#include "terrain/ColourBands.h"
#include "terrain/Sculpt.h"

#include <algorithm>

namespace tilth {

namespace {

bool isListed(const Node& node) {
    return !node.as<PaintedTile>();
}

} // namespace

OutlinerModel::OutlinerModel(Session& session, QObject* owner)
    : QAbstractItemModel(owner), session_(session), shown_(session.project()) {
    connect(&session, &Session::projectChanged, this, &OutlinerModel::follow);
    connect(&session, &Session::replaced, this, [this] { setSearch(toQString(search_)); });
}

void OutlinerModel::setSearch(const QString& text) {
    beginResetModel();
    search_ = lowerCase(text.trimmed().toStdString());
    shown_ = session_.project();
    rows_.clear();
    endResetModel();
}

void OutlinerModel::setThumbnails(std::map<Id, QIcon> thumbnails) {
    thumbnails_ = std::move(thumbnails);
    if (hasChildren({}))
        emit dataChanged(index(0, Name, {}), index(0, Locked, {}));
}

OutlinerModel::Part OutlinerModel::partOf(const Node& node) {
    if (node.as<Terrain>())
        return Part::Ground;
    if (node.as<GroundMaterial>())
        return Part::Materials;
    const LayerKind* layer = findLayerKind(node.kind());
    return layer && !layer->traits.followsScene ? Part::Layers : Part::Others;
}

OutlinerModel::Row OutlinerModel::rowOf(const Node& node) const {
    if (!search_.empty())
        return {Part::Others, 0, node.id};
    const Part part = partOf(node);
    return {part, isStack(part) ? -node.order : node.order, node.id};
}

void OutlinerModel::follow() {
    std::vector<std::pair<const Node*, const Node*>> moves;
    bool looksDifferent = false;
    Project::difference(shown_, session_.project(), [&](const Node* before, const Node* after) {
        before = before && isListed(*before) ? before : nullptr;
        after = after && isListed(*after) ? after : nullptr;
        if (!before && !after)
            return;
        looksDifferent = true;
        if (!before || !after || before->parent != after->parent || before->order != after->order ||
            (!search_.empty() && before->name != after->name))
            moves.emplace_back(before, after);
    });
    if (moves.empty()) {
        shown_ = session_.project();
        // A range makes the view repaint what it shows, whichever rows those are.
        if (looksDifferent && hasChildren({}))
            emit dataChanged(index(0, Name, {}), index(0, Locked, {}));
        return;
    }

    emit layoutAboutToBeChanged();
    constexpr size_t fewMoves = 200; // Beyond this it is quicker to list the rows afresh.
    if (moves.size() > fewMoves || !search_.empty())
        rows_.clear();
    for (const auto& [before, after] : moves) {
        if (const auto list = before ? rows_.find(before->parent) : rows_.end(); list != rows_.end())
            list->second.erase(std::ranges::lower_bound(list->second, rowOf(*before)));
        if (const auto list = after ? rows_.find(after->parent) : rows_.end(); list != rows_.end())
            list->second.insert(std::ranges::lower_bound(list->second, rowOf(*after)), rowOf(*after));
    }
    shown_ = session_.project();
    for (const QModelIndex& kept : persistentIndexList())
        changePersistentIndex(kept, indexOf(idOf(kept), kept.column()));
    emit layoutChanged();
}

const std::vector<OutlinerModel::Row>& OutlinerModel::rowsOf(Id parent) const {
    const auto [entry, isNew] = rows_.try_emplace(parent);
    if (!isNew || (!search_.empty() && parent != Id::Root))
        return entry->second;
    for (const Node* node : search_.empty() ? shown_.children(parent) : shown_.all())
        if (isListed(*node) &&
            (search_.empty() ||
             (node->id != Id::Root &&
              (node->kind().name == search_ || lowerCase(node->name).find(search_) != std::string::npos))))
            entry->second.push_back(rowOf(*node));
    if (!std::ranges::is_sorted(entry->second))
        std::ranges::sort(entry->second);
    return entry->second;
}

QModelIndex OutlinerModel::indexOf(Id id, int column) const {
    const Node* node = shown_.find(id);
    if (!node || id == Id::Root)
        return {};
    const std::vector<Row>& siblings = rowsOf(holderOf(*node));
    const auto found = std::ranges::lower_bound(siblings, rowOf(*node));
    return found != siblings.end() && found->id == id
               ? createIndex(int(found - siblings.begin()), column, quintptr(id))
               : QModelIndex();
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(rowsOf(idOf(parent))[row].id))
                                         : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    const Node* node = shown_.find(idOf(child));
    return node ? indexOf(holderOf(*node)) : QModelIndex();
}

bool OutlinerModel::hasChildren(const QModelIndex& parent) const {
    return parent.isValid() ? search_.empty() && parent.column() == Name &&
                                  shown_.hasChildren(idOf(parent)) && rowCount(parent) > 0
                            : rowCount({}) > 0;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Node* node = shown_.find(idOf(index));
    if (!node)
        return {};
    if (role == Qt::SizeHintRole)
        return QSize(0, 23);
    if (index.column() != Name) {
        const bool hides = index.column() == Hidden;
        const Parameter* key = node->kind().find(hides ? "hidden" : "locked");
        if (key && role == Qt::ToolTipRole)
            return hides ? tr("Hide or show") : tr("Lock or unlock");
        if (!key || role != Qt::DecorationRole)
            return {};
        const bool on = std::get<bool>(node->settings.get(*key));
        return themedIcon(hides ? (on ? "hidden" : "shown") : (on ? "locked" : "unlocked"));
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return toQString(node->name);
    case Qt::ToolTipRole:
        return plainTip(toQString(pathOf(shown_, *node)) + '\n' + translated(node->kind().label));
    case Qt::DecorationRole:
        if (thumbnails_.contains(node->id))
            return thumbnails_.at(node->id);
        return node->as<Band>() ? QVariant(toQColor(node->as<Band>()->colour))
                                : QVariant(themedIcon(findNodeKind(node->kind().name)->icon()));
    default:
        return {};
    }
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    return QAbstractItemModel::flags(index) | Qt::ItemIsDropEnabled | Qt::ItemIsDragEnabled |
           (index.column() == Name ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int) {
    return session_.edit(tr("Rename"), [&](const Project& project) {
        return renameNode(project, idOf(index), value.toString().toStdString());
    });
}

QMimeData* OutlinerModel::mimeData(const QModelIndexList& indexes) const {
    dragged_.resize(indexes.size());
    std::ranges::transform(indexes, dragged_.begin(), idOf);
    auto* token = new QMimeData;
    token->setData(mimeTypes().first(), {});
    return token;
}

bool OutlinerModel::dropMimeData(const QMimeData*, Qt::DropAction, int row, int, const QModelIndex& parent) {
    const std::vector<Row>& siblings = rowsOf(idOf(parent));
    const Node* first = dragged_.empty() ? nullptr : shown_.find(dragged_.front());
    const Part part = first ? partOf(*first) : Part::Others;
    const auto peers = std::ranges::equal_range(siblings, part, {}, &Row::part);
    Id next = Id::None;
    if (search_.empty() && row >= 0) {
        const auto below = std::clamp(siblings.begin() + row, peers.begin(), peers.end());
        // In a stack, a node comes before the one that is listed above it.
        if (below != (isStack(part) ? peers.begin() : peers.end()))
            next = (isStack(part) ? below - 1 : below)->id;
    }
    return session_.edit(tr("Rearrange"), [&](const Project& project) {
        return reparentNodes(project, dragged_, idOf(parent), next);
    });
}

} // namespace tilth
