#include "files/FieldMap.h"

#include "files/FieldList.h"
#include "files/MapThumbnail.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace tilth {

namespace {

double pixelsPerUnit(QSizeF widget, QSizeF span) {
    return std::min(widget.width() / span.width(), widget.height() / span.height());
}

} // namespace

FieldMap::FieldMap(FieldList& list) : list_(list) {
    setMinimumHeight(170);
    setAccessibleName(tr("Map of the file's fields"));
    setToolTip(tr("Click the fields of your farm. The wheel zooms."));
    auto* all = new QPushButton(tr("&All fields"), this);
    all->setObjectName("all-fields");
    all->setAutoDefault(false);
    all->move(6, 6);
    connect(all, &QPushButton::clicked, &list, &FieldList::selectAll);
    connect(&list, &FieldList::itemSelectionChanged, this, qOverload<>(&QWidget::update));
    hide();
}

void FieldMap::showAll() {
    Extent extent;
    for (int row = 0; row < list_.topLevelItemCount(); ++row) {
        extent.add(list_.outlineAt(row).extent().min);
        extent.add(list_.outlineAt(row).extent().max);
    }
    middle_ = {extent.centre().x, extent.centre().y};
    span_ = 1.1 * QSizeF(extent.size().x, extent.size().y);
    setVisible(list_.topLevelItemCount() > 1);
    update();
}

QPainterPath FieldMap::pathAt(int row) const {
    const double scale = pixelsPerUnit(size(), span_);
    return pathWithin(list_.outlineAt(row),
                      {middle_.x() - width() / scale / 2, middle_.y() + height() / scale / 2}, scale);
}

void FieldMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    for (int row = 0; row < list_.topLevelItemCount(); ++row) {
        const QTreeWidgetItem& item = *list_.topLevelItem(row);
        const QPainterPath path = pathAt(row);
        painter.setPen(QPen(palette().placeholderText(), 1));
        painter.setBrush(item.isSelected() ? palette().highlight() : QColor(143, 184, 90, 70));
        painter.drawPath(path);
        painter.setPen(item.isSelected() ? palette().highlightedText().color() : palette().text().color());
        if (const QRectF box = path.boundingRect();
            box.width() > fontMetrics().horizontalAdvance(item.text(0)) &&
            box.height() > fontMetrics().height())
            painter.drawText(box, Qt::AlignCenter, item.text(0));
    }
}

void FieldMap::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    wasDragged_ = false;
}

void FieldMap::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - pressed_;
    wasDragged_ = wasDragged_ || moved.manhattanLength() > 4;
    if (!wasDragged_)
        return;
    middle_ += QPointF(-moved.x(), moved.y()) / pixelsPerUnit(size(), span_);
    pressed_ = event->position();
    update();
}

void FieldMap::mouseReleaseEvent(QMouseEvent* event) {
    for (int row = 0; !wasDragged_ && row < list_.topLevelItemCount(); ++row)
        if (QTreeWidgetItem* item = list_.topLevelItem(row); pathAt(row).contains(event->position())) {
            item->setSelected(!item->isSelected());
            list_.scrollToItem(item);
            return;
        }
}

void FieldMap::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(0.998, event->angleDelta().y());
    const QPointF offset = (event->position() - rect().center()) / pixelsPerUnit(size(), span_);
    middle_ += QPointF(offset.x(), -offset.y()) * (1 - factor);
    span_ *= factor;
    update();
}

} // namespace tilth
