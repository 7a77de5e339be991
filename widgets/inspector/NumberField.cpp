#include "inspector/NumberField.h"

#include "common/Strings.h"

#include <QKeyEvent>
#include <QLayout>
#include <QLineEdit>
#include <QLocale>
#include <QSignalBlocker>
#include <QSlider>

#include <QPainter>
#include <QStyle>
#include <algorithm>
#include <cmath>

namespace tilth {

NumberField::NumberField(const Parameter& parameter)
    : ValueField(parameter),
      slider_(new QSlider(Qt::Horizontal)),
      line_(new QLineEdit),
      range_(parameter.slider),
      unit_(toQString(parameter.unit)) {
    const bool stepsByOne = parameter.holds<int>() && !parameter.logarithmic;
    slider_->setRange(0, stepsByOne ? int(parameter.slider.span()) : 1000);
    slider_->setSingleStep(stepsByOne ? 1 : 10);
    slider_->setMinimumWidth(60);
    slider_->setFocusPolicy(Qt::StrongFocus);
    line_->setAlignment(Qt::AlignRight);
    line_->setFixedWidth(fontMetrics().horizontalAdvance("-00000.0 m") + 10);
    for (QWidget* part : std::initializer_list<QWidget*>{slider_, line_}) {
        part->installEventFilter(this);
        part->setAccessibleName(accessibleName());
        layout()->addWidget(part);
    }
    setFocusProxy(line_);

    // A click on the groove moves the handle before the slider counts as pressed, so the mouse is followed in
    // eventFilter and not through the slider's own signals.
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        if (dragAbandoned_)
            return;
        if (held_)
            emit previewed(valueAt(position));
        else
            emit committed(valueAt(position));
    });
    connect(line_, &QLineEdit::editingFinished, this, &NumberField::commitTyped);
}

void NumberField::setValue(const Value& value) {
    const double number = parameter().holds<int>() ? std::get<int>(value) : std::get<double>(value);
    number_ = number;
    const auto spelt = [&](char style, int digits) {
        return QString::number(number, style, digits).replace("e+0", "e") +
               (unit_.isEmpty() ? "" : " " + unit_);
    };
    QString text = spelt('g', parameter().holds<int>() ? 10 : 7);
    for (int digits = 6; digits > 2 && !parameter().holds<int>() &&
                         fontMetrics().horizontalAdvance(text) > line_->width() - 8;
         --digits)
        text = spelt('g', digits);
    // Text that is being typed stays, unless the value changed under it.
    if (std::exchange(shown_, text) != text || !line_->isModified())
        line_->setText(text);
    if (!held_ && valueAt(slider_->value()) != value) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(positionOf(number));
    }
}

void NumberField::setSliderRange(Range range, std::span<const float> counts) {
    if (held_)
        return;
    range_ = range;
    counts_.assign(counts.begin(), counts.end());
    slider_->setMinimumHeight(counts.empty() ? 0 : line_->sizeHint().height());
    const QSignalBlocker quiet(slider_);
    slider_->setValue(positionOf(number_));
    update();
}

void NumberField::paintEvent(QPaintEvent*) {
    const double handle = slider_->style()->pixelMetric(QStyle::PM_SliderLength, nullptr, slider_);
    const QRectF track = QRectF(slider_->geometry()).adjusted(handle / 2, 0, -handle / 2, 0);
    QPolygonF outline{track.bottomLeft()};
    for (size_t bin = 0; bin < counts_.size(); ++bin)
        for (const size_t edge : {bin, bin + 1})
            // By the root, so that a wide plain does not hide the peaks.
            outline << track.bottomLeft() + QPointF(track.width() * double(edge) / double(counts_.size()),
                                                    -track.height() * std::sqrt(counts_[bin]));
    QColor ink = palette().text().color();
    ink.setAlpha(70);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(outline << track.bottomRight());
}

Value NumberField::valueAt(int position) const {
    const Range range = range_;
    const double share = double(position) / slider_->maximum();
    const double exact = parameter().logarithmic ? range.min * std::pow(range.max / range.min, share)
                                                 : range.min + range.span() * share;
    if (parameter().holds<int>())
        return int(std::lround(exact));
    // About three digits, so that a drag leaves numbers that a person might have typed.
    const double perUnit =
        std::pow(10, 2 - std::floor(std::log10(parameter().logarithmic ? exact : range.span())));
    return std::clamp(std::round(exact * perUnit) / perUnit, range.min, range.max);
}

int NumberField::positionOf(double number) const {
    const Range range = range_;
    number = std::clamp(number, range.min, range.max);
    const double share = parameter().logarithmic
                             ? std::log(number / range.min) / std::log(range.max / range.min)
                             : (number - range.min) / range.span();
    return int(std::lround(share * slider_->maximum()));
}

void NumberField::commitTyped() {
    if (!line_->isModified())
        return;
    line_->setModified(false);
    QString text = line_->text().trimmed();
    if (text.endsWith(unit_))
        text.chop(unit_.size());
    commitText(text.replace(QLocale().decimalPoint(), "."));
}

bool NumberField::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (event->type() == QEvent::Wheel && !slider_->hasFocus()) {
        event->ignore(); // The wheel is scrolling the panel.
        return true;
    }
    if (watched == line_ && key == Qt::Key_Escape && line_->isModified()) {
        line_->setText(shown_);
        return true;
    }
    if (watched == line_ && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        slider_->triggerAction(key == Qt::Key_Up ? QSlider::SliderSingleStepAdd
                                                 : QSlider::SliderSingleStepSub);
        return true;
    }
    if (watched != slider_)
        return false;
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        held_ = true;
        pressedAt_ = slider_->value();
    } else if (held_ && key == Qt::Key_Escape) {
        dragAbandoned_ = true;
        emit abandoned();
        return true;
    } else if (held_ && event->type() == QEvent::MouseButtonRelease) {
        slider_->setSliderDown(false);
        held_ = false;
        if (std::exchange(dragAbandoned_, false) || slider_->value() == pressedAt_)
            emit abandoned();
        else
            emit committed(valueAt(slider_->value()));
    }
    return false;
}

} // namespace tilth
