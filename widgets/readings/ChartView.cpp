#include "readings/ChartView.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace tilth {
namespace {

class PainterCanvas : public VectorCanvas {
public:
    explicit PainterCanvas(QPainter& painter) : painter_(painter) {}

    Result<> picture(const Image&, const Extent&) override { return fail("a chart holds no pictures"); }

    void shape(const std::vector<Ring>& rings, const Ink& ink) override {
        QPainterPath path;
        for (const Ring& ring : rings) {
            QPolygonF corners;
            for (const Point corner : ring)
                corners << QPointF(corner.x, corner.y);
            path.addPolygon(corners);
            path.closeSubpath();
        }
        if (ink.fill.alpha > 0)
            painter_.fillPath(path, toQColor(ink.fill));
        if (ink.line.alpha > 0)
            painter_.strokePath(
                path, QPen(toQColor(ink.line), ink.width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    }

    void label(Point place, std::string_view text, const Lettering& how) override {
        QFont font = painter_.font();
        font.setPixelSize(int(how.size));
        painter_.setFont(font);
        painter_.setPen(toQColor(how.colour));
        painter_.drawText(QRectF(place.x, place.y, 0, 0),
                          Qt::TextDontClip | Qt::AlignVCenter |
                              (how.isCentred ? Qt::AlignHCenter : Qt::AlignLeft),
                          toQString(text));
    }

private:
    QPainter& painter_;
};

} // namespace

ChartView::ChartView() {
    setMinimumSize(200, 90);
    setAccessibleName(tr("Chart of the readings"));
}

void ChartView::setChart(ReadingsChart chart) {
    chart_ = std::move(chart);
    update();
}

void ChartView::setMessage(const QString& text) {
    chart_.reset();
    message_ = text;
    update();
}

void ChartView::setDay(std::optional<Date> day) {
    day_ = day;
    update();
}

void ChartView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const QColor ink = palette().placeholderText().color();
    if (!chart_) {
        painter.setPen(ink);
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    PainterCanvas canvas(painter);
    plot_ = chart_->draw(canvas, {{0, 0}, {width(), height()}},
                         {fontInfo().pixelSize() - 1.0, Colour::fromHex(ink.rgb() & 0xffffff)});
    if (day_ && *day_ >= chart_->first && *day_ <= chart_->last) {
        const double share = (double((*day_ - chart_->first).count()) + 0.5) /
                             double((chart_->last - chart_->first).count() + 1);
        painter.fillRect(QRectF(plot_.min.x + share * plot_.size().x, plot_.min.y, 1, plot_.size().y),
                         palette().text());
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (!chart_ || plot_.size().x <= 0)
        return;
    const double share = (event->position().x() - plot_.min.x) / plot_.size().x;
    emit dayPicked(std::clamp(
        chart_->first + std::chrono::days(int(share * double((chart_->last - chart_->first).count() + 1))),
        chart_->first, chart_->start));
}

} // namespace tilth
