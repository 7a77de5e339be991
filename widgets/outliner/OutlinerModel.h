#pragma once

#include "session/Session.h"

#include <QAbstractItemModel>

namespace tilth {

/// The project's tree of nodes. Only a change of its structure resets the model.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT
public:
    OutlinerModel(Session& session, QObject* owner);

    static Id idOf(const QModelIndex& index) { return index.isValid() ? Id{index.internalId()} : Id::Root; }
    QModelIndex indexOf(Id id) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override { return int(childrenOf(idOf(parent)).size()); }
    int columnCount(const QModelIndex&) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    const std::vector<Id>& childrenOf(Id parent) const;
    void follow();

    Session& session_;
    Project shown_;
    mutable std::map<Id, std::vector<Id>> children_;
};

} // namespace tilth
