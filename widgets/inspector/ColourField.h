#pragma once

#include "inspector/ValueField.h"

class QLineEdit;
class QToolButton;

namespace tilth {

/// A swatch that opens a picker, beside the colour in hex.
class ColourField : public ValueField {
    Q_OBJECT
public:
    explicit ColourField(const Parameter& parameter);
    void setValue(const Value& value) override;

private:
    void pick();

    QToolButton* swatch_;
    QLineEdit* hex_;
    Colour colour_;
};

} // namespace tilth
