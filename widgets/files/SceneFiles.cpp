#include "files/SceneFiles.h"

#include "base/system/FileLock.h"
#include "base/system/Installation.h"
#include "common/Strings.h"
#include "exporters/SceneExport.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"
#include "session/Waiting.h"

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

void addExamples(QMenu& menu, const QDir& folder, SceneFiles& files) {
    for (const QFileInfo& entry :
         folder.entryInfoList({"*.xml"}, QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot, QDir::DirsLast))
        if (const QString text = capitalised(entry.completeBaseName().replace('-', ' ')); !entry.isDir())
            menu.addAction(text, &files, [&files, entry] { files.openCopy(entry.filePath()); })
                ->setObjectName("example");
        else if (entry.suffix() != "data")
            addExamples(*menu.addMenu(text), entry.filePath(), files);
}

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
    Warnings warnings;
    const Result<Project> project = loadPreset(preset, &warnings);
    if (project)
        session_.reset(*project, {});
    else
        showFailure(tr("The preset could not be opened."), project.error());
    session_.notifyAll(warnings);
    return bool(project);
}

bool SceneFiles::load(const QString& file, bool asCopy) {
    if (!mayDropScene())
        return false;
    std::optional<std::uint64_t> digest;
    Warnings warnings;
    Project project;
    const Result<> loaded =
        waitFor(*window_, tr("Opening %1…").arg(QFileInfo(file).fileName()), [&](const Job& job) -> Result<> {
            digest = digestOfFile(toPath(file));
            TILTH_TRY(project, loadScene(toPath(file), warnings, job));
            return {};
        });
    if (!loaded) {
        showFailure(tr("The scene could not be opened."), loaded.error());
        return false;
    }
    session_.reset(std::move(project), asCopy ? QString() : QFileInfo(file).absoluteFilePath());
    onDisk_ = digest;
    session_.notifyAll(warnings);
    if (!asCopy)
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
    const Project project = session_.history().committed();
    const bool isOwn = QFileInfo(file) == QFileInfo(session_.file());
    std::optional<std::uint64_t> expected = onDisk_;
    bool isOutdated = false;
    const auto attempt = [&](const Job& job) -> Result<> {
        TILTH_TRY(const FileLock lock, FileLock::take(toPath(file), job));
        const auto now = digestOfFile(toPath(file));
        isOutdated = isOwn && now && std::exchange(expected, now) != now;
        if (!isOutdated) {
            TILTH_TRY(onDisk_, saveScene(project, toPath(file), Existing::Replace, job));
        }
        return {};
    };
    // The lock is not held while the user is asked, so the file is looked at again.
    Result<> saved;
    while ((saved = waitFor(*window_, tr("Saving…"), attempt)) && isOutdated)
        if (!mayOverwrite())
            return false;
    if (!saved) {
        showFailure(tr("The scene could not be saved. Your changes are still here."), saved.error());
        return false;
    }
    session_.markSaved(project, QFileInfo(file).absoluteFilePath());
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
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save() && mayDropScene());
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
    if (error.cancelled) {
        emit session_.notice(tr("Cancelled. Nothing was changed."), false);
        return;
    }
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
    const Result<> saved =
        waitFor(*window_, tr("Saving…"), [&, query = session_.query()](const Job& job) -> Result<> {
            TILTH_CHECK(savePreset(query.during(job), name.toStdString(), warnings));
            return {};
        });
    if (!saved)
        showFailure(tr("The preset could not be saved."), saved.error());
    else
        emit session_.notice(tr("“%1” is now among the presets.").arg(name), false);
    session_.notifyAll(warnings);
}

bool SceneFiles::mayOverwrite() {
    QMessageBox question(QMessageBox::Warning, tr("Changed on disk"),
                         tr("“%1” may have been changed by another program since it was opened. Save over "
                            "that version? To keep both, cancel and use Save as.")
                             .arg(sceneName()),
                         QMessageBox::Save | QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Save;
}

void fillExamplesMenu(QMenu& menu, SceneFiles& files) {
    addExamples(menu, fromPath(libraryFolder().parent_path() / "share/tilth/examples"), files);
}

} // namespace tilth
