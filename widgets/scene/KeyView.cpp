#include "scene/KeyView.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "project/Edits.h"
#include "render/Overlays.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace tilth {

namespace {

constexpr double labelsWidth = 150;
constexpr double rulerHeight = 18;
constexpr double lineHeight = 18;

} // namespace

KeyView::KeyView(Session& session) : session_(session) {
    setAccessibleName(tr("Keys"));
    setToolTip(tr("Drag a key. Click a name to see its curves, and right-click a key to delete it or to "
                  "choose the curve."));
    setMinimumHeight(60);
    connect(&session, &Session::projectChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::selectionChanged, this, qOverload<>(&QWidget::update));
}

void KeyView::setSpan(double seconds, double length) {
    seconds_ = seconds;
    length_ = length;
    update();
}

double KeyView::xOf(double seconds) const {
    return labelsWidth + seconds / length_ * (width() - labelsWidth - 14);
}

double KeyView::secondsAt(double x) const {
    return std::round(std::clamp((x - xOf(0)) / (xOf(length_) - xOf(0)), 0.0, 1.0) * length_ * 20) / 20;
}

std::vector<KeyView::Row> KeyView::rows() const {
    const Project& project = session_.project();
    const Node* selected = session_.selected();
    std::vector<const Node*> tracks = project.all(Track::kind());
    const Id holder = !selected ? Id::None : selected->as<Track>() ? selected->parent : selected->id;
    if (std::ranges::count(tracks, holder, &Node::parent) > 0)
        std::erase_if(tracks, [&](const Node* track) { return track->parent != holder; });
    std::vector<Row> all;
    double top = rulerHeight;
    for (const Node* node : tracks) {
        const Node& owner = *project.find(node->parent);
        const Parameter* parameter = owner.kind().find(node->as<Track>()->key);
        const auto keys = parameter ? node->as<Track>()->keysFor(*parameter) : Error{};
        if (!keys || keys->empty() || top > height())
            continue;
        Row row{node->id,
                toQString(owner.name) + ": " + translated(parameter->label).toLower(),
                *node->as<Track>(),
                parameter,
                *keys,
                {0, top, double(width()), lineHeight}};
        if (node == selected && Track::numbersOf(parameter->initial, *parameter)) {
            row.parts = parameter->holds<double>() || parameter->holds<int>() ? 1 : 3;
            row.area.setHeight(
                std::max(height() - rulerHeight - lineHeight * double(tracks.size() - 1), 50.0));
            row.values = {INFINITY, -INFINITY};
            for (const Track::Key& key : row.keys)
                for (int part = 0; part < 3; ++part) {
                    const double number = (*Track::numbersOf(key.value, *parameter))[part];
                    row.values = {std::min(row.values.min, number), std::max(row.values.max, number)};
                }
            const double room = row.values.span() > 0 ? row.values.span() / 8 : 1;
            // The scale holds still under a drag.
            row.values = held_ && held_->row.id == row.id
                             ? held_->row.values
                             : Range{row.values.min - room, row.values.max + room};
        }
        top = row.area.bottom();
        all.push_back(std::move(row));
    }
    return all;
}

QPointF KeyView::placeIn(const Row& row, double seconds, const Value& value, int part) const {
    const double share =
        row.parts == 0
            ? 0.5
            : ((*Track::numbersOf(value, *row.parameter))[part] - row.values.min) / row.values.span();
    return {xOf(seconds), row.area.bottom() - share * row.area.height()};
}

std::optional<QPointF> KeyView::placeOf(Id track, size_t key, int part) const {
    for (const Row& row : rows())
        if (row.id == track && key < row.keys.size())
            return placeIn(row, row.keys[key].seconds, row.keys[key].value, part);
    return std::nullopt;
}

std::optional<KeyView::Hold> KeyView::keyAt(QPointF place) const {
    std::optional<Hold> found;
    double nearest = 12;
    for (const Row& row : rows())
        for (size_t key = 0; key < row.keys.size(); ++key)
            for (int part = 0; part < std::max(row.parts, 1); ++part)
                if (const double distance =
                        (placeIn(row, row.keys[key].seconds, row.keys[key].value, part) - place)
                            .manhattanLength();
                    distance < nearest) {
                    nearest = distance;
                    found = Hold{row, key, part};
                }
    return found;
}

void KeyView::paintRow(QPainter& painter, const Row& row) const {
    const bool isSelected = session_.selected() && session_.selected()->id == row.id;
    painter.fillRect(QRectF(0, row.area.bottom(), width(), 1), palette().button());
    painter.setPen(isSelected ? palette().link().color() : palette().text().color());
    painter.drawText(QRectF(4, row.area.top(), labelsWidth - 12, lineHeight), Qt::AlignVCenter,
                     fontMetrics().elidedText(row.label, Qt::ElideMiddle, int(labelsWidth) - 12));
    if (row.parts > 0) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(
            QRectF(4, row.area.top() + lineHeight, labelsWidth - 12, row.area.height() - lineHeight),
            Qt::TextWordWrap,
            tr("%1, now %2")
                .arg(toQString(Track::kind().find("curve")->format(int(row.track.curve))),
                     toQString(
                         row.parameter->format(Track::valueFrom(
                             glm::round(*Track::numbersOf(row.track.at(seconds_, row.keys, *row.parameter),
                                                          *row.parameter) *
                                        10.0) /
                                 10.0,
                             *row.parameter)))
                         .replace(',', ", ")));
    }
    for (int part = 0; part < std::max(row.parts, 1); ++part) {
        const QColor colour =
            row.parts == 3 ? toQColor(Colour::fromHex(std::array{0xe8604cU, 0x3fb86aU, 0x4c95e8U}[part]))
                           : QColor(0xe69f00);
        QPolygonF curve;
        for (int notch = 0; notch <= 300 && row.parts > 0; ++notch)
            curve << placeIn(row, length_ * notch / 300,
                             row.track.at(length_ * notch / 300, row.keys, *row.parameter), part);
        painter.setPen(QPen(colour, 1.5));
        painter.drawPolyline(curve);
        painter.setBrush(colour);
        for (const auto& [seconds, value] : row.keys)
            painter.drawPolygon(
                QPolygonF({{-4, 0}, {0, -4}, {4, 0}, {0, 4}}).translated(placeIn(row, seconds, value, part)));
    }
}

