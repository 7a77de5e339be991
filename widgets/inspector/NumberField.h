#pragma once

#include "inspector/ValueField.h"

class QLineEdit;
class QSlider;

namespace tilth {

/// A slider tied to a typed field. Typing may go beyond the slider's range; Escape takes back a drag.
class NumberField : public ValueField {
    Q_OBJECT
public:
    explicit NumberField(const Parameter& parameter);
    void setValue(const Value& value) override;

    /// In place of the parameter's own, but not during a drag. `counts` are drawn behind it, in even steps
    /// and up to 1.
    void setSliderRange(Range range, std::span<const float> counts = {});

    /// In place of the parameter's own, from the next value on.
    void setUnit(const QString& unit) { unit_ = unit; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Value valueAt(int position) const;
    int positionOf(double number) const;
    void commitTyped();

    QSlider* slider_;
    QLineEdit* line_;
    Range range_;
    QString unit_;
    std::vector<float> counts_;
    double number_ = 0;
    QString shown_;
    bool held_ = false; // By the mouse.
    int pressedAt_ = 0;
    bool dragAbandoned_ = false;
};

} // namespace tilth
