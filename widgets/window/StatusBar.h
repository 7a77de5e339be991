#pragma once

#include "session/LiveResults.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace tilth {

/// The place under the pointer, and the progress of whatever is running, with Cancel.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    StatusBar(Session& session, LiveResults& results, BackgroundTask& exports);

    void showPointer(std::optional<glm::dvec3> ground);
    /// What the mouse does; shown beside the pointer's place.
    void setHint(const QString& hint);

private:
    /// Empty when nothing is running.
    QString activity() const;
    void showActivity();

    Session& session_;
    LiveResults& results_;
    BackgroundTask& exports_;
    QLabel* hint_;
    QLabel* pointer_;
    QLabel* activity_;
    QProgressBar* progress_;
    QToolButton* cancel_;
};

} // namespace tilth
