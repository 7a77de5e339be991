#pragma once

#include "session/BackgroundTask.h"
#include "session/Session.h"

#include <QDir>
#include <QLockFile>
#include <QTimer>

namespace tilth {

/// Keeps a copy of unsaved work, written off the UI thread. Each running editor holds a folder under a lock;
/// one whose lock is stale was left by a crash.
class Autosave : public QObject {
    Q_OBJECT
public:
    explicit Autosave(Session& session);
    /// The editor is closing in good order, so the copy goes.
    ~Autosave() override;

    /// Asks about each scene that a crash left, until one is taken. True if one was.
    bool offerRecovery(QWidget* window);

private:
    void save();
    bool recover(const QDir& folder, QWidget* window);

    Session& session_;
    QDir folder_;
    std::unique_ptr<QLockFile> lock_;
    QTimer delay_;
    bool hasFailed_ = false;
    std::unique_ptr<BackgroundTask> writing_ = std::make_unique<BackgroundTask>();
};

} // namespace tilth
