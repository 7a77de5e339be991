#include "files/Autosave.h"

#include "base/system/Installation.h"
#include "common/Strings.h"
#include "project/Edits.h"
#include "scenefile/SceneFile.h"
#include "scenefile/SceneSources.h"

#include <QFileInfo>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QUuid>

namespace tilth {

namespace {

QDir recoveryRoot() {
    return {fromPath(userFolder() / "recovery")};
}

/// Null if a running editor holds it.
std::unique_ptr<QLockFile> lockFolder(const QDir& folder) {
    auto lock = std::make_unique<QLockFile>(folder.filePath("lock"));
    lock->setStaleLockTime(0); // Only a dead process makes it stale.
    return lock->tryLock() ? std::move(lock) : nullptr;
}

} // namespace

Autosave::Autosave(Session& session)
    : session_(session), folder_(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128))) {
    folder_.mkpath(".");
    lock_ = lockFolder(folder_);
    delay_.setSingleShot(true);
    delay_.setInterval(2000);
    const auto saveSoon = [this] {
        if (!delay_.isActive())
            delay_.start();
    };
    connect(&session, &Session::projectChanged, this, saveSoon);
    connect(&session, &Session::fileChanged, this, saveSoon);
    connect(&delay_, &QTimer::timeout, this, &Autosave::save);
}

Autosave::~Autosave() {
    writing_.reset();
    lock_.reset();
    folder_.removeRecursively();
}

void Autosave::save() {
    if (writing_->isRunning()) {
        delay_.start();
    } else if (!session_.history().isModified()) {
        folder_.remove("scene.xml");
    } else {
        writing_->start({}, [this, project = session_.history().committed(), folder = toPath(folder_.path()),
                             origin = toPath(session_.file())](const Job&, const BackgroundTask::Post&) {
            std::ignore = writeBytes(folder / "origin", origin.string());
            return [this, saved = saveScene(project, folder / "scene.xml")] {
                if (!std::exchange(hasFailed_, !saved) && !saved)
                    emit session_.notice(tr("Autosave failed: %1").arg(toQString(saved.error().message)),
                                         true);
            };
        });
    }
}

bool Autosave::offerRecovery(QWidget* window) {
    for (const QFileInfo& entry :
         recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QDir left(entry.filePath());
        std::unique_ptr<QLockFile> lock = lockFolder(left);
        if (!lock)
            continue;
        if (!left.exists("scene.xml")) {
            lock.reset();
            left.removeRecursively();
        } else if (recover(left, window)) {
            // Taking the folder over keeps the copy safe through a second crash.
            lock_ = std::move(lock);
            std::exchange(folder_, left).removeRecursively();
            return true;
        }
    }
    return false;
}

bool Autosave::recover(const QDir& folder, QWidget* window) {
    const Result<std::string> origin = readFile(toPath(folder.filePath("origin")));
    const QString file = origin ? fromPath(*origin) : QString();
    QMessageBox question(
        QMessageBox::Question, tr("Recover unsaved work"),
        tr("Tilth did not close properly. It kept your changes to “%1” from %2.")
            .arg(file.isEmpty() ? tr("untitled") : file,
                 QLocale().toString(QFileInfo(folder, "scene.xml").lastModified(), QLocale::ShortFormat)),
        QMessageBox::Discard, window);
    question.setTextFormat(Qt::PlainText);
    QPushButton* take = question.addButton(tr("Recover"), QMessageBox::AcceptRole);
    question.setDefaultButton(take);
    question.setEscapeButton(question.addButton(tr("Later"), QMessageBox::RejectRole));
    if (question.exec() == QMessageBox::Discard)
        QDir(folder).remove("scene.xml");
    if (question.clickedButton() != take)
        return false;

    Warnings warnings;
    Result<Project> project = loadScene(toPath(folder.filePath("scene.xml")), warnings);
    if (!project) {
        emit session_.notice(toQString(project.error().message), true);
        return false;
    }
    const Result<SceneRoot> home = file.isEmpty() ? SceneRoot{} : surroundingsOf(toPath(file));
    session_.reset(*setSettings(*project, Id::Root, home ? *home : SceneRoot{}), file, true);
    session_.notifyAll(warnings);
    return true;
}

} // namespace tilth
