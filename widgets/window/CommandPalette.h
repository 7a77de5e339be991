#pragma once

#include <QAction>
#include <QDialog>
#include <QKeyEvent>
#include <QMainWindow>
#include <QPointer>
#include <QTreeWidget>

namespace tilth {

/// Finds any of the window's actions by a few letters of its name, and lists their shortcuts.
class CommandPalette : public QDialog {
    Q_OBJECT
public:
    CommandPalette(QMainWindow& window, bool onlyWithKeys);

signals:
    /// Before an action of a bar that is not shown.
    void workspaceNeeded(const QString& name);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void collect(const QWidget& holder, const QString& path, bool onlyWithKeys);
    void filter(const QString& text);
    void runCurrent();

    QTreeWidget* list_;
    QList<QPointer<QAction>> actions_; // By row.
};

} // namespace tilth
