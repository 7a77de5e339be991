#include "terrain/BandBar.h"

#include "common/Theme.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"

#include <QMouseEvent>
#include <QPainter>

namespace tilth {

double BandBar::upperOf(const Node* band) const {
    return std::clamp(band->as<Band>()->upperIn(range_), 0.0, 1.0);
}

BandBar::BandBar(Session& session) : session_(session) {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(tr("Colour bands"));
    setToolTip(tr("Drag a handle to move a bound. Double-click to add a band."));
    connect(&session, &Session::projectChanged, this, qOverload<>(&QWidget::update));
}

std::vector<const Node*> BandBar::sortedBands() const {
    std::vector<const Node*> bands = session_.project().all(Band::kind());
    std::ranges::stable_sort(bands, {}, [this](const Node* band) { return upperOf(band); });
    return bands;
}

Id BandBar::current() const {
    if (const Node* node = session_.project().find(chosen_); node && node->as<Band>())
        return chosen_;
    const std::vector<const Node*> bands = sortedBands();
    return bands.empty() ? Id::None : bands.front()->id;
}

void BandBar::setCurrent(Id band) {
    chosen_ = band;
    update();
    emit currentChanged();
}

void BandBar::addBand(double upper) {
    // A little lighter than what is there, so that the new band can be seen.
    const Colour colour = fromLinear(
        glm::mix(toLinear(rampOf(session_.project()).over(range_).colourAt(upper)), glm::vec3(1), 0.15f));
    if (session_.edit(tr("Add a colour band"),
                      [&](const Project& project) { return addNode(project, {{}, Band{colour, upper}}); }))
        setCurrent(session_.project().newest());
}

void BandBar::setRange(Range range) {
    range_ = range;
    update();
}

QRectF BandBar::bar() const {
    return {8, 4, width() - 16.0, 26};
}

QPoint BandBar::handleAt(double fraction) const {
    return QPointF(bar().left() + fraction * bar().width(), bar().center().y()).toPoint();
}

double BandBar::fractionAt(double x) const {
    return std::round(std::clamp((x - bar().left()) / bar().width(), 0.0, 1.0) * 1000) / 1000;
}

const Node* BandBar::handleNear(double x) const {
    const Node* nearest = nullptr;
    double reach = 8;
    for (const Node* band : sortedBands())
        if (const double distance = std::abs(handleAt(upperOf(band)).x() - x); distance < reach) {
            reach = distance;
            nearest = band;
        }
    return nearest;
}

Session::Edit BandBar::moveBound(double x) const {
    return [band = current(), upper = fractionAt(x), range = range_](const Project& project) {
        if (const Node* node = project.find(band); node && node->as<Band>()->unit == Band::Unit::Metres)
            return setValues(
                project, band,
                {{Band::kind().find("height"), std::round(10 * (range.min + upper * range.span())) / 10}});
        return setValues(project, band, {{Band::kind().find("upper"), upper}});
    };
}

void BandBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const ColourRamp ramp = rampOf(session_.project()).over(range_);
    QImage gradient(int(bar().width() * devicePixelRatioF()), 1, QImage::Format_RGB32);
    for (int x = 0; x < gradient.width(); ++x)
        gradient.setPixelColor(x, 0, toQColor(ramp.colourAt((x + 0.5) / gradient.width())));
    painter.drawImage(bar(), gradient);

    painter.setRenderHint(QPainter::Antialiasing);
    double labelsEnd = -1;
    const auto label = [&](double fraction) {
        const QString text =
            tr("%1 m").arg(range_.min + fraction * range_.span(), 0, 'f', range_.span() < 50 ? 1 : 0);
        const double textWidth = fontMetrics().horizontalAdvance(text);
        const double left =
            std::clamp(handleAt(fraction).x() - textWidth / 2, 0.0, std::max(width() - textWidth, 0.0));
        if (left <= labelsEnd)
            return;
        painter.setPen(palette().placeholderText().color());
        painter.drawText(QPointF(left, height() - 5), text);
        labelsEnd = left + textWidth + 8;
    };
    label(0);
    double lower = 0;
    for (const Node* band : sortedBands()) {
        const double x = handleAt(upperOf(band)).x();
        if (band->id == current())
            painter.fillRect(
                QRectF(QPointF(handleAt(lower).x(), bar().bottom() + 3), QPointF(x, bar().bottom() + 6)),
                palette().highlight());
        painter.setPen(QPen(QColor(0x202327), 1));
        painter.setBrush(band->id == current() ? palette().highlight() : QBrush(Qt::white));
        painter.drawRoundedRect(QRectF(x - 3.5, bar().top() - 2.5, 7, bar().height() + 9), 3, 3);
        label(upperOf(band));
        lower = upperOf(band);
    }
}

void BandBar::mousePressEvent(QMouseEvent* event) {
    const std::vector<const Node*> bands = sortedBands();
    if (event->button() != Qt::LeftButton || bands.empty())
        return;
    const double x = event->position().x();
    const Node* handle = handleNear(x);
    const auto under = std::ranges::upper_bound(bands, fractionAt(x), {},
                                                [this](const Node* band) { return upperOf(band); });
    drag_ = handle ? Drag::Pressed : Drag::None;
    setCurrent(handle ? handle->id : (under == bands.end() ? bands.back() : *under)->id);
}

void BandBar::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::None) {
        setCursor(handleNear(event->position().x()) ? Qt::SizeHorCursor : Qt::ArrowCursor);
        return;
    }
    drag_ = Drag::Moved;
    session_.preview(moveBound(event->position().x()));
}

void BandBar::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(drag_, Drag::None) == Drag::Moved)
        session_.edit(tr("Move a colour bound"), moveBound(event->position().x()));
}

void BandBar::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!handleNear(event->position().x()))
        addBand(fractionAt(event->position().x()));
}

void BandBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && std::exchange(drag_, Drag::None) != Drag::None)
        session_.abandon();
    else
        QWidget::keyPressEvent(event);
}

} // namespace tilth
