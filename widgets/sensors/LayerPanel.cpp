#include "sensors/LayerPanel.h"

#include "common/LineChart.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/FarmProducts.h"
#include "operations/Zones.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "sensors/PlanFiles.h"
#include "session/LiveResults.h"

#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace tilth {

LayerPanel::LayerPanel(Session& session, LiveResults& results)
    : session_(session),
      results_(results),
      layers_(new QListWidget),
      histogram_(new LineChart(tr("Add a map of yield, conductivity or soil, and select it to see it."))),
      count_(new QSpinBox),
      least_(new QDoubleSpinBox),
      indices_(makeHintLabel(tr("From the ticked layers."))) {
    layers_->setAccessibleName(tr("Map layers"));
    layers_->setFixedWidth(170);
    auto* add = new QPushButton(tr("Add a layer…"));
    auto* make = new QPushButton(tr("Make zones"));
    make->setObjectName("make-zones");
    count_->setRange(2, 9);
    count_->setValue(ZoneRequest{}.count);
    least_->setRange(0, 1000);
    least_->setSingleStep(0.25);
    least_->setValue(ZoneRequest{}.leastHectares);
    indices_->setAlignment(Qt::AlignTop);
    indices_->setFixedWidth(220);

    auto* left = new QVBoxLayout;
    left->addWidget(layers_);
    left->addWidget(add);
    auto* right = new QFormLayout;
    right->addRow(tr("Zones a field"), count_);
    right->addRow(tr("Smallest patch"), least_);
    right->addRow(make);
    right->addRow(indices_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 4, 4, 4);
    row->addLayout(left);
    row->addWidget(histogram_, 1);
    row->addLayout(right);

    connect(add, &QPushButton::clicked, this, [this] {
        chooseAndImportPlanFile(session_, PlanFile::Layer, QFileInfo(session_.file()).path(), this);
    });
    connect(make, &QPushButton::clicked, this, &LayerPanel::makeZones);
    connect(&session.job(), &BackgroundTask::runningChanged, make,
            [this, make] { make->setEnabled(!session_.job().isRunning()); });
    connect(&session, &Session::projectChanged, this, &LayerPanel::listLayers);
    connect(&session, &Session::selectionChanged, this, &LayerPanel::showHistogram);
    connect(layers_, &QListWidget::currentRowChanged, this, [this](int chosen) {
        const std::vector<const Node*> nodes = session_.project().all(MapLayer::kind());
        session_.select(size_t(chosen) < nodes.size() ? nodes[chosen]->id : Id::None);
    });
    listLayers();
}

void LayerPanel::listLayers() {
    least_->setSuffix(QString(" ") + session_.project().onlyOrUsual<Handover>().measures().areaUnit());
    if (std::vector<std::string> names = covariateNames(session_.project()); names != names_) {
        const QSignalBlocker quiet(layers_);
        names_ = std::move(names);
        layers_->clear();
        const auto imported = std::ssize(session_.project().all(MapLayer::kind()));
        for (const std::string& name : names_) {
            auto* item = new QListWidgetItem(toQString(name), layers_);
            item->setCheckState(imported == 0 || layers_->count() <= imported ? Qt::Checked : Qt::Unchecked);
        }
        showHistogram();
    }
}

void LayerPanel::showHistogram() {
    const Node* node = session_.selected();
    const auto* layer = node ? node->as<MapLayer>() : nullptr;
    if (!layer) {
        histogram_->setLines({}, {});
        return;
    }
    const std::vector<double> shares = layer->histogram(24);
    const Range range =
        layer->classes.empty() ? layer->usualRange() : Range{0.5, double(shares.size()) + 0.5};
    QPolygonF steps{{range.min, 0}};
    for (size_t at = 0; at < shares.size(); ++at)
        for (const size_t edge : {at, at + 1})
            steps << QPointF(range.min + range.span() * double(edge) / double(shares.size()),
                             100 * shares[at]);
    histogram_->setLines(
        {{tr("%1: % of its area").arg(toQString(node->name)), palette().link().color(), steps, true}},
        layer->classes.empty() ? toQString(layer->unit) : tr("class"));
}

void LayerPanel::makeZones() {
    QStringList ticked;
    for (int row = 0; row < layers_->count(); ++row)
        if (layers_->item(row)->checkState() == Qt::Checked)
            ticked << layers_->item(row)->text();
    if (ticked.empty()) {
        emit session_.notice(tr("Tick the layers to make the zones from."), true);
        return;
    }
    const ZoneRequest request{ticked.join(',').toStdString(), count_->value(),
                              least_->value() /
                                  session_.project().onlyOrUsual<Handover>().measures().area(1)};
    const auto indices = std::make_shared<std::vector<ZoneIndex>>();
    session_.editInBackground(
        tr("Make zones"),
        [=](const Query& query, const Session::Show&, Warnings& warnings) -> Result<Project> {
            TILTH_TRY(const Zoned zoned, withZones(query, request, warnings));
            *indices = zoned.indices;
            if (query.project.only<Sensor>())
                return zoned.project;
            // With no plan yet, the next step is a sensor for each zone.
            return setOnly(zoned.project, SensorPlan{.layout = Layout::Zones,
                                                     .goal = Goal::Count,
                                                     .count = int(zoned.project.all(Zone::kind()).size())});
        },
        [this, indices] {
            QStringList lines;
            for (const ZoneIndex& index : *indices)
                lines << tr("%1 zones: fuzziness %2, entropy %3")
                             .arg(index.count)
                             .arg(index.fuzziness, 0, 'f', 2)
                             .arg(index.entropy, 0, 'f', 2);
            indices_->setToolTip(lines.join('\n'));
            if (!indices->empty())
                indices_->setText(tr("Fuzziness is lowest for %1 zones, and entropy for %2.")
                                      .arg(std::ranges::min(*indices, {}, &ZoneIndex::fuzziness).count)
                                      .arg(std::ranges::min(*indices, {}, &ZoneIndex::entropy).count));
            session_.select(Id::None);
            Display display = results_.display();
            display.sensors.map = findMap("zones");
            results_.setDisplay(display);
        });
}

} // namespace tilth
