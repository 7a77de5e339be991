#include "files/ExportDialog.h"

#include "common/Strings.h"
#include "documents/Export.h"

#include <QFileDialog>

namespace tilth {

void chooseAndExport(Session& session, BackgroundTask& task, const SceneFiles& files, QWidget* window) {
    const QStringList filters{QObject::tr("16-bit heightmap (*.png)"),
                              QObject::tr("Raw 16-bit heightmap (*.r16)"), QObject::tr("Colour map (*.png)"),
                              QObject::tr("Sensors (*.csv)")};
    QFileDialog dialog(window, QObject::tr("Export"), files.folder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix("png");
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter.right(4).left(3)); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    ExportRequest request{toPath(dialog.selectedFiles().first())};
    if (dialog.selectedNameFilter() == filters[2])
        request.map = "colour";
    task.start(QObject::tr("Export"), [&session, request,
                                       project = session.history().committed()](const Job& job, const auto&) {
        return [&session, report = exportProject(project, request, job)] {
            emit session.notice(report ? QObject::tr("Wrote %1").arg(fromPath(report->files.front()))
                                       : toQString(report.error().message),
                                !report);
        };
    });
}

} // namespace tilth
