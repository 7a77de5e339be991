#include "viewport/LegendView.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QLinearGradient>
#include <QPaintEvent>
#include <QPainter>

namespace tilth {

LegendView::LegendView(LiveResults& results, Viewport& viewport) : QWidget(&viewport), results_(results) {
    viewport.addOverlay(*this);
}

void LegendView::paintEvent(QPaintEvent*) {
    const DrawList& list = results_.latest().drawList;
    QStringList notes;
    for (const std::string& note : list.overlayNotes())
        notes << toQString(note);
    if (notes.isEmpty() && list.legends.empty())
        return;

    const int line = fontMetrics().height() + 2;
    int wide = 0;
    for (const Legend& legend : list.legends)
        wide = std::max({wide, 200, fontMetrics().horizontalAdvance(toQString(legend.title)) + 2});
    for (const QString& note : notes)
        wide = std::max(wide, fontMetrics().horizontalAdvance(note));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 22, 26, 200));
    painter.drawRoundedRect(
        QRectF(10, 10, wide + 20, line * (notes.size() + 3 * std::ssize(list.legends)) + 12), 4, 4);

    painter.setPen(Qt::white);
    QRectF row(20, 16, wide, line);
    for (const Legend& legend : list.legends) {
        painter.drawText(row, toQString(legend.title));
        row.translate(0, line);
        QLinearGradient gradient(row.topLeft(), row.topRight());
        for (size_t index = 0; index < legend.colours.size(); ++index)
            gradient.setColorAt(double(index) / double(legend.colours.size() - 1),
                                toQColor(legend.colours[index]));
        painter.fillRect(row.adjusted(0, 2, 0, -2), gradient);
        row.translate(0, line);
        for (size_t index = 0; index < legend.labels.size(); ++index) {
            const QString label = toQString(legend.labels[index]);
            const double labelWidth = fontMetrics().horizontalAdvance(label);
            const double left = wide * double(index) / double(legend.labels.size() - 1) - labelWidth / 2;
            painter.drawText(row.translated(std::clamp(left, 0.0, wide - labelWidth), 0), label);
        }
        row.translate(0, line);
    }
    painter.drawText(QRectF(row.topLeft(), QSizeF(wide + 4, line * notes.size())), notes.join('\n'));
}

} // namespace tilth
