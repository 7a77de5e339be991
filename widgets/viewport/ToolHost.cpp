#include "viewport/ToolHost.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "drawing/GroundLines.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QPointingDevice>
#include <QPolygonF>

namespace tilth {

namespace {

void paintKnob(QPainter& painter, QPointF place, const Knob& knob) {
    painter.setPen(QColor(0x202327));
    painter.setBrush(toQColor(knob.colour));
    painter.drawEllipse(place, 5, 5);
    if (knob.label.empty())
        return;
    const QString label = toQString(knob.label);
    QRectF box = QRectF(painter.fontMetrics().boundingRect(label)).adjusted(-4, -1, 4, 1);
    box.moveCenter(place - QPointF(0, 8 + box.height() / 2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 150));
    painter.drawRoundedRect(box, 3, 3);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, label);
}

} // namespace

ToolHost::ToolHost(Session& session, Viewport& viewport)
    : QWidget(&viewport), session_(session), viewport_(viewport) {
    viewport.addOverlay(*this);
    viewport.installEventFilter(this);
    connect(&viewport, &Viewport::cameraMoved, this, &ToolHost::hintChanged);
    connect(&session, &Session::replaced, this, [this] { begin(nullptr); });
    connect(&session, &Session::projectChanged, this, [this] {
        // What was grabbed may be gone after an undo or another edit in the middle of a drag.
        if (grabbed_ && !session_.history().committed().isSameVersion(grabbedIn_))
            letGo();
        update();
    });
}

void ToolHost::setUsualTool(std::shared_ptr<Tool> tool) {
    if (tool == usual_)
        return;
    usual_ = std::move(tool);
    grabbed_ = false;
    update();
    emit hintChanged();
}

void ToolHost::begin(std::shared_ptr<Tool> tool) {
    if (std::exchange(special_, std::move(tool)))
        emit toolEnded();
    grabbed_ = false;
    viewport_.setCursor(special_ ? Qt::CrossCursor : Qt::ArrowCursor);
    if (special_)
        viewport_.setFocus();
    update();
    emit hintChanged();
}

QString ToolHost::hint() const {
    if (tool())
        return translated(tool()->hint());
    return viewport_.isMap() ? tr("Drag to pan, scroll to zoom")
                             : tr("Drag to orbit, right-drag to pan, scroll to zoom");
}

void ToolHost::commit(const ToolStep& step) {
    if (step.project)
        session_.edit(translated(step.label), [&](const Project&) { return *step.project; });
    if (step.finished)
        begin(nullptr);
    if (step.select)
        session_.select(*step.select);
    if (step.selection)
        session_.select(*step.selection);
    update();
}

void ToolHost::letGo() {
    grabbed_ = pressed_ = false;
    if (tool())
        tool()->letGo();
    update();
}

