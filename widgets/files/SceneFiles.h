#pragma once

#include "session/Session.h"

class QMenu;
class QWidget;

namespace tilth {

/// New, open and save for one session, with the questions that they need and the list of recent files.
class SceneFiles : public QObject {
    Q_OBJECT
public:
    SceneFiles(Session& session, QWidget* window);

    /// Each asks first if work would be lost, and returns false if it did not happen.
    bool startFrom(std::string_view preset);
    bool open(const QString& file) { return load(file, false); }
    /// As a scene that has no file yet.
    bool openCopy(const QString& file) { return load(file, true); }
    bool chooseAndOpen();
    bool save();
    bool chooseAndSave();
    bool saveAs(const QString& file);
    void saveAsPreset();

    /// True if the scene is saved, or the user lets it go.
    bool mayDropScene();

    /// The scene's file name without its extension, or a stand-in.
    QString sceneName() const;
    /// Where file dialogs start.
    QString folder() const;
    void fillRecentMenu(QMenu& menu);

private:
    bool load(const QString& file, bool asCopy);
    /// Asks, once another program has changed the scene's file.
    bool mayOverwrite();
    void showFailure(const QString& what, const Error& error) const;

    Session& session_;
    QWidget* window_;
    std::optional<std::uint64_t> onDisk_; // A digest of the file as it was last opened or saved.
};

/// The installation's examples.
void fillExamplesMenu(QMenu& menu, SceneFiles& files);

} // namespace tilth
