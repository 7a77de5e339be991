#include "viewport/ProfileView.h"

#include "common/Theme.h"
#include "drawing/GroundLines.h"

#include <QPainter>

namespace tilth {

ProfileView::ProfileView(LiveResults& results, Viewport& viewport)
    : QWidget(&viewport), results_(results), viewport_(viewport) {
    viewport.addOverlay(*this);
    connect(&results, &LiveResults::changed, this, [this] {
        if (isVisible())
            setLine(from_, to_);
    });
    hide();
}

void ProfileView::setLine(Point from, Point to) {
    from_ = from;
    to_ = to;
    const SharedGround& ground = results_.latest().ground();
    profile_ = ground ? Profile::between(*ground, from, to) : Profile{};
    setVisible(profile_.mapLength > 0);
    update();
}

void ProfileView::paintLine(QPainter& painter) const {
    constexpr int steps = 200;
    QPolygonF line;
    for (int step = 0; step <= steps; ++step)
        if (const auto place = viewport_.placeOnGround(glm::mix(from_, to_, double(step) / steps)))
            line << *place;
    painter.setPen(QPen(toQColor(markColour), 2));
    painter.drawPolyline(line);
}

void ProfileView::paintChart(QPainter& painter) const {
    const QRectF plate(10, height() - 160, width() - 20, 150);
    const int line = fontMetrics().height();
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 22, 26, 235));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(plate.adjusted(10, 6, -10, 0), Qt::AlignTop,
                     tr("%1 m on the map,  %2 m over the ground,  %3 m up and %4 m down")
                         .arg(profile_.mapLength, 0, 'f', 1)
                         .arg(profile_.surfaceLength, 0, 'f', 1)
                         .arg(profile_.climb, 0, 'f', 1)
                         .arg(profile_.descent, 0, 'f', 1));
    HeightSpan span;
    for (const Profile::Station& station : profile_.stations)
        span.add(float(station.height));
    if (span.empty())
        return;

    const QRectF plot =
        plate.adjusted(fontMetrics().horizontalAdvance("-0000.0 m") + 16, line + 20, -12, -12);
    painter.setPen(QColor(0xb4b9bf));
    for (const auto& [y, level] : {std::pair{plot.top(), span.high}, {plot.bottom(), span.low}})
        painter.drawText(QRectF(plate.left(), y - line / 2.0, plot.left() - plate.left() - 6, line),
                         Qt::AlignRight, tr("%1 m").arg(level, 0, 'f', 1));
    QPolygonF stretch;
    const auto finishStretch = [&] {
        if (stretch.isEmpty())
            return;
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(markColour, 45));
        painter.drawPolygon(QPolygonF(stretch) << QPointF(stretch.last().x(), plot.bottom())
                                               << QPointF(stretch.first().x(), plot.bottom()));
        painter.setPen(QPen(toQColor(markColour), 1.5));
        painter.drawPolyline(std::exchange(stretch, {}));
    };
    for (const auto& [distance, level] : profile_.stations) {
        const QPointF point(plot.left() + plot.width() * distance / profile_.mapLength,
                            plot.bottom() - plot.height() * heightFraction(level, {span.low, span.high}));
        if (std::isnan(level))
            finishStretch();
        else if (stretch.isEmpty() || (point - stretch.last()).manhattanLength() > 0.7)
            stretch << point;
    }
    finishStretch();
}

void ProfileView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLine(painter);
    paintChart(painter);
}

} // namespace tilth
