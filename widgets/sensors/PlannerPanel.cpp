#include "sensors/PlannerPanel.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include <numbers>

namespace tilth {
namespace {

/// Shows at most 25 steps a second. When `slowly`, it holds the planner back over its first steps, in which
/// the sensors move furthest, so that an eye can follow them.
ProjectWatcher pacedWatcher(const Session::Show& show, bool slowly) {
    using Clock = std::chrono::steady_clock;
    constexpr auto interval = std::chrono::milliseconds(40);
    return {[=, next = Clock::now(), slowSteps = slowly ? 50 : 0]() mutable {
                if (slowSteps > 0) {
                    --slowSteps;
                    std::this_thread::sleep_until(next);
                }
                if (Clock::now() < next)
                    return false;
                next = Clock::now() + interval;
                return true;
            },
            show};
}

} // namespace

PlannerPanel::PlannerPanel(Session& session, LiveResults& results)
    : session_(session),
      results_(results),
      form_(new ParameterForm(session, SensorPlan::kind())),
      watch_(new QCheckBox(tr("Watch slowly"))),
      run_(new QPushButton),
      headline_(makeHeading()),
      details_(makeHintLabel()) {
    form_->followOnly([this] { return questionFor(session_.project()); });
    watch_->setChecked(true);
    watch_->setToolTip(tr("Slows the first steps down, so that you can see the sensors settle."));
    run_->setObjectName("plan");
    run_->setMinimumHeight(30);
    headline_->setObjectName("coverage");

    auto* runRow = new QHBoxLayout;
    runRow->addWidget(run_, 1);
    runRow->addWidget(watch_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(makeHeading(tr("Plan sensors")));
    column->addWidget(form_);
    column->addLayout(runRow);
    column->addSpacing(8);
    column->addWidget(headline_);
    column->addWidget(details_);
    column->addWidget(makeDisplayChoices());

    connect(run_, &QPushButton::clicked, this,
            [this] { session_.job().isRunning() ? session_.cancelJob() : plan(); });
    connect(&session, &Session::projectChanged, this, &PlannerPanel::showQuestion);
    connect(&session.job(), &BackgroundTask::runningChanged, this, &PlannerPanel::showQuestion);
    connect(&results, &LiveResults::changed, this, &PlannerPanel::showFigures);
    showQuestion();
    showFigures();
}

QWidget* PlannerPanel::makeDisplayChoices() {
    auto* choices = new QWidget;
    auto* column = new QVBoxLayout(choices);
    column->setContentsMargins(0, 6, 0, 0);
    auto* shading = new QComboBox;
    shading->setObjectName("shading");
    shading->setAccessibleName(tr("Shading"));
    for (const MapKind& map : mapKinds())
        if (map.isOfField && map.isShown())
            shading->addItem(translated(map.label), toQString(map.name));
    shading->addItem(tr("No shading"), QString());
    shading->setMaxVisibleItems(shading->count());
    connect(&results_, &LiveResults::changed, shading, [this, shading] {
        const MapKind* map = results_.display().sensors.map;
        shading->setCurrentIndex(map ? shading->findData(toQString(map->name)) : shading->count() - 1);
    });
    connect(shading, &QComboBox::currentIndexChanged, this, [this, shading] {
        Display display = results_.display();
        display.sensors.map = findMap(shading->currentData().toString().toStdString());
        results_.setDisplay(display);
    });
    column->addWidget(shading);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    const auto addChoice = [&](const QString& label, bool SensorDisplay::* member) {
        auto* box = new QCheckBox(label);
        box->setChecked(results_.display().sensors.*member);
        connect(box, &QCheckBox::toggled, this, [this, member](bool on) {
            Display display = results_.display();
            display.sensors.*member = on;
            results_.setDisplay(display);
        });
        row->addWidget(box);
    };
    addChoice(tr("Cells"), &SensorDisplay::cells);
    addChoice(tr("Discs"), &SensorDisplay::discs);
    addChoice(tr("Names"), &SensorDisplay::names);
    addChoice(tr("Links"), &SensorDisplay::links);
    row->addStretch();
    return choices;
}

void PlannerPanel::plan() {
    session_.editInBackground(
        tr("Plan sensors"),
        [question = *form_->settings(), slowly = watch_->isVisible() && watch_->isChecked()](
            const Query& query, const Session::Show& show, Warnings& warnings) -> Result<Project> {
            TILTH_TRY(const Project asked, setOnly(query.project, question));
            return planProject(query.about(asked), pacedWatcher(show, slowly), &warnings);
        });
}

void PlannerPanel::showQuestion() {
    const Goal goal = form_->settings()->as<SensorPlan>()->goal;
    const bool relaxes = form_->settings()->as<SensorPlan>()->layout == Layout::Lloyd;
    form_->setRowVisible("weighting", relaxes);
    form_->setRowVisible("layers", form_->settings()->as<SensorPlan>()->layout == Layout::Hypercube);
    form_->setRowVisible("least-per-field",
                         goal == Goal::Count && session_.project().all(Field::kind()).size() > 1);
    form_->setRowVisible("cost", false); // It stands beside the curve.
    watch_->setVisible(relaxes);
    form_->setRowVisible("count", goal == Goal::Count);
    form_->setRowVisible("coverage", goal == Goal::Coverage);
    run_->setText(session_.job().isRunning() ? tr("Cancel") : tr("Place sensors"));
}

void PlannerPanel::showFigures() {
    const auto& covered = results_.latest().covered;
    if (!covered || !covered->coverage) {
        headline_->setText(tr("No sensors yet"));
        details_->setText(covered ? tr("Choose a layout and press Place sensors.")
                                  : tr("Add a terrain first."));
        return;
    }
    const QString count = toQString(counted(std::ssize(covered->sites), "sensor"));
    headline_->setText(
        covered->radius > 0
            ? tr("%1, %2 covered").arg(count, toQString(formatCoverage(covered->coverage->percent)))
            : count);
    const Measures measures = results_.latest().project.onlyOrUsual<Handover>().measures();
    QString details = tr("Largest gap %1, on %2.")
                          .arg(toQString(measures.lengthText(covered->coverage->largestGap.distance)),
                               toQString(measures.areaText(covered->hectares)));
    if (covered->radius > 0)
        details += tr(" By area alone, full cover takes at least %1.")
                       .arg(std::ceil(covered->field.area() /
                                      (std::numbers::pi * covered->radius * covered->radius)));
    if (const auto& network = results_.latest().network; network && network->weakest())
        details += tr(" The weakest link has %1 dB to spare. %2")
                       .arg(network->weakest()->margin(), 0, 'f', 1)
                       .arg(toQString(network->land->radio.airtimeSummary(network->busiestFactor())));
    if (assumesFlatGround(results_.latest().project))
        details += tr(" The ground is assumed to be flat.");
    details_->setText(details);
}

} // namespace tilth
