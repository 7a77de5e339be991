#pragma once

#include "drawing/SceneView.h"
#include "geo/Georeference.h"
#include "session/LiveResults.h"

#include <QAbstractTableModel>
#include <QPaintEvent>
#include <QTableView>

class QSortFilterProxyModel;

namespace tilth {

/// The sensors of the latest result, one to a row. Names, locks and positions can be edited.
class SensorTableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Name, Locked, East, North, Elevation, CellGap, Margin, Longitude, Latitude, ColumnCount };

    SensorTableModel(Session& session, LiveResults& results, QObject* owner);

    Id idAt(int row) const { return sensors_[row]->id; }
    /// -1 if the node is not a sensor here.
    int rowOf(Id id) const;

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(sensors_.size());
    }
    int columnCount(const QModelIndex&) const override { return toLonLat_ ? ColumnCount : Longitude; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    std::optional<double> numberAt(const QModelIndex& index) const;
    void follow(const SceneView& latest);

    Session& session_;
    SceneView shown_;
    std::vector<const Node*> sensors_; // Into shown_.project.
    PointMap toLonLat_;
};

/// Sortable, and sharing the session's selection.
class SensorTable : public QTableView {
    Q_OBJECT
public:
    SensorTable(Session& session, LiveResults& results);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showSelection();

    Session& session_;
    SensorTableModel* sensors_;
    QSortFilterProxyModel* sorted_;
    bool syncing_ = false;
};

} // namespace tilth
