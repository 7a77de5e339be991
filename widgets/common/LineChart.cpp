#include "common/LineChart.h"

#include "base/Region.h"
#include "render/Overlays.h"

#include <QPainter>
#include <QTransform>

#include <algorithm>
#include <cmath>

namespace tilth {

LineChart::LineChart(QString empty) : empty_(std::move(empty)) {
    setMinimumSize(160, 80);
}

void LineChart::setLines(std::vector<Line> lines, const QString& xUnit) {
    std::erase_if(lines, [](const Line& line) { return line.points.isEmpty(); });
    lines_ = std::move(lines);
    xUnit_ = xUnit;
    update();
}

void LineChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().placeholderText().color());
    if (lines_.empty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, empty_);
        return;
    }
    Extent shown;
    for (const Line& line : lines_)
        for (const QPointF& point : line.points)
            shown.add({point.x(), point.y()});
    // A steady value should look steady, and not have its last digits blown up.
    const double margin = std::max({shown.size().y * 0.05, std::abs(shown.centre().y) * 0.002, 1e-12});
    shown = {shown.min - Point(0, margin), shown.max + Point(1e-9, margin)};

    const int line = fontMetrics().height();
    const auto ticksOver = [](double low, double high, double mostSteps) {
        std::vector<double> ticks;
        const double step = roundStep(2.4 * (high - low) / std::max(mostSteps, 4.8));
        for (double count = std::ceil(low / step - 1e-6); count * step <= high && ticks.size() < 50;
             ++count) // NOLINT(bugprone-float-loop-counter): it is whole.
            ticks.push_back(count * step + 0.0);
        return ticks;
    };
    const std::vector<double> levels =
        ticksOver(shown.min.y, shown.max.y, (height() - 2.0 * line) / line / 1.2);
    int labels = 0;
    for (const double y : levels)
        labels = std::max(labels, fontMetrics().horizontalAdvance(QString::number(y, 'g', 6)));
    const QRectF plot = QRectF(rect()).adjusted(labels - labels % 16 + 26, line + 6, -10, -line - 4);
    const QTransform toPlot = QTransform()
                                  .translate(plot.left(), plot.bottom())
                                  .scale(plot.width() / shown.size().x, -plot.height() / shown.size().y)
                                  .translate(-shown.min.x, -shown.min.y);
    for (const double value : levels) {
        const double y = toPlot.map(QPointF(0, value)).y();
        painter.drawText(QRectF(0, y - line, plot.left() - 5, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(value, 'g', 6));
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), palette().button());
    }
    const double unitStart = width() - 6 - fontMetrics().horizontalAdvance(xUnit_);
    painter.drawText(QRectF(unitStart, plot.bottom() + 2, width(), line), Qt::AlignLeft, xUnit_);
    for (const double value : ticksOver(shown.min.x, shown.max.x, plot.width() / line / 2.5)) {
        const double x = toPlot.map(QPointF(value, 0)).x();
        const QString text = QString::number(value, 'g', 6);
        painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), palette().button());
        if (x + fontMetrics().horizontalAdvance(text + "  ") / 2.0 < unitStart)
            painter.drawText(QRectF(x, plot.bottom() + 2, 0, line), Qt::AlignHCenter | Qt::TextDontClip,
                             text);
    }

    if (cursor_)
        painter.fillRect(QRectF(toPlot.map(QPointF(*cursor_, 0)).x(), plot.top(), 1, plot.height()),
                         palette().text());
    painter.setRenderHint(QPainter::Antialiasing);
    QPointF key(plot.left(), line);
    for (const Line& each : lines_) {
        QPolygonF points = toPlot.map(each.points);
        painter.setPen(QPen(each.colour, 1.8));
        painter.setBrush(each.colour);
        if (each.filled)
            painter.drawPolygon(points << QPointF(points.last().x(), plot.bottom())
                                       << QPointF(points.first().x(), plot.bottom()));
        else
            painter.drawPolyline(points);
        painter.drawText(key, each.name);
        key.rx() += fontMetrics().horizontalAdvance(each.name) + 16;
    }
}

} // namespace tilth
