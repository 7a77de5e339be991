#pragma once

#include <QAction>

#include <functional>
#include <string_view>

namespace tilth {

/// Adds an action whose icon and object name are `name`. It lives as long as the menu or bar.
QAction* addNamedAction(QWidget& holder, std::string_view name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run);

} // namespace tilth
