#include "sensors/SensorTable.h"

#include "common/Strings.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"

#include <QAbstractItemModel>
#include <QFrame>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QLocale>
#include <QMetaObject>
#include <QPainter>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

namespace tilth {

constexpr int sortRole = Qt::UserRole;

SensorTableModel::SensorTableModel(Session& session, LiveResults& results, QObject* owner)
    : QAbstractTableModel(owner), session_(session) {
    connect(&results, &LiveResults::changed, this, [this, &results] { follow(results.latest()); });
}

void SensorTableModel::follow(const SceneView& latest) {
    std::vector<const Node*> sensors =
        latest.covered ? latest.project.all(Sensor::kind()) : std::vector<const Node*>{};
    const bool moved = Settings(georeferenceOf(latest.project)) != Settings(georeferenceOf(shown_.project));
    const bool reset = moved || !std::ranges::equal(sensors, sensors_, {}, &Node::id, &Node::id);
    if (reset)
        beginResetModel();
    shown_ = latest;
    sensors_ = std::move(sensors);
    if (moved) {
        const Result<PointMap> map = mapFromScene(georeferenceOf(shown_.project), wgs84);
        toLonLat_ = map ? *map : PointMap();
    }
    if (reset)
        endResetModel();
    else if (!sensors_.empty())
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
}

int SensorTableModel::rowOf(Id id) const {
    const auto found = std::ranges::lower_bound(sensors_, id, {}, &Node::id);
    return found != sensors_.end() && (*found)->id == id ? int(found - sensors_.begin()) : -1;
}

QVariant SensorTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::ToolTipRole && section == CellGap)
        return tr("The distance to the farthest ground for which this is the nearest sensor.");
    const QStringList titles{tr("Name"),        tr("Locked"),     tr("East (m)"),
                             tr("North (m)"),   tr("Height (m)"), tr("Gap (m)"),
                             tr("Margin (dB)"), tr("Longitude"),  tr("Latitude")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

std::optional<double> SensorTableModel::numberAt(const QModelIndex& index) const {
    const Sensor& sensor = *sensors_[index.row()]->as<Sensor>();
    switch (index.column()) {
    case Locked:
        return sensor.locked ? 1 : 0;
    case East:
        return sensor.east;
    case North:
        return sensor.north;
    case Elevation:
        return shown_.ground()->heightAt(sensor.position());
    case Margin:
        return shown_.network && !shown_.network->links.empty() && shown_.network->links[index.row()].isKnown
                   ? std::optional(shown_.network->links[index.row()].margin())
                   : std::nullopt;
    case CellGap:
        return shown_.covered->gaps[index.row()].distance;
    default:
        const auto lonLat = toLonLat_(sensor.position());
        return lonLat ? std::optional((*lonLat)[index.column() - Longitude]) : std::nullopt;
    }
}

QVariant SensorTableModel::data(const QModelIndex& index, int role) const {
    const bool wantsText = role == Qt::DisplayRole || role == Qt::EditRole;
    if (index.column() == Name)
        return wantsText || role == sortRole ? toQString(sensors_[index.row()]->name) : QVariant();
    if (role == sortRole)
        return numberAt(index).value_or(-1e300);
    if (index.column() == Locked)
        return role == Qt::CheckStateRole ? QVariant(numberAt(index) == 1 ? Qt::Checked : Qt::Unchecked)
                                          : QVariant();
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (!wantsText)
        return {};
    const auto number = numberAt(index);
    return number ? QString::number(*number, 'f', index.column() >= Longitude || role == Qt::EditRole ? 6 : 1)
           : index.column() != Margin       ? tr("no ground")
           : shown_.project.only<Gateway>() ? tr("unknown")
                                            : QString();
}

Qt::ItemFlags SensorTableModel::flags(const QModelIndex& index) const {
    const int column = index.column();
    return QAbstractTableModel::flags(index) | (column == Locked  ? Qt::ItemIsUserCheckable
                                                : column <= North ? Qt::ItemIsEditable
                                                                  : Qt::NoItemFlags);
}

bool SensorTableModel::setData(const QModelIndex& index, const QVariant& value, int) {
    const Id id = idAt(index.row());
    const int column = index.column();
    return session_.edit(
        column == Name     ? tr("Rename")
        : column == Locked ? tr("Lock or unlock")
                           : tr("Move a sensor"),
        [&](const Project& project) -> Result<Project> {
            if (column == Name)
                return renameNode(project, id, value.toString().toStdString());
            if (column == Locked)
                return setValues(project, id,
                                 {{Sensor::kind().find("locked"), value.toInt() == Qt::Checked}});
            TILTH_TRY(const Assignment move,
                      parseAssignment(Sensor::kind(), column == East ? "east" : "north",
                                      value.toString().replace(QLocale().decimalPoint(), ".").toStdString()));
            return setValues(project, id, {move});
        });
}

SensorTable::SensorTable(Session& session, LiveResults& results)
    : session_(session),
      sensors_(new SensorTableModel(session, results, this)),
      sorted_(new QSortFilterProxyModel(this)) {
    sorted_->setSourceModel(sensors_);
    sorted_->setSortRole(sortRole);
    setModel(sorted_);
    setAccessibleName(tr("Sensors"));
    setFrameShape(QFrame::NoFrame);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setHighlightSections(false);
    sortByColumn(SensorTableModel::Name, Qt::AscendingOrder);
    setSortingEnabled(true);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!syncing_ && !chosen.isEmpty())
                    session_.select(sensors_->idAt(sorted_->mapToSource(chosen.indexes().first()).row()));
            });
    connect(&session, &Session::selectionChanged, this, &SensorTable::showSelection);
    connect(sorted_, &QAbstractItemModel::modelReset, this, &SensorTable::showSelection);
}

void SensorTable::showSelection() {
    const QScopedValueRollback guard(syncing_, true);
    const int row = session_.selected() ? sensors_->rowOf(session_.selected()->id) : -1;
    const QModelIndex index =
        sorted_->mapFromSource(sensors_->index(row, std::max(currentIndex().column(), 0)));
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    // New rows are laid out later, and only then can the last one be brought wholly into view.
    QMetaObject::invokeMethod(this, [this] { scrollTo(currentIndex()); }, Qt::QueuedConnection);
}

void SensorTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (sorted_->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     tr("Press Place sensors, or double-click the ground to add one."));
}

} // namespace tilth
