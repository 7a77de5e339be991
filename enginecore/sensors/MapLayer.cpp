#include "sensors/MapLayer.h"

#include "base/Text.h"
#include "terrain/Ground.h"

namespace tilth {

namespace {

/// Up to some ten thousand, in order.
std::vector<float> knownSamplesOf(const WeightMap& map) {
    std::vector<float> known;
    const std::span<const float> all = map.data ? floatsIn(*map.data) : std::span<const float>();
    for (size_t at = 0; at < all.size(); at += (all.size() / 50'000) | 1)
        if (!std::isnan(all[at]))
            known.push_back(all[at]);
    std::ranges::sort(known);
    return known;
}

} // namespace

const Kind& MapLayer::kind() {
    static const Kind table = makeKind<MapLayer>(
        "map-layer", "Map layer",
        "Imported values such as yield, conductivity or soil units, for zones and layouts.",
        including(
            &MapLayer::values, WeightMap::kind().parameters,
            {parameter("unit", &MapLayer::unit, {.label = "Unit", .help = "For its legend, such as t/ha."}),
             parameter("classes", &MapLayer::classes,
                       {.label = "Classes",
                        .help = "If its values stand for classes, their names with semicolons between.",
                        .internal = true}),
             parameter("origin", &MapLayer::origin,
                       {.label = "Origin", .help = "Where it came from, and how far it can be trusted."})}));
    return table;
}

std::vector<std::string> MapLayer::classNames() const {
    const auto names = words(classes, ";");
    return {names.begin(), names.end()};
}

double MapLayer::valueAt(Point point) const {
    if (classes.empty() || !values.data)
        return values.valueAt(point);
    const GridShape shape{values.columns, values.rows, values.width, values.depth};
    const glm::dvec2 sample = glm::round(shape.sampleAt(point - Point(values.east, values.north)));
    return sample.x >= 0 && sample.y >= 0 && sample.x < shape.columns && sample.y < shape.rows
               ? floatsIn(*values.data)[size_t(sample.y * shape.columns + sample.x)]
               : NAN;
}

std::string MapLayer::textAt(Point point) const {
    const double value = valueAt(point);
    if (const std::vector<std::string> names = classNames(); value >= 0 && value < double(names.size()))
        return names[size_t(value)];
    return std::isnan(value)
               ? ""
               : std::string(trim(fmt::format("{:.{}g} {}", value, std::abs(value) < 1000 ? 3 : 6, unit)));
}

Range MapLayer::usualRange() const {
    if (!classes.empty())
        return {0, double(classNames().size()) - 1};
    const std::vector<float> known = knownSamplesOf(values);
    return known.empty() ? Range{}
                         : Range{known[known.size() / 100], known[known.size() - 1 - known.size() / 100]};
}

std::vector<double> MapLayer::histogram(int steps) const {
    const Range range = usualRange();
    const std::vector<float> known = knownSamplesOf(values);
    steps = std::max(classes.empty() ? steps : int(classNames().size()), 1);
    std::vector<double> shares(steps);
    for (const float value : known)
        shares[size_t(std::clamp(steps * (value - range.min) / std::max(range.span(), 1e-30), 0.0,
                                 steps - 1.0))] += 1 / double(known.size());
    return shares;
}

} // namespace tilth
