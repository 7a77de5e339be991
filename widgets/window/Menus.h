#pragma once

class QWidget;

namespace tilth {

class MainWindow;

/// Fills the menu bar and the toolbar, and gives the outliner its context menu. Actions have object names
/// such as "undo", by which tests find them.
void addMenus(MainWindow& window, QWidget& outliner);

} // namespace tilth
