#include "files/FilmDialog.h"

#include "common/Strings.h"
#include "evaluation/AnimatedScene.h"
#include "exporters/Film.h"
#include "project/Names.h"
#include "project/SavedCamera.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QStandardPaths>

namespace tilth {

namespace {

void startFilm(Session& session, const FilmRequest& request, const View& view,
               const std::optional<std::string>& camera, bool allowsShaders) {
    session.startJob(FilmDialog::tr("Film"), [=, &session](const Query& query, const Session::Show&) {
        Warnings warnings;
        const auto film = [&]() -> Result<std::vector<Path>> {
            // With an evaluator of its own, since the picture in the editor is of another time.
            const Query own(query.project, query.job.silent());
            TILTH_TRY(const Project start, sceneAt(own, 0, warnings));
            Filming filming(own.about(start), {.showSensors = false, .allowsShaders = allowsShaders}, view,
                            camera);
            return writeFilm(filming, request, query.job, warnings);
        };
        const Result<std::vector<Path>> files = film();
        return [=, &session] {
            emit session.notice(!files ? toQString(files.error().message)
                                : files->size() == 1
                                    ? FilmDialog::tr("Saved %1").arg(fromPath(files->front()))
                                    : FilmDialog::tr("Saved %1 and %2 more")
                                          .arg(fromPath(files->front()))
                                          .arg(files->size() - 1),
                                !files);
            session.notifyAll(warnings);
        };
    });
}

} // namespace

FilmDialog::FilmDialog(Session& session, const Node* camera, double length, bool allowsShaders,
                       QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(tr("Make a film"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(300);
    auto* form = new QFormLayout(this);
    auto* cameras = new QComboBox;
    cameras->addItem(tr("The whole scene"));
    for (const Node* node : session.project().all(SavedCamera::kind())) {
        cameras->addItem(toQString(node->name), toQString('/' + pathOf(session.project(), *node)));
        if (node == camera)
            cameras->setCurrentIndex(cameras->count() - 1);
    }
    form->addRow(tr("&Camera"), cameras);
    const auto addNumber = [&](const QString& label, Range limits, double value, const QString& unit) {
        auto* box = new QDoubleSpinBox;
        box->setDecimals(limits.min == 0 ? 2 : 0);
        box->setRange(limits.min, limits.max);
        box->setValue(value);
        box->setSuffix(unit);
        form->addRow(label, box);
        return box;
    };
    const auto* from = addNumber(tr("&From"), {0, 3600}, 0, " s");
    const auto* until = addNumber(tr("&Until"), {0, 3600}, length, " s");
    const auto* rate = addNumber(tr("F&rames"), {1, 240}, 30, tr(" a second"));
    const auto* width = addNumber(tr("&Width"), {1, Renderer::largestPicture}, 1280, tr(" pixels"));
    const auto* height = addNumber(tr("&Height"), {1, Renderer::largestPicture}, 720, tr(" pixels"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this, &session] {
        const bool hasVideo = !QStandardPaths::findExecutable("ffmpeg").isEmpty();
        QFileDialog chooser(this, windowTitle(), QFileInfo(session.file()).absolutePath(),
                            (hasVideo ? tr("Video (*.mp4 *.webm);;") : QString()) +
                                tr("Numbered pictures (*.png)"));
        chooser.setAcceptMode(QFileDialog::AcceptSave);
        chooser.setDefaultSuffix(hasVideo ? "mp4" : "png");
        chooser.selectFile(session.file().isEmpty() ? tr("film")
                                                    : QFileInfo(session.file()).completeBaseName());
        connect(&chooser, &QFileDialog::filterSelected, this, [&](const QString& filter) {
            chooser.setDefaultSuffix(filter.contains("png") ? "png" : "mp4");
        });
        if (chooser.exec() != Accepted)
            return;
        startFilm(session,
                  {toPath(chooser.selectedFiles().front()), from->value(), until->value(), rate->value()},
                  {.size = {width->value(), height->value()}},
                  cameras->currentIndex() > 0 ? std::optional(cameras->currentData().toString().toStdString())
                                              : std::nullopt,
                  allowsShaders);
        accept();
    });
}

} // namespace tilth
