#include "commands/FarmReports.h"

#include "base/Text.h"
#include "evaluation/FarmProducts.h"
#include "project/TerrainQueries.h"

namespace tilth {

void reportFields(const Project& project, const std::vector<Point>& sensors, double radius,
                  Outcome& outcome) {
    const std::vector<FieldFigures> fields = figuresByField(project, sensors, radius);
    for (const FieldFigures& field : fields) {
        Json json{{"name", field.name}, {"area_ha", field.hectares}, {"sensors", field.sensors.size()}};
        std::string line = fmt::format("  {:20} {:8.2f} ha, {}", field.name, field.hectares,
                                       counted(std::ssize(field.sensors), "sensor"));
        if (field.coverage)
            json["largest_gap_m"] = field.coverage->largestGap.distance;
        if (field.coverage && radius > 0) {
            json["coverage_percent"] = field.coverage->percent;
            line += fmt::format(", {} covered", formatCoverage(field.coverage->percent));
        }
        outcome.json["fields"].push_back(json);
        outcome.summary += fields.size() > 1 ? line + '\n' : "";
    }
}

void reportZones(const Project& project, Outcome& outcome) {
    const Farm farm(project);
    for (const Farm::Plot& field : farm.fields())
        for (const Node* zone : field.zones) {
            const Region& outline = *zone->as<Zone>()->outline;
            const double hectares = hectaresOf(outline, georeferenceOf(project));
            outcome.json["zones"].push_back({{"name", zone->name},
                                             {"field", field.name()},
                                             {"area_ha", hectares},
                                             {"parts", outline.parts.size()}});
            outcome.summary += fmt::format("Zone     {}, {:.2f} ha in {}\n", zone->name, hectares,
                                           counted(std::ssize(outline.parts), "part"));
        }
}

void reportLayers(const Project& project, Outcome& outcome) {
    for (const Node* node : project.all(MapLayer::kind())) {
        const MapLayer& layer = *node->as<MapLayer>();
        const Range range = layer.usualRange();
        outcome.json["map_layers"].push_back({{"name", node->name},
                                              {"unit", layer.unit},
                                              {"low", range.min},
                                              {"high", range.max},
                                              {"classes", layer.classNames()},
                                              {"histogram", layer.histogram(10)},
                                              {"origin", layer.origin}});
        outcome.summary +=
            fmt::format("Map      {}, {}, from {}\n", node->name,
                        layer.classes.empty() ? fmt::format("mostly {:.4g} to {:.4g}", range.min, range.max)
                                              : someOf(layer.classNames()),
                        layer.origin);
    }
}

} // namespace tilth
