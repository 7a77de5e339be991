#pragma once

#include "base/Id.h"
#include "project/Project.h"
#include "session/Session.h"

#include <QAbstractItemModel>
#include <QMimeData>
#include <QModelIndexList>

#include <QIcon>
#include <unordered_map>

namespace tilth {

/// The project's tree of nodes, with switches to hide and lock them. Layers and ground materials are listed
/// as they lie, with the first at the bottom. It follows a change by its difference.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { Name, Hidden, Locked };

    OutlinerModel(Session& session, QObject* owner);

    static Id idOf(const QModelIndex& index) { return index.isValid() ? Id{index.internalId()} : Id::Root; }
    QModelIndex indexOf(Id id, int column = Name) const;
    /// Shows a flat list of the nodes whose name or kind holds the text; with none, the tree.
    void setSearch(const QString& text);

    /// In place of those nodes' icons.
    void setThumbnails(std::map<Id, QIcon> thumbnails);

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override {
        return parent.column() > 0 ? 0 : int(rowsOf(idOf(parent)).size());
    }
    bool hasChildren(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 3; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override { return {"application/x-tilth-selection"}; }
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    /// Of the rows under one parent, from the top.
    enum class Part { Layers, Ground, Materials, Others };
    static bool isStack(Part part) { return part == Part::Layers || part == Part::Materials; }
    static Part partOf(const Node& node);
    struct Row {
        Part part;
        double order;
        Id id;
        auto operator<=>(const Row&) const = default;
    };
    const std::vector<Row>& rowsOf(Id parent) const;
    Row rowOf(const Node& node) const;
    Id holderOf(const Node& node) const { return search_.empty() ? node.parent : Id::Root; }
    void follow();

    Session& session_;
    Project shown_;
    std::string search_;
    std::map<Id, QIcon> thumbnails_;
    mutable std::unordered_map<Id, std::vector<Row>> rows_;
    mutable std::vector<Id> dragged_;
};

} // namespace tilth