void KeyView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().placeholderText().color());
    const double step = roundStep(length_ * 130 / std::max(width() - labelsWidth, 130.0));
    for (int tick = 0; tick * step <= length_; ++tick) {
        painter.fillRect(QRectF(xOf(tick * step), rulerHeight, 1, height()), palette().button());
        painter.drawText(QRectF(xOf(tick * step), 0, 0, rulerHeight), Qt::AlignCenter | Qt::TextDontClip,
                         QString::number(tick * step));
    }
    const std::vector<Row> all = rows();
    if (all.empty())
        painter.drawText(rect().adjusted(int(xOf(0)) + 12, int(rulerHeight), -8, 0),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Select something, and choose what to key. Then move the time, and change it."));
    painter.fillRect(QRectF(xOf(seconds_) - 0.5, rulerHeight - 3, 2, height()), palette().link());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Row& row : all)
        paintRow(painter, row);
}

Session::Edit KeyView::dragTo(QPointF place) const {
    const auto& [row, index, part] = *held_;
    std::vector<Track::Key> keys = row.keys;
    // It stays between its neighbours, and a drag that is nearly level or upright changes only one thing.
    if (std::abs(place.x() - pressedAt_.x()) > 3)
        keys[index].seconds =
            std::max(std::min(secondsAt(place.x()),
                              index + 1 < keys.size() ? keys[index + 1].seconds - 0.001 : INFINITY),
                     index > 0 ? keys[index - 1].seconds + 0.001 : 0);
    if (row.parts > 0 && std::abs(place.y() - pressedAt_.y()) > 3) {
        glm::dvec3 numbers = *Track::numbersOf(keys[index].value, *row.parameter);
        const double perUnit = std::pow(10, std::ceil(-std::log10(row.values.span() / 200)));
        numbers[part] = std::round((row.values.min +
                                    (row.area.bottom() - place.y()) / row.area.height() * row.values.span()) *
                                   perUnit) /
                        perUnit;
        keys[index].value = Track::valueFrom(numbers, *row.parameter);
    }
    return [id = row.id, track = row.track.with(keys, *row.parameter)](const Project& project) {
        return setSettings(project, id, track);
    };
}

void KeyView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    pressedAt_ = event->position();
    hasMoved_ = false;
    held_ = keyAt(pressedAt_);
    for (const Row& row : rows())
        if (!held_ && pressedAt_.x() < labelsWidth && row.area.contains(pressedAt_))
            session_.select(row.id);
    mouseMoveEvent(event);
}

void KeyView::mouseMoveEvent(QMouseEvent* event) {
    hasMoved_ = hasMoved_ || (event->position() - pressedAt_).manhattanLength() > 3;
    if (held_ && hasMoved_)
        session_.preview(dragTo(event->position()));
    else if (!held_ && pressedAt_.x() >= labelsWidth && event->buttons() == Qt::LeftButton)
        emit sought(secondsAt(event->position().x()));
}

void KeyView::mouseReleaseEvent(QMouseEvent* event) {
    if (held_ && hasMoved_)
        session_.edit(tr("Move a key"), dragTo(event->position()));
    else if (held_)
        emit sought(held_->row.keys[held_->key].seconds);
    held_.reset();
    update();
}

void KeyView::contextMenuEvent(QContextMenuEvent* event) {
    const std::optional<Hold> hit = keyAt(event->pos());
    if (!hit)
        return;
    const Row& row = hit->row;
    QMenu menu(this);
    menu.addAction(tr("Delete this key"), this, [&] {
        std::vector<Track::Key> keys = row.keys;
        keys.erase(keys.begin() + std::ptrdiff_t(hit->key));
        session_.edit(tr("Delete a key"), [&](const Project& project) {
            return keys.empty() ? removeNode(project, row.id)
                                : setSettings(project, row.id, row.track.with(keys, *row.parameter));
        });
    });
    menu.addSeparator();
    for (int curve = 0; const QString& name : {tr("Step"), tr("Linear"), tr("Smooth")}) {
        const Track changed{row.track.key, row.track.keys, Track::Curve(curve++)};
        QAction* action = menu.addAction(name, this, [&, changed] {
            session_.edit(tr("Change curve"),
                          [&](const Project& project) { return setSettings(project, row.id, changed); });
        });
        action->setCheckable(true);
        action->setChecked(changed.curve == row.track.curve);
    }
    menu.exec(event->globalPos());
}

} // namespace tilth
