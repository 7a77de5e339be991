#include "window/CommandPalette.h"

#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTimer>
#include <QToolBar>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

#include <algorithm>

namespace tilth {

CommandPalette::CommandPalette(QMainWindow& window, bool onlyWithKeys)
    : QDialog(&window), list_(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(onlyWithKeys ? tr("Keyboard shortcuts") : tr("Find a command"));
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Type to search; Return runs the command"));
    search->setAccessibleName(windowTitle());
    list_->setHeaderLabels({tr("Command"), tr("Keys")});
    list_->setAccessibleName(tr("Commands"));
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setColumnWidth(0, 400);
    auto* column = new QVBoxLayout(this);
    column->addWidget(search);
    column->addWidget(list_);
    resize(580, 440);

    collect(*window.menuBar(), {}, onlyWithKeys);
    for (const QToolBar* bar : window.centralWidget()->findChildren<QToolBar*>())
        collect(*bar, bar->windowTitle() + " › ", onlyWithKeys);
    connect(search, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(search, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, &CommandPalette::runCurrent);
    filter({});
}

void CommandPalette::collect(const QWidget& holder, const QString& path, bool onlyWithKeys) {
    for (QAction* action : holder.actions())
        if (action->menu()) {
            collect(*action->menu(), path + action->iconText() + " › ", onlyWithKeys);
        } else if (!action->text().isEmpty() && (!onlyWithKeys || !action->shortcut().isEmpty())) {
            // Undo and redo name the last command, and must not be found in its place.
            const bool namesStep = action->objectName() == "undo" || action->objectName() == "redo";
            auto* row = new QTreeWidgetItem(
                list_, {path + (namesStep ? action->iconText().section(' ', 0, 0) : action->iconText()),
                        action->shortcut().toString(QKeySequence::NativeText)});
            if (!action->isEnabled())
                row->setForeground(0, palette().placeholderText());
            actions_ << action;
        }
}

void CommandPalette::filter(const QString& text) {
    list_->setCurrentItem(nullptr);
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        QTreeWidgetItem* row = list_->topLevelItem(index);
        row->setHidden(!std::ranges::all_of(text.split(' '), [&](const QString& word) {
            return row->text(0).contains(word, Qt::CaseInsensitive);
        }));
        if (!row->isHidden() && !list_->currentItem())
            list_->setCurrentItem(row);
    }
}

void CommandPalette::runCurrent() {
    const QPointer<QAction> action = actions_.value(list_->indexOfTopLevelItem(list_->currentItem()));
    accept();
    if (!action)
        return;
    if (const auto* bar = qobject_cast<QToolBar*>(action->parent()); bar && bar->isHidden())
        emit workspaceNeeded(bar->windowTitle());
    QTimer::singleShot(0, action, &QAction::trigger);
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    const bool steps = list_->currentItem() && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up);
    if (!steps)
        QDialog::keyPressEvent(event);
    else if (QTreeWidgetItem* next = event->key() == Qt::Key_Down ? list_->itemBelow(list_->currentItem())
                                                                  : list_->itemAbove(list_->currentItem()))
        list_->setCurrentItem(next);
}

} // namespace tilth
