#pragma once

#include <QPainterPath>
#include <QWidget>

namespace tilth {

class FieldList;

/// A list's fields where they lie. A click chooses one or lets it go, the wheel zooms, and a drag moves the
/// map.
class FieldMap : public QWidget {
    Q_OBJECT
public:
    explicit FieldMap(FieldList& list);

    /// Call when the list has other fields.
    void showAll();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QPainterPath pathAt(int row) const;

    FieldList& list_;
    QPointF middle_; // In the outlines' frame, as is this.
    QSizeF span_;
    QPointF pressed_;
    bool wasDragged_ = false;
};

} // namespace tilth
