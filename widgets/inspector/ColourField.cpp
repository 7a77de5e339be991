#include "inspector/ColourField.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QColorDialog>
#include <QLayout>
#include <QLineEdit>
#include <QToolButton>

namespace tilth {

ColourField::ColourField(const Parameter& parameter)
    : ValueField(parameter), swatch_(new QToolButton), hex_(new QLineEdit) {
    swatch_->setIconSize({34, 14});
    swatch_->setAccessibleName(tr("Pick a colour"));
    hex_->setMinimumWidth(fontMetrics().horizontalAdvance("#dddddd") + 14);
    hex_->setAccessibleName(accessibleName());
    layout()->addWidget(swatch_);
    layout()->addWidget(hex_);
    setFocusProxy(hex_);
    connect(swatch_, &QToolButton::clicked, this, &ColourField::pick);
    connect(hex_, &QLineEdit::editingFinished, this, [this] {
        if (hex_->isModified())
            commitText(hex_->text());
    });
}

void ColourField::setValue(const Value& value) {
    colour_ = std::get<Colour>(value);
    QPixmap patch(swatch_->iconSize());
    patch.fill(toQColor(colour_));
    swatch_->setIcon(patch);
    hex_->setText(toQString(formatColour(colour_)));
}

void ColourField::pick() {
    auto* picker = new QColorDialog(toQColor(colour_), this);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    const auto fromQt = [](const QColor& colour) { return Value(Colour::fromHex(colour.rgb())); };
    connect(picker, &QColorDialog::currentColorChanged, this,
            [=, this](const QColor& colour) { emit previewed(fromQt(colour)); });
    connect(picker, &QColorDialog::colorSelected, this,
            [=, this](const QColor& colour) { emit committed(fromQt(colour)); });
    connect(picker, &QColorDialog::rejected, this, &ValueField::abandoned);
    picker->open();
}

} // namespace tilth
