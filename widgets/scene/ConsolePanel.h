#pragma once

#include "session/Session.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace tilth {

/// Runs the commands of `tilth` on the open scene. Up and Down recall earlier lines, and Tab completes.
class ConsolePanel : public QWidget {
    Q_OBJECT
public:
    explicit ConsolePanel(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void run();
    void complete();
    void recall(int step);
    void print(const QString& text, bool isProblem = false);

    Session& session_;
    QPlainTextEdit* log_;
    QLineEdit* line_;
    QStringList history_;
    qsizetype recalled_ = 0;
};

} // namespace tilth
