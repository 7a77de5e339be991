#include "inspector/VectorField.h"

#include "base/Text.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLocale>
#include <QMouseEvent>
#include <QSizePolicy>

#include <algorithm>
#include <cmath>

namespace tilth {

VectorField::VectorField(const Parameter& parameter) : ValueField(parameter) {
    layout()->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        QLineEdit* line = lines_[axis] = new QLineEdit;
        const QString letter(QChar('X' + axis));
        line->setAccessibleName(accessibleName() + ' ' + letter);
        line->setMinimumWidth(50);
        line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        line->setTextMargins(12, 0, 0, 0);
        auto* handle = new QLabel(letter, line);
        constexpr std::array colours{"#e0605a", "#3fa860", "#5a92e8"};
        handle->setStyleSheet(QString("color: %1; font-weight: bold").arg(colours[axis]));
        handle->setGeometry(4, 0, 11, line->sizeHint().height());
        handle->setCursor(Qt::SizeHorCursor);
        handle->installEventFilter(this);
        line->installEventFilter(this);
        layout()->addWidget(line);
        connect(line, &QLineEdit::editingFinished, this, [this, axis] { commitTyped(axis); });
    }
    setFocusProxy(lines_[0]);
}

void VectorField::setValue(const Value& value) {
    const auto vector = std::get<glm::dvec3>(value);
    for (int axis = 0; axis < 3; ++axis)
        if (vector[axis] != shown_[axis] || !lines_[axis]->isModified()) {
            lines_[axis]->setText(QString::number(vector[axis], 'g', 6));
            lines_[axis]->setCursorPosition(0);
        }
    shown_ = vector;
}

void VectorField::commitTyped(int axis) {
    if (!lines_[axis]->isModified())
        return;
    lines_[axis]->setModified(false);
    const QString text = lines_[axis]->text().replace(QLocale().decimalPoint(), ".");
    glm::dvec3 vector = shown_;
    if (const auto number = parseNumber(text.toStdString())) {
        vector[axis] = *number;
        emit committed(vector);
    } else {
        emit refused(tr("'%1' is not a number").arg(text));
    }
}

glm::dvec3 VectorField::dragged(int axis, double pixels) const {
    const double perPixel = std::pow(10, std::floor(std::log10(parameter().slider.span() / 300)));
    const double step = parameter().key == "position" ? 0.1 : perPixel;
    glm::dvec3 vector = start_;
    vector[axis] = std::clamp(std::round((vector[axis] + std::round(pixels) * step) * 1e9) / 1e9,
                              parameter().limits.min, parameter().limits.max);
    return vector;
}

bool VectorField::eventFilter(QObject* watched, QEvent* event) {
    if (pressedAt_ && event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        pressedAt_.reset();
        emit abandoned();
        return true;
    }
    const int axis = int(std::ranges::find(lines_, watched->parent()) - lines_.begin());
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (axis == 3 || !mouse)
        return false;
    if (event->type() == QEvent::MouseButtonPress) {
        lines_[axis]->setFocus();
        pressedAt_ = mouse->globalPosition().x();
        start_ = shown_;
    } else if (pressedAt_ && event->type() == QEvent::MouseMove) {
        emit previewed(dragged(axis, mouse->globalPosition().x() - *pressedAt_));
    } else if (pressedAt_) {
        emit committed(dragged(axis, mouse->globalPosition().x() - *std::exchange(pressedAt_, std::nullopt)));
    }
    return true;
}

} // namespace tilth
