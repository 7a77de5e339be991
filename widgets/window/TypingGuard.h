#pragma once

#include <QObject>

class QWidget;

namespace tilth {

/// Keeps a window's text fields from catching keys that were not meant for them. Undo and redo go to the
/// scene unless something is half typed, and when a field goes away the focus goes `home`, and not to
/// `search`, which is next in line.
class TypingGuard : public QObject {
    Q_OBJECT
public:
    TypingGuard(QWidget& home, QWidget& search);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace tilth
