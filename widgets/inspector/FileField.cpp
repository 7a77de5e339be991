#include "inspector/FileField.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "io/ModelReader.h"
#include "nature/GroundTexture.h"
#include "project/FileReferences.h"
#include "scene/BuiltInModels.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace tilth {

QString chooseFile(QWidget* parent, FileUse use, const QString& start) {
    const QString filter =
        use == FileUse::Model ? FileField::tr("Models (*%1)")
                                    .arg(toQString(fmt::format("{}", fmt::join(modelExtensions, " *"))))
        : use == FileUse::Shader ? FileField::tr("GLSL (*.glsl *.frag)")
                                 : FileField::tr("Pictures (*.png *.jpg *.jpeg *.tga *.bmp)");
    return QFileDialog::getOpenFileName(parent, FileField::tr("Choose a file"), start,
                                        filter + FileField::tr(";;All files (*)"));
}

FileField::FileField(const Parameter& parameter) : ValueField(parameter), line_(new QLineEdit) {
    line_->setPlaceholderText(tr("None"));
    line_->setAccessibleName(accessibleName());
    line_->installEventFilter(this);
    auto* button = new QToolButton;
    button->setIcon(themedIcon("open"));
    button->setAccessibleName(tr("Choose a file"));
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    const bool isFolder = parameter.file == FileUse::Pictures || parameter.file == FileUse::Output;
    menu->addAction(isFolder ? tr("Choose a folder…") : tr("Choose a file…"), this, [this, isFolder] {
        if (const QString file = isFolder
                                     ? QFileDialog::getExistingDirectory(this, tr("Choose a folder"), file_)

                                     : chooseFile(this, this->parameter().file, file_);
            !file.isEmpty())
            commitText(file);
    });
    if (!isFolder)
        menu->addAction(tr("None"), this, [this] { commitText({}); });
    if (parameter.file == FileUse::Pictures || parameter.file == FileUse::Model) {
        menu->addSeparator();
        for (const std::string_view name : isFolder ? groundTextureNames() : builtInModelNames())
            menu->addAction(capitalised(toQString(name)), this,
                            [this, name] { commitText(toQString(name)); });
    }
    button->setMenu(menu);
    layout()->setSpacing(3);
    layout()->addWidget(line_);
    layout()->addWidget(button);
    setFocusProxy(line_);
    connect(line_, &QLineEdit::editingFinished, this, [this] {
        if (!line_->isModified())
            return;
        line_->setModified(false);
        commitText(line_->text());
    });
}

void FileField::setValue(const Value& value) {
    file_ = toQString(std::get<std::string>(value));
    if (!line_->isModified())
        showName();
}

void FileField::showName() {
    line_->setText(line_->hasFocus() ? file_ : QFileInfo(file_).fileName());
}

bool FileField::eventFilter(QObject*, QEvent* event) {
    if ((event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) && !line_->isModified())
        showName();
    return false;
}

} // namespace tilth