bool ToolHost::onMouse(const QMouseEvent& event) {
    pointerAt_ = event.position();
    const Project project = session_.history().committed();
    if (!pressed_ && (event.modifiers().testFlag(Qt::AltModifier) || (event.buttons() & ~Qt::LeftButton)))
        return false;
    auto pointer = viewport_.pointerAt(pointerAt_, tool()->reachesSky());
    if (pointer) {
        pointer->shift = event.modifiers().testFlag(Qt::ShiftModifier);
        pointer->control = event.modifiers().testFlag(Qt::ControlModifier);
        if (event.pointerType() == QPointingDevice::PointerType::Pen && event.pointCount() > 0)
            pointer->pressure = event.points().first().pressure();
    }
    if (event.type() == QEvent::MouseMove) {
        moved_ = moved_ || (pointerAt_ - pressedAt_).manhattanLength() > 4;
        if (grabbed_ && moved_ && pointer) {
            ToolStep step = tool()->drag(project, *pointer);
            if (step.project && *step.project)
                session_.preview([&](const Project&) { return *step.project; });
            if (step.project ? *step.project || !lastGoodDrag_ : step.selection.has_value())
                lastGoodDrag_ = std::move(step);
        }
        update();
        if (!special_ && !pressed_)
            viewport_.setCursor(pointer && tool()->hover(project, *pointer) ? Qt::SizeAllCursor
                                                                            : Qt::ArrowCursor);
        return grabbed_ || (pressed_ && !moved_);
    }
    if (event.button() != Qt::LeftButton)
        return false;
    if (event.type() == QEvent::MouseButtonPress) {
        pressedAt_ = pointerAt_;
        pressed_ = true;
        moved_ = false;
        lastGoodDrag_.reset();
        grabbed_ = pointer && tool()->grab(project, *pointer);
        grabbedIn_ = project;
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        commit(pointer ? tool()->doubleClick(project, *pointer) : ToolStep{});
    } else if (std::exchange(pressed_, false)) {
        if (std::exchange(grabbed_, false) && lastGoodDrag_)
            commit(*std::exchange(lastGoodDrag_, std::nullopt));
        else if (!moved_ && pointer)
            commit(tool()->click(project, *pointer));
        letGo();
    }
    return false;
}

bool ToolHost::onKey(int key) {
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        commit(tool()->confirm(session_.history().committed()));
    } else if (key == Qt::Key_Escape && grabbed_) {
        letGo();
        session_.abandon();
    } else if (key == Qt::Key_Escape) {
        begin(nullptr);
    } else {
        return false;
    }
    return true;
}

bool ToolHost::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        return tool() && onMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
        return tool() && onKey(static_cast<QKeyEvent*>(event)->key());
    default:
        return false;
    }
}

void ToolHost::paintStrokes(QPainter& painter, const ToolMarks& marks) const {
    for (const Stroke& stroke : marks.strokes) {
        QPolygonF line;
        for (const glm::dvec3& point : stroke.points)
            if (const auto place = viewport_.placeOf(point))
                line << *place;
        painter.setPen(
            QPen(QColor(0, 0, 0, 70), stroke.pixels + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(line);
        painter.setPen(
            QPen(toQColor(stroke.colour), stroke.pixels, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(toQColor(stroke.colour));
        if (stroke.filled)
            painter.drawPolygon(line);
        else
            painter.drawPolyline(line);
    }
    if (!marks.box)
        return;
    const auto placeOf = [&](Point screen) {
        return QPointF((screen.x + 1) * width() / 2, (1 - screen.y) * height() / 2);
    };
    painter.setPen(toQColor(markColour));
    painter.setBrush(toQColor(markColour, 30));
    painter.drawRect(QRectF(placeOf(marks.box->min), placeOf(marks.box->max)));
}

void ToolHost::paintEvent(QPaintEvent*) {
    const ToolMarks marks = tool() ? tool()->marks(session_.project()) : ToolMarks{};
    QPolygonF places;
    for (const Point handle : marks.handles)
        if (const auto place = viewport_.placeOnGround(handle))
            places << *place;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintStrokes(painter, marks);
    if (marks.joined) {
        painter.setPen(QPen(toQColor(markColour), 2));
        painter.setBrush(toQColor(markColour, 40));
        if (marks.open)
            painter.drawPolyline(QPolygonF(places) << pointerAt_);
        else
            painter.drawPolygon(QPolygonF(places) << pointerAt_);
    }
    for (const Knob& knob : marks.knobs)
        if (const auto place = viewport_.placeOf(knob.place))
            paintKnob(painter, *place, knob);
    painter.setPen(QColor(0x202327));
    painter.setBrush(Qt::white);
    // Corners that are too close to tell apart show as one, until the view is zoomed in.
    QPointF last(-100, -100);
    for (const QPointF& place : places)
        if ((place - last).manhattanLength() > 9) {
            painter.drawEllipse(place, 4, 4);
            last = place;
        }
}

} // namespace tilth
