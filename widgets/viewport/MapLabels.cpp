#include "viewport/MapLabels.h"

#include "common/Strings.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "sensors/Field.h"
#include "sensors/Radio.h"
#include "tools/SensorTool.h"

#include <QFontMetrics>
#include <QHelpEvent>
#include <QPainter>
#include <QPolygonF>
#include <QToolTip>

namespace tilth {
namespace {

constexpr QColor plateColour(20, 22, 26, 175);
constexpr QColor gapColour(255, 170, 90);
constexpr QColor gatewayColour(130, 210, 255);

QRectF plateFor(const QFontMetrics& metrics, QPointF topLeft, const QString& text) {
    return {topLeft, QSizeF(metrics.horizontalAdvance(text) + 8, metrics.height() + 1)};
}

/// Text on a dark plate, which can be read over any ground. Returns the plate.
QRectF paintPlate(QPainter& painter, QPointF topLeft, const QString& text, const QColor& ink = Qt::white) {
    const QRectF plate = plateFor(painter.fontMetrics(), topLeft, text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plateColour);
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(ink);
    painter.drawText(plate, Qt::AlignCenter, text);
    return plate;
}

bool crowds(const QRectF& plate, const std::vector<QRectF>& taken) {
    return std::ranges::any_of(
        taken, [&](const QRectF& other) { return other.intersects(plate.adjusted(-8, -6, 8, 6)); });
}

/// The plate, mirrored about its place to where there is room; as it is if there is none.
QRectF firstClear(const QRectF& plate, QPointF place, const std::vector<QRectF>& taken) {
    const QPointF across = 2 * (place - plate.center());
    for (const QPointF move : {QPointF(across.x(), 0), QPointF(0, across.y()), across})
        if (!crowds(plate.translated(move), taken))
            return plate.translated(move);
    return plate;
}

} // namespace

MapLabels::MapLabels(Session& session, LiveResults& results, Viewport& viewport)
    : QWidget(&viewport), session_(session), results_(results), viewport_(viewport) {
    viewport.addOverlay(*this);
    viewport.installEventFilter(this);
    connect(&session, &Session::selectionChanged, this, qOverload<>(&QWidget::update));
}

double MapLabels::scaleBarMetres() const {
    constexpr double longestPixels = 130;
    const Measures measures = session_.project().onlyOrUsual<Handover>().measures();
    return roundStep(measures.length(longestPixels * viewport_.camera().orthoHeight / height())) /
           measures.length(1);
}

void MapLabels::paintScaleAndNorth(QPainter& painter) const {
    const Measures measures = session_.project().onlyOrUsual<Handover>().measures();
    const double metres = scaleBarMetres();
    const double pixels = metres * height() / viewport_.camera().orthoHeight;
    const QRectF plate(10, height() - 46, pixels + 20, 36);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plateColour);
    painter.drawRoundedRect(plate, 4, 4);
    painter.drawEllipse(QPointF(width() - 32, 32), 22, 22);

    painter.setPen(QPen(Qt::white, 1.5));
    const QPointF start = plate.bottomLeft() + QPointF(10, -8);
    painter.drawPolyline(
        QPolygonF({start - QPointF(0, 6), start, start + QPointF(pixels, 0), start + QPointF(pixels, -6)}));
    painter.drawText(plate.adjusted(0, 0, 0, -10), Qt::AlignCenter,
                     measures.isUs    ? tr("%1 ft").arg(measures.length(metres))
                     : metres >= 1000 ? tr("%1 km").arg(metres / 1000)
                                      : tr("%1 m").arg(metres));
    painter.drawText(QRectF(width() - 54, 34, 44, 18), Qt::AlignCenter, tr("N"));
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawPolygon(QPolygonF({{0, 0}, {7, 20}, {0, 15}, {-7, 20}}).translated(width() - 32, 14));
}

void MapLabels::paintFieldNames(QPainter& painter) const {
    const std::vector<const Node*> fields = results_.latest().project.all(Field::kind());
    for (const Node* node : results_.display().showSensors&& viewport_.isMap() && fields.size() > 1
                                ? fields
                                : std::vector<const Node*>()) {
        const Extent extent = node->as<Field>()->outline->extent();
        const QString name = toQString(node->name);
        const QRectF plate = plateFor(painter.fontMetrics(), {}, name);
        // Along its northern edge, where few sensors stand.
        if (const auto place =
                extent.empty() ? std::nullopt
                               : viewport_.placeOnGround(extent.centre() + extent.size() * Point(0, 0.38));
            place && extent.size().x * height() / viewport_.camera().orthoHeight > plate.width())
            paintPlate(painter, *place - plate.center(), name, QColor(255, 228, 92));
    }
}

