#include "files/SceneFiles.h"

#include "common/Strings.h"
#include "documents/Presets.h"
#include "documents/SceneFile.h"

#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace tilth {
namespace {

constexpr auto recentKey = "recentFiles";

void rememberRecent(const QString& file) {
    constexpr int most = 10;
    QStringList recent = QSettings().value(recentKey).toStringList();
    recent.removeAll(file);
    recent.prepend(file);
    QSettings().setValue(recentKey, recent.mid(0, most));
}

} // namespace

SceneFiles::SceneFiles(Session& session, QWidget* window) : session_(session), window_(window) {}

bool SceneFiles::startFrom(std::string_view preset) {
    if (!mayDropScene())
        return false;
    const Result<Project> project = loadPreset(preset);
    if (project)
        session_.reset(*project, {});
    else
        showFailure(tr("The preset could not be opened."), project.error());
    return bool(project);
}

bool SceneFiles::open(const QString& file) {
    if (!mayDropScene())
        return false;
    Warnings warnings;
    Result<Project> project = loadScene(toPath(file), warnings);
    if (!project) {
        showFailure(tr("The scene could not be opened."), project.error());
        return false;
    }
    session_.reset(*std::move(project), QFileInfo(file).absoluteFilePath());
    session_.notifyAll(warnings);
    rememberRecent(session_.file());
    return true;
}

bool SceneFiles::chooseAndOpen() {
    const QString file = QFileDialog::getOpenFileName(window_, tr("Open a scene"), folder(),
                                                      tr("Scenes (*.xml);;All files (*)"));
    return !file.isEmpty() && open(file);
}

bool SceneFiles::save() {
    return session_.file().isEmpty() ? chooseAndSave() : saveAs(session_.file());
}

bool SceneFiles::chooseAndSave() {
    QFileDialog dialog(window_, tr("Save the scene"), folder(), tr("Scenes (*.xml)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("xml");
    dialog.selectFile(sceneName() + ".xml");
    return dialog.exec() == QDialog::Accepted && saveAs(dialog.selectedFiles().first());
}

bool SceneFiles::saveAs(const QString& file) {
    // A value that is typed but not yet entered belongs to what is saved.
    if (QWidget* focused = window_->focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
    if (const auto saved = saveScene(session_.history().committed(), toPath(file)); !saved) {
        showFailure(tr("The scene could not be saved. Your changes are still here."), saved.error());
        return false;
    }
    session_.markSaved(QFileInfo(file).absoluteFilePath());
    rememberRecent(session_.file());
    return true;
}

bool SceneFiles::mayDropScene() {
    if (!session_.history().isModified())
        return true;
    QMessageBox question(QMessageBox::Warning, tr("Unsaved changes"),
                         tr("Save the changes to “%1”?").arg(sceneName()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

QString SceneFiles::sceneName() const {
    return session_.file().isEmpty() ? tr("untitled") : QFileInfo(session_.file()).completeBaseName();
}

QString SceneFiles::folder() const {
    return session_.file().isEmpty() ? QDir::currentPath() : QFileInfo(session_.file()).absolutePath();
}

void SceneFiles::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& file : QSettings().value(recentKey).toStringList())
        menu.addAction(plainCaption(QDir::toNativeSeparators(file)), this, [this, file] { open(file); });
    if (menu.isEmpty())
        menu.addAction(tr("No recent files"))->setEnabled(false);
}

void SceneFiles::showFailure(const QString& what, const Error& error) const {
    QMessageBox box(QMessageBox::Critical, tr("Tilth"), what + "\n\n" + toQString(error.message),
                    QMessageBox::Ok, window_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

void SceneFiles::saveAsPreset() {
    bool accepted = false;
    const QString name = QInputDialog::getText(window_, tr("Save as a preset"), tr("Name"), QLineEdit::Normal,
                                               sceneName(), &accepted);
    Warnings warnings;
    if (!accepted)
        return;
    if (const Result<Path> saved =
            savePreset(session_.history().committed(), name.toStdString(), {}, warnings);
        !saved)
        showFailure(tr("The preset could not be saved."), saved.error());
    else
        emit session_.notice(tr("“%1” is now among the presets.").arg(name), false);
    session_.notifyAll(warnings);
}

} // namespace tilth
