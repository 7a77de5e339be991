#include "sensors/FieldSamples.h"

namespace tilth {

namespace {

void standardiseColumn(Grid<double>& values, int column) {
    double mean = 0;
    double variance = 0;
    for (int row = 0; row < values.rows(); ++row)
        mean += values(column, row) / values.rows();
    for (int row = 0; row < values.rows(); ++row)
        variance += std::pow(values(column, row) - mean, 2) / values.rows();
    // What varies by no more than rounding must not be blown up.
    const double scale = variance > 1e-12 * (mean * mean + 1e-6) ? 1 / std::sqrt(variance) : 0;
    for (int row = 0; row < values.rows(); ++row)
        values(column, row) = (values(column, row) - mean) * scale;
}

} // namespace

Result<FieldSamples> FieldSamples::of(const Region& area, const std::vector<Covariate>& layers, int count) {
    const Extent extent = area.extent();
    const double cell = std::max(std::sqrt(area.area() / count), glm::length(extent.size()) / 1000);
    const glm::ivec2 size = glm::ceil(extent.size() / cell);
    FieldSamples samples{{{extent.min, extent.min + Point(size) * cell}, size.x, size.y}};
    std::vector<double> raw;
    std::vector<int> known(layers.size());
    int inside = 0;
    forEachSpan(samples.frame, area, [&](int row, int first, int end) {
        for (int column = first; column < end; ++column, ++inside) {
            bool isWhole = true;
            for (size_t layer = 0; layer < layers.size(); ++layer) {
                const bool has =
                    !std::isnan(raw.emplace_back(layers[layer].valueAt(samples.frame.centreOf(column, row))));
                known[layer] += int(has);
                isWhole = isWhole && has;
            }
            if (isWhole)
                samples.cells.emplace_back(column, row);
            else
                raw.resize(raw.size() - layers.size());
        }
    });
    if (samples.size() < 10)
        return fail("the layer {} has next to no values there",
                    layers[std::ranges::min_element(known) - known.begin()].name);
    samples.knownShare = double(samples.size()) / inside;

    for (const Covariate& layer : layers)
        samples.isClass.insert(samples.isClass.end(), std::max<size_t>(layer.classes.size(), 1),
                               !layer.classes.empty());
    samples.values = {int(samples.isClass.size()), samples.size()};
    for (int layer = 0, column = 0; layer < std::ssize(layers); ++layer) {
        const int classes = int(layers[layer].classes.size());
        for (int row = 0; row < samples.size(); ++row)
            if (const double value = raw[row * layers.size() + layer]; classes > 0)
                samples.values(column + int(std::clamp(value, 0.0, classes - 1.0)), row) = 1;
            else
                samples.values(column, row) = value;
        if (classes == 0)
            standardiseColumn(samples.values, column);
        column += std::max(classes, 1);
    }
    return samples;
}

double FieldSamples::squaredDistance(int sample, std::span<const double> other) const {
    double sum = 0;
    for (int column = 0; column < values.columns(); ++column)
        sum += (values(column, sample) - other[column]) * (values(column, sample) - other[column]);
    return sum;
}

std::string describePlace(const std::vector<Covariate>& layers, Point place) {
    std::vector<std::string> parts;
    for (const Covariate& layer : layers)
        if (const double value = layer.valueAt(place); value >= 0 && value < double(layer.classes.size()))
            parts.push_back(layer.name + ' ' + layer.classes[size_t(value)]);
        else if (!std::isnan(value))
            parts.push_back(fmt::format("{} {:.{}g}", layer.name, value,
                                        std::abs(value) < 100 ? 3 : 4 + int(std::abs(value) >= 1e4)));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace tilth
