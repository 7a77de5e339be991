#include "sensors/LinkView.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QHBoxLayout>

namespace tilth {

LinkView::LinkView(Session& session, LiveResults& results)
    : session_(session),
      results_(results),
      chart_(new LineChart(tr("Press Place gateway to see the links."))),
      facts_(makeTextLabel()) {
    facts_->setObjectName("link");
    facts_->setFixedWidth(fontMetrics().averageCharWidth() * 38);
    facts_->setAlignment(Qt::AlignTop);
    facts_->setMargin(4);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(chart_, 1);
    row->addWidget(facts_);
    connect(&session, &Session::selectionChanged, this, &LinkView::refresh);
    connect(&results, &LiveResults::changed, this, &LinkView::refresh);
}

void LinkView::refresh() {
    if (!isVisible())
        return;
    const SceneView& shown = results_.latest();
    if (!shown.network || shown.network->links.empty()) {
        chart_->setLines({}, {});
        facts_->clear();
        return;
    }
    const RadioNetwork& network = *shown.network;
    const std::vector<const Node*> sensors = shown.project.all(Sensor::kind());
    const auto chosen =
        std::ranges::find(sensors, session_.selected() ? session_.selected()->id : Id::None, &Node::id);
    const size_t index =
        chosen == sensors.end() ? network.weakest() - network.links.data() : chosen - sensors.begin();
    const Link& link = network.links[index];
    RadioPath path = network.land->path(network.gateways[link.gateway], network.sites[index]);
    std::ranges::sort(path.stations, {}, &Profile::Station::distance);

    QPolygonF ground;
    QPolygonF zone{{0, path.fromHeight}};
    for (const auto& [distance, height] : path.stations) {
        if (!std::isnan(height))
            ground << QPointF(distance, height + path.bulgeAt(distance));
        zone << QPointF(distance, path.lineAt(distance) - fresnelRadius(distance, path.length - distance,
                                                                        network.land->radio.wavelength()));
    }
    zone << QPointF(path.length, path.toHeight);
    for (qsizetype at = zone.size() - 2; at >= 0; --at)
        zone << QPointF(zone[at].x(), 2 * path.lineAt(zone[at].x()) - zone[at].y());
    chart_->setLines({{tr("Ground (m)"), QColor(0x8f7a55), ground, true},
                      {tr("First Fresnel zone"), palette().link().color(), zone},
                      {tr("Line from the gateway"), QColor(0xd98a00),
                       QPolygonF() << QPointF(0, path.fromHeight) << QPointF(path.length, path.toHeight)}},
                     "m");

    const QString sight = !link.isKnown ? tr("Unknown: it crosses a void")
                          : link.clearance < 0
                              ? tr("No line of sight")
                              : tr("In sight, clear by %1 Fresnel radii").arg(link.clearance, 0, 'f', 2);
    facts_->setText(tr("%1%2\n%3\nSimulated path loss %4 dB\nMargin %5 dB up, %6 dB down\n%7")
                        .arg(toQString(sensors[index]->name),
                             chosen == sensors.end() ? tr(", the weakest") : "", sight,
                             QString::number(link.pathLoss, 'f', 1), QString::number(link.margins.x, 'f', 1),
                             QString::number(link.margins.y, 'f', 1),
                             link.spreadingFactor > 0
                                 ? tr("Needs SF%1, for %2 ms on the air")
                                       .arg(link.spreadingFactor)
                                       .arg(std::round(1000 * airtimeSeconds(link.spreadingFactor,
                                                                             network.land->radio.payload)))
                                 : tr("Out of reach")));
}

} // namespace tilth
