#pragma once

#include <QElapsedTimer>
#include <QFrame>
#include <QTimer>

class QLabel;

namespace tilth {

/// A message over the top of its parent that blocks nothing, and goes by itself.
class NoticeBanner : public QFrame {
    Q_OBJECT
public:
    explicit NoticeBanner(QWidget* parent);

    /// One that comes on the heels of a problem joins it, so that neither is missed.
    void showNotice(const QString& text, bool isProblem);
    QString text() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void place();

    QLabel* label_;
    QTimer timeout_;
    QElapsedTimer age_;
    bool isProblem_ = false;
};

} // namespace tilth
