#pragma once

#include "base/Parameter.h"

#include <QWidget>

namespace tilth {

/// Edits one parameter's value. It only tells of changes; what it shows is whatever setValue gave it last.
class ValueField : public QWidget {
    Q_OBJECT
public:
    /// The right field for the parameter, or null if it cannot be edited by hand.
    static ValueField* create(const Parameter& parameter);

    ~ValueField() override;
    virtual void setValue(const Value& value) = 0;

signals:
    /// During a drag; committed or abandoned follows.
    void previewed(const tilth::Value& value);
    void committed(const tilth::Value& value);
    void abandoned();
    /// What was typed is not a value.
    void refused(const QString& cause);

protected:
    explicit ValueField(const Parameter& parameter);
    void commitText(const QString& text);

    const Parameter& parameter() const { return parameter_; }

private:
    const Parameter& parameter_;
};

} // namespace tilth
