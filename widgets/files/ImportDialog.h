#pragma once

#include "files/FlagForm.h"
#include "importers/FileKinds.h"
#include "importers/Import.h"
#include "session/Session.h"
#include "terrain/HeightStatistics.h"

#include <QDialog>
#include <QTimer>

class QLabel;

namespace tilth {

class FieldList;
class FieldMap;

/// Imports elevation, a field and a photo. The preview is the real import, run again whenever an answer
/// changes, so what it shows is what the scene gets.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    ImportDialog(Session& session, const QString& folder, QWidget* window);

    /// Puts each file in the row that suits its kind.
    void addFiles(const QStringList& files);
    /// For an import into a new scene, while a saved one is open. It goes on if this gives true.
    void askBeforeLeavingScene(std::function<bool()> mayLeave) { mayLeaveScene_ = std::move(mayLeave); }

    /// As corners or as heights.
    void addTable(const QString& file, FileKind kind, const std::vector<ColumnChoice>& choices);
    void accept() override;

private:
    struct Preview {
        Imported imported;
        QImage map;
        HeightStatistics heights;
    };

    void addRows(const QString& folder);
    bool startsAfresh() const;
    void showRelevantRows();
    void invalidate();
    void listFieldsOfFile();
    void runPreview();
    void showPreview(const Preview& preview, const Warnings& warnings);
    void showMessage(const QString& text);

    Session& session_;
    std::function<bool()> mayLeaveScene_;
    FlagForm* form_;
    FieldList* fields_;
    FieldMap* fieldMap_;
    QLabel* map_;
    QLabel* facts_;
    QLabel* message_;
    QPushButton* import_;
    QTimer pause_;  // Waits for typing to end.
    QString asked_; // All messages so far; a row that one of them names stays in view.
    std::vector<ColumnChoice> choices_;
    std::optional<Project> ready_;
    Warnings warnings_;
    BackgroundTask listing_;
    Project basis_; // What the preview began from. A job may end while the dialog is open.
    BackgroundTask previewing_;
};

} // namespace tilth
