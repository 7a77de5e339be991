#pragma once

#include "scene/Motions.h"
#include "session/Session.h"

#include <QWidget>

namespace tilth {

/// The keys of the selected node's tracks, or of all, along a ruler. The selected track shows its curves, on
/// which keys are dragged in time and in value.
class KeyView : public QWidget {
    Q_OBJECT
public:
    explicit KeyView(Session& session);

    void setSpan(double seconds, double length);
    /// Where a key of the shown tracks is drawn.
    std::optional<QPointF> placeOf(Id track, size_t key, int part = 0) const;

signals:
    void sought(double seconds);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Row {
        Id id;
        QString label;
        Track track;
        const Parameter* parameter;
        std::vector<Track::Key> keys;
        QRectF area;
        int parts = 0; ///< Curves; with none, it is a line of keys.
        Range values;
    };
    struct Hold {
        Row row;
        size_t key;
        int part;
    };

    std::vector<Row> rows() const;
    double xOf(double seconds) const;
    double secondsAt(double x) const;
    QPointF placeIn(const Row& row, double seconds, const Value& value, int part) const;
    std::optional<Hold> keyAt(QPointF place) const;
    Session::Edit dragTo(QPointF place) const;
    void paintRow(QPainter& painter, const Row& row) const;

    Session& session_;
    double seconds_ = 0;
    double length_ = 12;
    std::optional<Hold> held_;
    QPointF pressedAt_;
    bool hasMoved_ = false;
};

} // namespace tilth
