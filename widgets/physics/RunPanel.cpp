#include "physics/RunPanel.h"

#include "common/Actions.h"
#include "common/LineChart.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "scene/SoftBodies.h"

#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace tilth {

namespace {

constexpr int timelineNotches = 10'000;

double massOfBody(const Node& node) {
    if (const auto swarm = Swarm::of(node.settings))
        return swarm->mass * double(swarm->size());
    return std::get<double>(node.settings.get(*node.kind().find("mass")));
}

} // namespace

RunPanel::RunPanel(Session& session, PhysicsRun& run)
    : session_(session),
      run_(run),
      quantity_(new QComboBox),
      slider_(new QSlider(Qt::Horizontal)),
      length_(new QLabel),
      export_(new QToolButton),
      chart_(new LineChart(tr("Press Play. Every run is recorded; select a body to plot it."))) {
    quantity_->setObjectName("quantity");
    quantity_->setAccessibleName(tr("What to plot"));
    quantity_->addItem(tr("Total energy"));
    for (const BodyQuantity& quantity : BodyQuantity::all())
        quantity_->addItem(translated(quantity.label));
    slider_->setObjectName("recording");
    slider_->setAccessibleName(tr("Time in the recording"));
    slider_->setRange(0, timelineNotches);
    slider_->setSingleStep(timelineNotches / 100);
    slider_->setPageStep(timelineNotches / 10);
    length_->setMinimumWidth(fontMetrics().horizontalAdvance("000.00 s"));
    export_->setDefaultAction(addNamedAction(
        *this, "export", tr("Export the run, as a table or an animated GLB"), {}, [this] { chooseFile(); }));
    export_->defaultAction()->setObjectName("export-run");
    export_->setAutoRaise(true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 2, 0, 0);
    grid->setVerticalSpacing(2);
    for (int column = 0; QWidget * part : std::array<QWidget*, 4>{quantity_, slider_, length_, export_})
        grid->addWidget(part, 0, column++);
    grid->setColumnStretch(1, 1);
    grid->addWidget(chart_, 1, 0, 1, 4);
    connect(slider_, &QSlider::sliderPressed, this, [this] { run_.setPlaying(false); });
    connect(slider_, &QSlider::valueChanged, this,
            [this](int notch) { run_.seek(run_.snapshot().recording.length() * notch / timelineNotches); });
    connect(quantity_, &QComboBox::currentIndexChanged, this, &RunPanel::plot);
    connect(&session, &Session::selectionChanged, this, [this] {
        const auto& cast = run_.snapshot().recording.cast;
        if (cast && session_.selected() && cast->roleOf(session_.selected()->id) &&
            quantity_->currentIndex() == 0)
            quantity_->setCurrentIndex(1);
        plot();
    });
    connect(&run, &PhysicsRun::advanced, this, &RunPanel::refresh);
}

void RunPanel::refresh() {
    const Recording& recording = run_.snapshot().recording;
    const double length = recording.length();
    slider_->setEnabled(length > 0);
    export_->defaultAction()->setEnabled(length > 0);
    slider_->setToolTip(
        tr("Drag to go back; Play goes on from there. One step in %1 is recorded.").arg(recording.stride()));
    length_->setText(tr("%1 s").arg(length, 0, 'f', 2));
    if (const QSignalBlocker quiet(slider_); !slider_->isSliderDown())
        slider_->setValue(
            length > 0 ? int(std::lround(std::min(run_.snapshot().seconds / length, 1.0) * timelineNotches))
                       : 0);
    plot();
}

void RunPanel::plot() {
    const LiveSimulation::Snapshot& now = run_.snapshot();
    const Node* node = session_.selected();
    const Cast::Role* role = node && now.recording.cast ? now.recording.cast->roleOf(node->id) : nullptr;
    std::vector<LineChart::Line> lines;
    if (quantity_->currentIndex() == 0 || !role) {
        lines.push_back({quantity_->currentIndex() == 0 ? tr("Total energy (J)")
                                                        : tr("Total energy (J), while no body is selected"),
                         palette().link().color()});
        for (const glm::dvec2& point : now.energy)
            lines[0].points << QPointF(point.x, point.y);
    } else {
        const BodyQuantity& quantity = BodyQuantity::all()[quantity_->currentIndex() - 1];
        const QString title =
            tr("%1 of %2 (%3)")
                .arg(translated(quantity.label), toQString(node->name), toQString(quantity.unit));
        for (size_t part = 0; part < std::max<size_t>(quantity.parts.size(), 1); ++part)
            lines.push_back({quantity.parts.empty()
                                 ? title
                                 : (part == 0 ? title + ": " : QString()) + toQString(quantity.parts[part]),
                             toQColor(Colour::fromHex(std::array{0xe69f00U, 0x009e73U, 0x3d9be0U}[part]))});
        const double mass = massOfBody(*node);
        for (size_t index = 0; index < now.recording.size(); index += now.recording.size() / 800 + 1) {
            const glm::dvec3 value = quantity.of(Cast::stateOf(*role, now.recording[index]), mass);
            for (int part = 0; LineChart::Line & line : lines)
                line.points << QPointF(now.recording[index].seconds, value[part++]);
        }
    }
    chart_->setCursorAt(std::min(now.seconds, lines[0].points.isEmpty() ? 0 : lines[0].points.last().x()));
    chart_->setLines(std::move(lines), "s");
}

void RunPanel::chooseFile() {
    run_.setPlaying(false);
    QFileDialog chooser(this, tr("Export the run"), QFileInfo(session_.file()).absolutePath(),
                        tr("Animated glTF (*.glb);;Table (*.csv)"));
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix("glb");
    connect(&chooser, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { chooser.setDefaultSuffix(filter.contains("csv") ? "csv" : "glb"); });
    if (chooser.exec() == QDialog::Accepted)
        run_.exportTo(chooser.selectedFiles().front());
}

} // namespace tilth
