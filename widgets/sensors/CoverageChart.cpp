#include "sensors/CoverageChart.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/ParameterForm.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "render/Overlays.h"
#include "terrain/ColourBands.h"

#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLabel>
#include <QLineSeries>
#include <QPushButton>
#include <QValueAxis>

namespace tilth {

CoverageChart::CoverageChart(Session& session, std::function<Settings()> question)
    : session_(session),
      question_(std::move(question)),
      view_(new QChartView),
      message_(makeHintLabel()),
      compute_(new QPushButton) {
    auto* cost = new ParameterForm(session, SensorPlan::kind(), {"cost"});
    cost->followOnly(question_);
    cost->setCompact();
    compute_->setObjectName("curve");
    view_->setRenderHint(QPainter::Antialiasing);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setMinimumHeight(100);
    view_->setAccessibleName(tr("Coverage and cost"));
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    message_->setAlignment(Qt::AlignTop);

    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 20 + 130);
    auto* column = new QVBoxLayout(side);
    column->addWidget(compute_);
    column->addWidget(cost);
    column->addWidget(message_, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(view_, 1);
    row->addWidget(side);

    connect(compute_, &QPushButton::clicked, this,
            [this] { task_.isRunning() ? task_.cancel() : compute(); });
    connect(&task_, &BackgroundTask::runningChanged, this, &CoverageChart::draw);
    connect(&task_, &BackgroundTask::progressed, this,
            [this](double fraction) { message_->setText(tr("Searching… %1%").arg(int(100 * fraction))); });
    connect(&session, &Session::projectChanged, this, &CoverageChart::dropIfOutdated);
    draw();
}

void CoverageChart::dropIfOutdated() {
    if (curve_.empty())
        return;
    if (isOutdated())
        curve_.clear();
    draw();
}

bool CoverageChart::isOutdated() const {
    const auto constraints = [](const Node* node) {
        const SensorPlan plan = node ? *node->as<SensorPlan>() : SensorPlan{};
        return std::tuple(plan.setback, plan.spacing, plan.maxSlope);
    };
    bool outdated = question_().as<SensorPlan>()->radius != basisRadius_;
    Project::difference(basis_, session_.project(), [&](const Node* before, const Node* after) {
        const auto isKept = [](const Node* node) { return node && node->as<Sensor>()->locked; };
        if (const Node& node = before ? *before : *after; node.as<SensorPlan>())
            outdated = outdated || constraints(before) != constraints(after);
        else
            outdated = outdated || (node.as<Sensor>() ? isKept(before) || isKept(after)
                                                      : !node.as<Band>() && !node.as<Bands>());
    });
    return outdated;
}

void CoverageChart::compute() {
    basis_ = session_.history().committed();
    SensorPlan plan = *question_().as<SensorPlan>();
    basisRadius_ = plan.radius;
    task_.start({}, [this, query = session_.query(), plan](const Job& job, const auto&) {
        const auto result = [&]() -> Result<std::vector<CurvePoint>> {
            TILTH_TRY(const Project asked, setOnly(query.project, plan));
            return curveOf(query.about(asked).during(job));
        }();
        return [this, result] {
            curve_ = result ? *result : std::vector<CurvePoint>{};
            draw();
            if (result && isOutdated())
                emit session_.notice(tr("The curve is of the scene as it was when the search began."), true);
            if (!result)
                emit session_.notice(toQString(result.error().message), true);
        };
    });
}

void CoverageChart::draw() {
    compute_->setText(task_.isRunning() ? tr("Cancel") : tr("Compute the curve"));
    auto* chart = new QChart;
    chart->setBackgroundBrush(palette().base());
    chart->setBackgroundRoundness(0);
    chart->setMargins({2, 0, 2, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->legend()->setVisible(false);
    const std::unique_ptr<QChart> previous(view_->chart());
    view_->setChart(chart);
    message_->setText(tr("Shows what each further sensor buys, at the radius and constraints of the plan."));
    if (curve_.empty())
        return;

    const auto addAxis = [&](Qt::Alignment side, double top, const char* format, const QColor& ink) {
        auto* axis = new QValueAxis;
        const double step = std::max(roundStep(top / (side == Qt::AlignBottom ? 5 : 2)), 1.0);
        axis->setRange(0, step * std::ceil(top / step));
        axis->setTickCount(int(std::lround(axis->max() / step)) + 1);
        axis->setLabelFormat(format);
        axis->setLabelsColor(ink);
        axis->setTruncateLabels(false);
        axis->setGridLineColor(palette().button().color().darker(110));
        chart->addAxis(axis, side);
        return axis;
    };
    const QColor coverageInk = palette().link().color();
    const QColor boundInk = palette().placeholderText().color();
    const QColor costInk(0xd98a00);
    const double price = question_().as<SensorPlan>()->cost;
    const auto costOf = [&](const CurvePoint& point) {
        return price * (point.sensors - curve_.front().sensors);
    };
    QValueAxis* counts =
        addAxis(Qt::AlignBottom, std::max(curve_.back().sensors, 1), "%.0f", palette().text().color());
    QValueAxis* percents = addAxis(Qt::AlignLeft, 100, "%.0f%%", coverageInk);
    QValueAxis* costs = addAxis(Qt::AlignRight, std::max(costOf(curve_.back()), 1.0), "%.0f", costInk);
    const auto addSeries = [&](QValueAxis* axis, const QPen& pen,
                               const std::function<double(const CurvePoint&)>& value) {
        auto* series = new QLineSeries;
        for (const CurvePoint& point : curve_)
            series->append(point.sensors, value(point));
        series->setPen(pen);
        chart->addSeries(series);
        series->attachAxis(counts);
        series->attachAxis(axis);
        return series;
    };
    addSeries(percents, QPen(boundInk, 1.5, Qt::DashLine), &CurvePoint::bound);
    addSeries(costs, QPen(costInk, 1.5), costOf);
    addSeries(percents, QPen(coverageInk, 2.5), &CurvePoint::percent)->setPointsVisible();
    message_->setText(tr("Coverage (blue) and cost (orange) by the number of sensors. No layout beats the "
                         "dashed line. %1 sensors cover %2.")
                          .arg(curve_.back().sensors)
                          .arg(toQString(formatCoverage(curve_.back().percent))));
}

void CoverageChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        draw();
    QWidget::changeEvent(event);
}

} // namespace tilth
