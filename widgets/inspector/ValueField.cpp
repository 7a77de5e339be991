#include "inspector/ValueField.h"

#include "common/Strings.h"
#include "inspector/ClipField.h"
#include "inspector/ColourField.h"
#include "inspector/FileField.h"
#include "inspector/NumberField.h"
#include "inspector/VectorField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace tilth {
namespace {

class SwitchField : public ValueField {
public:
    explicit SwitchField(const Parameter& parameter) : ValueField(parameter) {
        box_->setAccessibleName(accessibleName());
        layout()->addWidget(box_);
        setFocusProxy(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { emit committed(on); });
    }
    void setValue(const Value& value) override { box_->setChecked(std::get<bool>(value)); }

private:
    QCheckBox* box_ = new QCheckBox;
};

class ChoiceField : public ValueField {
public:
    explicit ChoiceField(const Parameter& parameter) : ValueField(parameter) {
        for (const std::string_view choice : parameter.choices)
            box_->addItem(capitalised(translated(choice)));
        box_->setAccessibleName(accessibleName());
        layout()->addWidget(box_);
        setFocusProxy(box_);
        connect(box_, &QComboBox::activated, this, [this](int index) { emit committed(index); });
    }
    void setValue(const Value& value) override { box_->setCurrentIndex(std::get<int>(value)); }

private:
    QComboBox* box_ = new QComboBox;
};

/// For any other value, spelt as on the command line.
class TextField : public ValueField {
public:
    explicit TextField(const Parameter& parameter) : ValueField(parameter) {
        line_->setAccessibleName(accessibleName());
        layout()->addWidget(line_);
        setFocusProxy(line_);
        connect(line_, &QLineEdit::editingFinished, this, [this] {
            if (line_->isModified())
                commitText(line_->text());
        });
    }
    void setValue(const Value& value) override {
        line_->setText(toQString(parameter().format(value)));
        line_->setCursorPosition(0);
    }

private:
    QLineEdit* line_ = new QLineEdit;
};

} // namespace

ValueField::ValueField(const Parameter& parameter) : parameter_(parameter) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    setAccessibleName(translated(parameter.label));
}

ValueField::~ValueField() {
    // QWidget's destructor takes the focus from a line, which would tell a field that is half gone that
    // editing is finished.
    for (QLineEdit* line : findChildren<QLineEdit*>())
        line->disconnect(this);
}

ValueField* ValueField::create(const Parameter& parameter) {
    if (parameter.internal)
        return nullptr;
    if (parameter.holds<bool>())
        return new SwitchField(parameter);
    if (!parameter.choices.empty())
        return new ChoiceField(parameter);
    if (parameter.holds<int>() || parameter.holds<double>())
        return new NumberField(parameter);
    if (parameter.holds<Colour>())
        return new ColourField(parameter);
    if (parameter.holds<glm::dvec3>())
        return new VectorField(parameter);
    if (parameter.key == "clip" || parameter.key == "next-clip")
        return new ClipField(parameter);
    if (parameter.file != FileUse::None)
        return new FileField(parameter);
    return new TextField(parameter);
}

void ValueField::commitText(const QString& text) {
    if (const Result<Value> value = parameter_.parse(text.toStdString()))
        emit committed(*value);
    else
        emit refused(toQString(value.error().message));
}

} // namespace tilth
