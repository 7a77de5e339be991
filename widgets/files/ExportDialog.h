#pragma once

#include "drawing/Maps.h"
#include "exporters/Export.h"
#include "files/FlagForm.h"
#include "session/Session.h"

#include <QDialog>

class QLabel;

namespace tilth {

/// Chooses what to export and for which program, and shows the numbers to type in there. The export itself
/// runs as `exports`, after the dialog has closed.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    /// `suggestion` is a path without an extension.
    ExportDialog(Session& session, BackgroundTask& exports, QString suggestion, QWidget* window);

    void chooseSensors() { form_->setValue("what", "sensors"); }
    void exportTo(const QString& file);

private:
    Result<ExportRequest> request(const QString& file) const;
    /// Null for what is no raster.
    const MapKind* map() const;
    const ExportFormat& format() const;
    void showRelevantRows();
    void showSummary();
    void chooseFile();

    Session& session_;
    BackgroundTask& exports_;
    QString suggestion_;
    FlagForm* form_;
    QLabel* summary_;
    QPushButton* export_;
    BackgroundTask measuring_;
};

} // namespace tilth
