#pragma once

#include "base/Parameter.h"
#include "inspector/ValueField.h"

#include <QLineEdit>

namespace tilth {

/// The name of a model or a picture, with a button to choose one. It shows the whole path only while it is
/// being edited.
class FileField : public ValueField {
    Q_OBJECT
public:
    explicit FileField(const Parameter& parameter);
    void setValue(const Value& value) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showName();

    QLineEdit* line_;
    QString file_;
};

/// Empty if the user chose none.
QString chooseFile(QWidget* parent, FileUse use, const QString& start);

} // namespace tilth
