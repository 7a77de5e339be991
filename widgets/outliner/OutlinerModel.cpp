#include "outliner/OutlinerModel.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "project/Edits.h"
#include "terrain/ColourBands.h"

namespace tilth {

OutlinerModel::OutlinerModel(Session& session, QObject* owner)
    : QAbstractItemModel(owner), session_(session), shown_(session.project()) {
    connect(&session, &Session::projectChanged, this, &OutlinerModel::follow);
}

void OutlinerModel::follow() {
    std::vector<Id> changed;
    bool restructured = false;
    Project::difference(shown_, session_.project(), [&](const Node* before, const Node* after) {
        if (!before || !after || before->parent != after->parent)
            restructured = true;
        else if (after->id != Id::Root)
            changed.push_back(after->id);
    });
    if (restructured)
        beginResetModel();
    shown_ = session_.project();
    if (restructured) {
        children_.clear();
        endResetModel();
        return;
    }
    for (const Id id : changed)
        emit dataChanged(indexOf(id), indexOf(id));
}

const std::vector<Id>& OutlinerModel::childrenOf(Id parent) const {
    const auto [entry, isNew] = children_.try_emplace(parent);
    if (isNew)
        for (const Node* child : shown_.children(parent))
            entry->second.push_back(child->id);
    return entry->second;
}

QModelIndex OutlinerModel::indexOf(Id id) const {
    const Node* node = shown_.find(id);
    if (!node || id == Id::Root)
        return {};
    const std::vector<Id>& siblings = childrenOf(node->parent); // In the order of their ids.
    return createIndex(int(std::ranges::lower_bound(siblings, id) - siblings.begin()), 0, quintptr(id));
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(childrenOf(idOf(parent))[row]))
                                         : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    return indexOf(shown_.find(idOf(child))->parent);
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Node& node = *shown_.find(idOf(index));
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return toQString(node.name);
    case Qt::ToolTipRole:
        return plainTip(toQString(node.name) + '\n' + toQString(node.kind().label));
    case Qt::DecorationRole:
        return node.as<Band>() ? QVariant(toQColor(node.as<Band>()->colour))
                               : QVariant(themedIcon(node.kind().name));
    case Qt::SizeHintRole:
        return QSize(0, 23);
    default:
        return {};
    }
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | Qt::ItemIsEditable;
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int) {
    return session_.edit(tr("Rename"), [&](const Project& project) {
        return renameNode(project, idOf(index), value.toString().toStdString());
    });
}

} // namespace tilth
