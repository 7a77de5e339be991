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

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Value valueAt(int position) const;
    int positionOf(double number) const;
    void commitTyped();

    QSlider* slider_;
    QLineEdit* line_;
    QString shown_;
    bool held_ = false; // By the mouse.
    int pressedAt_ = 0;
    bool dragAbandoned_ = false;
};

} // namespace tilth
