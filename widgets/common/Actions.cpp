#include "common/Actions.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QAction>
#include <QWidget>

namespace tilth {

QAction* addNamedAction(QWidget& holder, std::string_view name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run) {
    QAction* action = holder.addAction(themedIcon(name), text, &holder, run);
    action->setObjectName(toQString(name));
    action->setShortcut(keys);
    if (!keys.isEmpty())
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
    return action;
}

} // namespace tilth
