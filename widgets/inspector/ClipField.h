#pragma once

#include "inspector/ValueField.h"

class QComboBox;

namespace tilth {

/// Chooses one of a model's clips by its name.
class ClipField : public ValueField {
    Q_OBJECT
public:
    explicit ClipField(const Parameter& parameter);

    /// In the model's order. A clip with no name of its own is chosen by its number.
    void setClips(const QStringList& names);
    void setValue(const Value& value) override;

private:
    QComboBox* box_;
    QStringList names_;
    QString value_;
};

} // namespace tilth
