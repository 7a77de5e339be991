#include "files/FlagForm.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace tilth {

FlagForm::FlagForm() : layout_(new QFormLayout(this)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    layout_->setVerticalSpacing(5);
}

void FlagForm::addRow(const QString& flag, const QString& label, QWidget* field, QWidget* holder) {
    field->setObjectName(flag);
    field->setAccessibleName(label);
    layout_->addRow(label, holder);
    rows_[flag] = {label, field, holder};
}

void FlagForm::addHeading(const QString& text) {
    QLabel* heading = makeHeading(text);
    heading->setContentsMargins(0, layout_->rowCount() == 0 ? 0 : 8, 0, 0);
    addWide(heading);
}

void FlagForm::addWide(QWidget* widget) {
    layout_->addRow(widget);
}

void FlagForm::addText(const QString& flag, const QString& label, const QString& help) {
    auto* line = new QLineEdit;
    line->setToolTip(plainTip(help));
    addRow(flag, label, line, line);
    connect(line, &QLineEdit::textChanged, this, [this, flag] { emit changed(flag); });
}

void FlagForm::addChoice(const QString& flag, const QString& label, const QList<Choice>& choices) {
    auto* box = new QComboBox;
    addRow(flag, label, box, box);
    setChoices(flag, choices);
    connect(box, &QComboBox::currentIndexChanged, this, [this, flag] { emit changed(flag); });
}

void FlagForm::addSwitch(const QString& flag, const QString& label) {
    auto* box = new QCheckBox;
    addRow(flag, label, box, box);
    connect(box, &QCheckBox::toggled, this, [this, flag] { emit changed(flag); });
}

void FlagForm::addFile(const QString& flag, const QString& label, const QString& filter,
                       const QString& folder) {
    auto* holder = new QWidget;
    auto* line = new QLineEdit;
    auto* browse = new QToolButton;
    line->setPlaceholderText(tr("none"));
    line->setClearButtonEnabled(true);
    browse->setText(tr("Choose…"));
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(line);
    row->addWidget(browse);
    addRow(flag, label, line, holder);
    connect(line, &QLineEdit::textChanged, this, [this, flag] { emit changed(flag); });
    connect(browse, &QToolButton::clicked, this, [=, this] {
        if (const QString file = QFileDialog::getOpenFileName(
                this, label, line->text().isEmpty() ? folder : line->text(), filter);
            !file.isEmpty())
            line->setText(file);
    });
}

QString FlagForm::value(const QString& flag) const {
    QWidget* field = rows_.at(flag).field;
    if (const auto* box = qobject_cast<QComboBox*>(field))
        return box->currentData().toString();
    if (const auto* box = qobject_cast<QCheckBox*>(field))
        return box->isChecked() ? "on" : "";
    return qobject_cast<QLineEdit*>(field)->text().trimmed();
}

void FlagForm::setValue(const QString& flag, const QString& value) {
    QWidget* field = rows_.at(flag).field;
    if (auto* box = qobject_cast<QComboBox*>(field))
        box->setCurrentIndex(std::max(box->findData(value), 0));
    else if (auto* line = qobject_cast<QLineEdit*>(field))
        line->setText(value);
}

void FlagForm::setChoices(const QString& flag, const QList<Choice>& choices) {
    auto* box = qobject_cast<QComboBox*>(rows_.at(flag).field);
    const QSignalBlocker quiet(box);
    const QString present = value(flag);
    box->clear();
    for (const Choice& choice : choices)
        box->addItem(choice.label, choice.value);
    setValue(flag, present);
}

void FlagForm::setAssumed(const QString& flag, const QString& text) {
    if (!value(flag).isEmpty())
        return;
    if (auto* box = qobject_cast<QComboBox*>(rows_.at(flag).field))
        box->setItemText(0, text);
    else if (auto* line = qobject_cast<QLineEdit*>(rows_.at(flag).field))
        line->setPlaceholderText(text);
}

void FlagForm::setRowVisible(const QString& flag, bool visible) {
    layout_->setRowVisible(rows_.at(flag).holder, visible);
}

Arguments FlagForm::arguments() const {
    Arguments given;
    for (const auto& [flag, row] : rows_)
        if (layout_->isRowVisible(row.holder) && !value(flag).isEmpty())
            given.set(flag.toStdString(), {value(flag).toStdString()});
    return given;
}

QString FlagForm::explain(const std::string& message) const {
    QString text = toQString(message);
    for (const auto& [flag, row] : rows_) {
        text.replace(QRegularExpression(flag + "(?![a-z-])"), "“" + row.label + "”");
        if (const QString file = value(flag); file.contains('/'))
            text.replace(file, QFileInfo(file).fileName());
    }
    return asSentence(text);
}

} // namespace tilth
