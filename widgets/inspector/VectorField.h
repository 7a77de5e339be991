#pragma once

#include "base/Parameter.h"
#include "inspector/ValueField.h"

#include <QLineEdit>

#include <array>

namespace tilth {

/// Three typed numbers. Dragging the letter in one of them changes it, and Escape takes the drag back.
class VectorField : public ValueField {
    Q_OBJECT
public:
    explicit VectorField(const Parameter& parameter);
    void setValue(const Value& value) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void commitTyped(int axis);
    glm::dvec3 dragged(int axis, double pixels) const;

    std::array<QLineEdit*, 3> lines_{};
    glm::dvec3 shown_{NAN};
    glm::dvec3 start_{};
    std::optional<double> pressedAt_;
};

} // namespace tilth
