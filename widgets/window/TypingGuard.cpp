#include "window/TypingGuard.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace tilth {

TypingGuard::TypingGuard(QWidget& home, QWidget& search) : QObject(&home) {
    connect(qApp, &QApplication::focusChanged, this,
            [this, &home, searchField = &search](QWidget* left, QWidget* entered) {
                if (!entered || entered->window() != home.window())
                    return;
                entered->installEventFilter(this);
                if (entered == searchField && left && (!left->isVisible() || !left->isEnabled()))
                    home.setFocus();
            });
}

bool TypingGuard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const auto* line = qobject_cast<QAbstractSpinBox*>(watched) ? watched->findChild<QLineEdit*>()
                                                                : qobject_cast<QLineEdit*>(watched);
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isForScene = line && !line->isModified() && key->modifiers().testFlag(Qt::ControlModifier) &&
                            (key->key() == Qt::Key_Z || key->key() == Qt::Key_Y);
    if (isForScene)
        event->ignore();
    return isForScene;
}

} // namespace tilth
