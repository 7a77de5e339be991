#include "inspector/ClipField.h"

#include "common/Strings.h"

#include <QComboBox>
#include <QLayout>

namespace tilth {

ClipField::ClipField(const Parameter& parameter) : ValueField(parameter), box_(new QComboBox) {
    box_->setAccessibleName(accessibleName());
    box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    layout()->addWidget(box_);
    setFocusProxy(box_);
    connect(box_, &QComboBox::activated, this, [this] { commitText(box_->currentData().toString()); });
}

void ClipField::setClips(const QStringList& names) {
    if (std::exchange(names_, names) == names)
        return;
    box_->clear();
    setValue(value_.toStdString());
}

void ClipField::setValue(const Value& value) {
    if (const QString text = toQString(std::get<std::string>(value));
        std::exchange(value_, text) == text && box_->count() > 0)
        return;
    box_->clear();
    box_->addItem(tr("None"), "-1");
    bool isNumber = false;
    int chosen = value_.toInt(&isNumber) + 1;
    for (int index = 0; const QString& name : names_) {
        const bool isOwn = !name.isEmpty() && names_.count(name) == 1 && !name[0].isDigit() && name[0] != '-';
        box_->addItem(isOwn ? name : tr("Clip %1 %2").arg(index).arg(name),
                      isOwn ? name : QString::number(index));
        ++index;
        if (!isNumber && QString(name).replace('_', ' ').compare(QString(value_).replace('_', ' '),
                                                                 Qt::CaseInsensitive) == 0)
            std::tie(chosen, isNumber) = std::pair(index, true);
    }
    if (!value_.isEmpty() && (!isNumber || chosen >= box_->count()))
        box_->addItem(value_, value_);
    box_->setCurrentIndex(value_.isEmpty() ? 0
                          : isNumber       ? std::min(chosen, box_->count() - 1)
                                           : box_->count() - 1);
}

} // namespace tilth
