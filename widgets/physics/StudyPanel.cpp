#include "physics/StudyPanel.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "drawing/HazardMaps.h"
#include "evaluation/HazardProducts.h"
#include "exporters/RasterExport.h"
#include "project/Edits.h"

#include <QButtonGroup>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>

namespace tilth {

namespace {

/// The highest of the steep places in the middle of the land, so that the first run shows something.
Rockfall rockfallFor(const Ground& ground) {
    Rockfall fall;
    double best = -1;
    constexpr int side = 40;
    const Point reach(ground.shape().width / 3, ground.shape().depth / 3);
    for (int row = 0; row <= side; ++row)
        for (int column = 0; column <= side; ++column) {
            const Point place = glm::round((Point(column, row) * (2.0 / side) - 1.0) * reach);
            const auto height = ground.heightAt(place);
            for (const Point way : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)})
                if (const double drop = height ? *height - ground.heightNear(place + way * reach / 10.0) : -1;
                    drop > best)
                    std::tie(best, fall.east, fall.north) = std::tuple(drop, place.x, place.y);
        }
    return fall;
}

} // namespace

StudyPanel::StudyPanel(Session& session, LiveResults& results, const Kind& study)
    : session_(session),
      results_(results),
      study_(study),
      setUp_(new QPushButton),
      run_(new QPushButton(themedIcon("play"), tr("Run"))),
      export_(new QPushButton(themedIcon("export"), tr("Export maps…"))),
      choices_(new QButtonGroup(this)),
      summary_(makeTextLabel()) {
    const QString name = toQString(study.name);
    auto* row = new QHBoxLayout;
    setUp_->setIcon(themedIcon(study.name));
    setUp_->setObjectName(name + "-set-up");
    run_->setObjectName(name + "-run");
    summary_->setObjectName(name + "-summary");
    row->addWidget(setUp_);
    row->addWidget(run_);
    for (const MapKind& map : mapKinds())
        if (map.label.starts_with(study.label)) {
            QString label = translated(map.label).section(": ", 1);
            label[0] = label[0].toUpper();
            auto* choice = new QRadioButton(label);
            choices_->addButton(choice, int(maps_.size()));
            maps_.push_back(&map);
            row->addWidget(choice);
        }
    row->addStretch();
    row->addWidget(export_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->addLayout(row);
    column->addWidget(summary_, 1, Qt::AlignTop);
    column->addWidget(makeHintLabel(tr("A first look, and no certified hazard assessment.")));
    connect(setUp_, &QPushButton::clicked, this, &StudyPanel::setUp);
    connect(run_, &QPushButton::clicked, this, &StudyPanel::run);
    connect(export_, &QPushButton::clicked, this, &StudyPanel::chooseFile);
    connect(choices_, &QButtonGroup::idClicked, this, [this](int index) { showMap(maps_[index]); });
    connect(&session, &Session::projectChanged, this, &StudyPanel::refresh);
    connect(&session.job(), &BackgroundTask::runningChanged, this, [this] {
        if (!session_.job().isRunning() && results_.moment().flood)
            results_.setMoment({});
    });
    refresh();
}

void StudyPanel::setUp() {
    const SharedGround ground = results_.latest().ground();
    if (!session_.project().only(study_))
        session_.edit(tr("Add %1").arg(translated(study_.label).toLower()), [&](const Project& project) {
            return setOnly(project, &study_ == &Rockfall::kind() && ground ? Settings(rockfallFor(*ground))
                                                                           : Settings(study_));
        });
    if (const Node* node = session_.project().only(study_))
        session_.select(node->id);
}

void StudyPanel::showMap(const MapKind* map) {
    Display display = results_.display();
    display.map = map;
    results_.setDisplay(display);
}

void StudyPanel::refresh() {
    const bool hasLand = session_.project().only<Terrain>() != nullptr;
    const bool isThere = session_.project().only(study_) != nullptr;
    const bool isCurrent = ranOn_ == session_.project().version();
    setUp_->setText(isThere ? tr("Settings") : tr("Add a %1").arg(translated(study_.label).toLower()));
    setUp_->setEnabled(hasLand);
    run_->setEnabled(hasLand && isThere);
    export_->setEnabled(isCurrent);
    for (QAbstractButton* choice : choices_->buttons())
        choice->setEnabled(isCurrent);
    if (isCurrent)
        return;
    // A map would be worked out again at every edit, and a flood can take minutes.
    if (std::exchange(ranOn_, 0) != 0 && std::ranges::count(maps_, results_.display().map) > 0)
        showMap(nullptr);
    summary_->setText(!hasLand   ? tr("It needs a terrain.")
                      : !isThere ? translated(study_.help)
                      : &study_ == &Rockfall::kind()
                          ? tr("Click the ground to move the source, and then press Run.")
                          : tr("Set the rain or a source on the right, and then press Run."));
}

void StudyPanel::run() {
    showMap(nullptr);
    session_.startJob(
        translated(study_.label), [this](const Query& query, const Session::Show&) -> BackgroundTask::UiStep {
            const FloodWatcher watcher{
                [this, job = query.job](double seconds, const GridShape& shape, const Grid<float>& risen) {
                    const auto water = std::make_shared<const DrapedImage>(paintRisen(shape, risen));
                    QMetaObject::invokeMethod(this, [=, this] {
                        if (job.stopped() || !session_.job().isRunning())
                            return;
                        results_.setMoment({.seconds = seconds, .flood = water});
                        summary_->setText(tr("After %1 s").arg(seconds, 0, 'f', 0));
                    });
                }};
            const auto study = [&]() -> Result<std::string> {
                if (&study_ == &FloodStudy::kind()) {
                    TILTH_TRY(const auto marks, floodMarksOf(query, watcher));
                    return summaryOf(*marks) + (marks->shape == query.shape
                                                    ? ""
                                                    : fmt::format("It ran on {} x {} samples",
                                                                  marks->shape.columns, marks->shape.rows));
                }
                TILTH_TRY(const auto paths, rockPathsOf(query));
                std::string text = summaryOf(*paths);
                for (const std::string& warning : warningsOf(*paths))
                    text += warning + '\n';
                return text;
            };
            return [this, told = study(), version = query.project.version()] {
                if (!told) {
                    emit session_.notice(toQString(told.error().message), true);
                    return;
                }
                ranOn_ = version;
                QStringList lines = toQString(*told).split('\n', Qt::SkipEmptyParts);
                std::ranges::transform(lines, lines.begin(), asSentence);
                summary_->setText(lines.join(". ") + '.');
                refresh();
                choices_->button(std::max(choices_->checkedId(), 0))->click();
            };
        });
}

void StudyPanel::chooseFile() {
    QFileDialog chooser(this, tr("Export maps"), QFileInfo(session_.file()).absolutePath(),
                        tr("GeoTIFF (*.tif)"));
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix("tif");
    chooser.selectFile(toQString(study_.name) + ".tif");
    if (chooser.exec() != QDialog::Accepted)
        return;
    session_.startJob(tr("Export maps"), [&session = session_, file = toPath(chooser.selectedFiles().front()),
                                          maps = maps_](const Query& query, const Session::Show&) {
        Warnings warnings;
        const Result<std::vector<Path>> files = exportMaps(query, file, maps, warnings);
        return [=, &session] {
            emit session.notice(files ? tr("Saved %1 and the maps beside it").arg(fromPath(file))
                                      : toQString(files.error().message),
                                !files);
            session.notifyAll(warnings);
        };
    });
}

} // namespace tilth
