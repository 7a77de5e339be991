#include "sensors/SensorBar.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "evaluation/RadioNetwork.h"
#include "exporters/Export.h"
#include "operations/Gateways.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "sensors/Handover.h"

#include <QAction>
#include <QDate>
#include <QDesktopServices>
#include <QDialog>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>
#include <QUrl>

namespace tilth {

SensorBar::SensorBar(Session& session) : session_(session) {
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // Each step needs the one before it.
    connect(&session.job(), &BackgroundTask::runningChanged, this,
            [this] { setEnabled(!session_.job().isRunning()); });
    const auto selected = [&session] { return session.selected() ? session.selected()->id : Id::None; };
    addNamedAction(*this, "gateway", tr("Place gateway"), {}, [=, this] {
        session_.editInBackground(
            tr("Place the gateway"),
            [id = selected()](const Query& query, const Session::Show&, Warnings&) {
                return withBestGateway(query, id);
            },
            [this] { emit gatewayPlaced(); });
    })->setToolTip(tr("Moves the selected gateway, or the first, to where the worst sensor is heard best"));
    addNamedAction(*this, "gateways", tr("Fewest gateways"), {},
                   [this] {
                       const double margin = marginWantedBy(session_.project());
                       session_.editInBackground(
                           tr("Choose the gateways"),
                           [margin](const Query& query, const Session::Show&, Warnings& warnings) {
                               return withFewestGateways(query, margin, std::nullopt, warnings);
                           },
                           [this] { emit gatewayPlaced(); });
                   })
        ->setToolTip(tr("Replaces the gateways with the fewest and lowest that serve all, at the gateway "
                        "sites if there are any"));
    addNamedAction(*this, "mast", tr("Lowest mast"), {}, [=, this] {
        const double margin = marginWantedBy(session_.project());
        session_.editInBackground(
            tr("Find the lowest mast"),
            [id = selected(), margin](const Query& query, const Session::Show&, Warnings&) {
                return withLowestMast(query, id, margin);
            },
            [=, this] {
                if (!session_.selected() || !session_.selected()->as<Gateway>())
                    session_.select(session_.project().all(Gateway::kind()).front()->id);
                emit session_.notice(tr("A mast of %1 m leaves every sensor %2 dB.")
                                         .arg(session_.selected()->as<Gateway>()->mast)
                                         .arg(margin),
                                     false);
            });
    })->setToolTip(tr("For the plan's least margin, or else 10 dB"));
    addNamedAction(*this, "radio", tr("Radios"), {}, [this] {
        if (session_.project().only<Radio>() ||
            session_.edit(tr("Add the radio"), [this](const Project& project) -> Result<Project> {
                TILTH_TRY(const Radio usual, radioOf(session_.query()));
                return setOnly(project, usual);
            }))
            session_.select(session_.project().only(Radio::kind())->id);
    });
    addSeparator();
    addNamedAction(*this, "handover", tr("Title and units"), {}, [this] {
        if (session_.project().only<Handover>() ||
            session_.edit(tr("Add the hand-over"), [](const Project& project) {
                return setOnly(project,
                               Handover{.date = QDate::currentDate().toString(Qt::ISODate).toStdString()});
            }))
            session_.select(session_.project().only(Handover::kind())->id);
    })->setToolTip(tr("The plan's title, date and units, the sensors' depths and the yearly costs"));
    addNamedAction(*this, "print", tr("Plan and GPX…"), QKeySequence::Print, [this] {
        QFileDialog dialog(this, tr("Write the plan"), QFileInfo(session_.file()).path(),
                           tr("PDF (*.pdf);;Web page (*.html)"));
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("pdf");
        connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& filter) {
            dialog.setDefaultSuffix(filter.contains("pdf") ? "pdf" : "html");
        });
        dialog.selectFile(session_.file().isEmpty() ? "plan.pdf"
                                                    : QFileInfo(session_.file()).completeBaseName() + ".pdf");
        if (dialog.exec() == QDialog::Accepted)
            writePlan(dialog.selectedFiles().first(), true);
    })->setToolTip(tr("Writes the plan, opens it for printing, and puts a GPX file beside it"));
}

void SensorBar::writePlan(const QString& page, bool opens) {
    const Path waypoints =
        toPath(page).replace_extension(georeferenceOf(session_.project()).crs.empty() ? ".csv" : ".gpx");
    if (QFileInfo::exists(fromPath(waypoints)) &&
        QMessageBox::question(
            this, tr("Write the plan"),
            tr("Replace the %1 file of that name too?").arg(fromPath(waypoints.extension()))) !=
            QMessageBox::Yes)
        return;
    session_.startJob(tr("Write the plan"), [=, this](const Query& query, const Session::Show&) {
        const Result<ExportReport> plan = exportProject(query, {toPath(page)});
        return [=, this, points = plan ? exportProject(query, {waypoints}) : plan] {
            emit session_.notice(points ? tr("Wrote %1 and %2").arg(page, fromPath(waypoints.filename()))
                                        : toQString(points.error().message),
                                 !points);
            if (points) {
                session_.notifyAll(plan->warnings);
                session_.notifyAll(points->warnings);
            }
            if (points && opens && !QDesktopServices::openUrl(QUrl::fromLocalFile(page)))
                emit session_.notice(tr("No program was found to show the plan in."), true);
        };
    });
}

} // namespace tilth