void MapLabels::paintSensors(QPainter& painter) const {
    const SceneView& shown = results_.latest();
    if (!results_.display().showSensors || !shown.covered || !shown.covered->coverage)
        return;
    std::vector<QRectF> taken;
    const Gap& gap = shown.covered->coverage->largestGap;
    if (const auto place = viewport_.placeOnGround(gap.place),
        sensor = viewport_.placeOnGround(shown.covered->sites[gap.sensor]);
        place && sensor) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(gapColour, 1.5, Qt::DashLine));
        painter.drawLine(*sensor, *place);
        painter.setPen(QPen(gapColour, 2.5));
        painter.drawEllipse(*place, 6, 6);
        const QString text =
            tr("Largest gap %1")
                .arg(toQString(shown.project.onlyOrUsual<Handover>().measures().lengthText(gap.distance)));
        const double left =
            place->x() > width() / 2.0 ? -plateFor(painter.fontMetrics(), {}, text).width() - 10 : 10;
        taken.push_back(paintPlate(painter, *place + QPointF(left, -8), text, gapColour));
    }

    // A mast is too thin to see from where a whole field is.
    for (const Node* node : shown.project.all(Gateway::kind()))
        if (const auto place = viewport_.placeOnGround(node->as<Gateway>()->position())) {
            painter.setPen(QPen(Qt::black, 1.2));
            painter.setBrush(gatewayColour);
            painter.drawPolygon(QPolygonF({{0, -10}, {8, 5}, {-8, 5}}).translated(*place));
            taken.push_back(
                paintPlate(painter, *place + QPointF(10, -14), toQString(node->name), gatewayColour));
        }

    const Node* selected = session_.selected() ? shown.project.find(session_.selected()->id) : nullptr;
    const std::vector<QRectF> ofOthers = taken;
    const auto label = [&](const Node& node) {
        const auto place = viewport_.placeOnGround(node.as<Sensor>()->position());
        if (!place || !rect().contains(place->toPoint()))
            return;
        if (const auto seen = viewport_.pointerAt(*place);
            &node != selected && seen &&
            glm::distance(seen->place, node.as<Sensor>()->position()) > seen->reach())
            return; // It is behind a hill.
        QRectF plate = plateFor(painter.fontMetrics(), *place + QPointF(7, 4), toQString(node.name));
        // It steps aside only for those, since in a crowd a name on another side would seem the neighbour's.
        if (crowds(plate, ofOthers))
            plate = firstClear(plate, *place, taken);
        if (&node == selected) {
            painter.setBrush(Qt::NoBrush);
            painter.setPen(QPen(Qt::white, 2.5));
            painter.drawEllipse(*place, 10, 10);
        } else if (crowds(plate, taken)) {
            return;
        }
        taken.push_back(paintPlate(painter, plate.topLeft(), toQString(node.name)));
    };
    if (selected && selected->as<Sensor>())
        label(*selected);
    constexpr size_t mostNames = 120;
    for (const Node* node :
         results_.display().sensors.names ? shown.project.all(Sensor::kind()) : std::vector<const Node*>{})
        if (node != selected && taken.size() < mostNames)
            label(*node);
}

/// A few metres across, it could not be found among mountains.
void MapLabels::paintStudySource(QPainter& painter) const {
    const Node* node = session_.selected();
    const auto* rocks = node ? node->as<Rockfall>() : nullptr;
    const auto* flood = node ? node->as<FloodStudy>() : nullptr;
    if (!rocks && (!flood || flood->inflow == 0))
        return;
    if (const auto place = viewport_.placeOnGround(rocks ? Point(rocks->east, rocks->north)
                                                         : Point(flood->east, flood->north))) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(gapColour, 2.5));
        painter.drawEllipse(*place, 7, 7);
        paintPlate(painter, *place + QPointF(11, -20), tr("Source"), gapColour);
    }
}

void MapLabels::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    paintFieldNames(painter);
    paintSensors(painter);
    paintStudySource(painter);
    painter.setFont(font());
    if (viewport_.isMap())
        paintScaleAndNorth(painter);
}

QString MapLabels::tipAt(QPointF place) const {
    const SceneView& shown = results_.latest();
    const auto pointer = viewport_.pointerAt(place);
    const Node* node = pointer && shown.network ? sensorAt(shown.project, *pointer) : nullptr;
    if (!node || !node->as<Sensor>())
        return {};
    QString tip = toQString(node->name);
    if (!shown.network->gateways.empty()) {
        const Link link = shown.network->land->link(shown.network->gateways, node->as<Sensor>()->position());
        tip +=
            link.isKnown ? tr("\nMargin %1 dB").arg(link.margin(), 0, 'f', 1) : tr("\nIts link is unknown");
    }
    if (const MapKind* map = shown.display.sensors.map; !shown.season || (map && map->isOfReadings))
        return tip;
    const size_t day = std::min<size_t>(shown.display.sensors.day, shown.season->days.size() - 1);
    const Season::Reading read = shown.season->reading(day, node->name, node->as<Sensor>()->position());
    return tip + tr("\nSimulated for %1:\nmoisture %2, %3 °C")
                     .arg(toQString(formatDate(shown.season->dateOf(day))))
                     .arg(read.moisture, 0, 'f', 3)
                     .arg(read.temperature, 0, 'f', 1);
}

bool MapLabels::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return false;
    const auto& help = *static_cast<QHelpEvent*>(event);
    const QString tip = tipAt(help.pos());
    QToolTip::showText(help.globalPos(), tip.isEmpty() ? tip : plainTip(tip), &viewport_);
    return true;
}

} // namespace tilth
