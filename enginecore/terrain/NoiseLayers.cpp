#include "terrain/NoiseLayers.h"

#include "base/system/WideLoops.h"
#include "terrain/NoiseParameters.h"

#include <array>
#include <cmath>

namespace tilth {

namespace {

/// The distance to the nearest of points that lie one to a unit square.
float distanceToSite(glm::vec2 place, std::uint64_t seed) {
    const glm::vec2 cell = glm::floor(place);
    float nearest = 4;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) {
            const std::uint64_t bits = scramble(seed + std::uint64_t(std::int64_t(cell.x) + x) * 0x1f1f1f1f1 +
                                                std::uint64_t(std::int64_t(cell.y) + y));
            const glm::vec2 offset =
                glm::vec2(x, y) + glm::vec2(bits & 0xffff, bits >> 48) / 65536.0f - (place - cell);
            nearest = std::min(nearest, glm::dot(offset, offset));
        }
    return std::sqrt(nearest);
}

/// A long, rounded rise to a sharp crest, and a short slip face.
float duneProfile(float phase) {
    constexpr float crest = 0.7f;
    const float along = phase - std::floor(phase);
    const float rise = along < crest ? along / crest : (1 - along) / (1 - crest);
    return rise * rise * (2 - rise);
}

/// From the pushes on a row's samples to the places where they end up.
TILTH_WIDE_LOOPS void pushRow(std::span<const float> easts, float south, float warp, float* __restrict xs,
                              float* __restrict zs) {
    for (size_t x = 0; x < easts.size(); ++x) {
        xs[x] = easts[x] + xs[x] * warp;
        zs[x] = south + zs[x] * warp;
    }
}

} // namespace

NoisePlaces::NoisePlaces(const GridShape& shape, const Window& window, double scale, Point offset,
                         double warp, int seed)
    : origin(offset.x / scale, -offset.y / scale), xs(size_t(window.columns) * window.rows), zs(xs.size()) {
    std::vector<double> columns(window.columns);
    std::vector<double> rows(window.rows);
    for (int x = 0; x < window.columns; ++x)
        columns[x] = shape.east(window.column + x) / scale + origin.x;
    for (int y = 0; y < window.rows; ++y)
        rows[y] = -shape.north(window.row + y) / scale + origin.y;
    if (warp > 0) {
        perlinGrid({3, 0.5, 2.1, latticeSeed(seed + (std::int64_t(1) << 33))}, columns, rows, xs);
        perlinGrid({3, 0.5, 2.1, latticeSeed(seed + (std::int64_t(1) << 34))}, columns, rows, zs);
    }
    std::vector<float> fromOrigin(columns.size());
    std::ranges::transform(columns, fromOrigin.begin(),
                           [&](double column) { return float(column - origin.x); });
    for (size_t y = 0; y < rows.size(); ++y)
        pushRow(fromOrigin, float(rows[y] - origin.y), float(warp), &xs[y * columns.size()],
                &zs[y * columns.size()]);
}

std::vector<float> NoisePlaces::fractal(Octaves octaves, Fold fold) && {
    perlinPoints(octaves, fold, origin.x, origin.y, xs, zs, xs);
    return std::move(xs);
}

std::vector<float> NoisePlaces::fractal(Octaves octaves, Fold fold) const& {
    std::vector<float> values(xs.size());
    perlinPoints(octaves, fold, origin.x, origin.y, xs, zs, values);
    return values;
}

template <NoiseStyle Style>
const Kind& NoiseLayer<Style>::kind() {
    static const Kind table = [] {
        using N = NoiseLayer;
        std::vector<Parameter> rows{
            seedParameter<N>(),
            octavesParameter<N>(),
            persistenceParameter<N>(),
            scaleParameter<N>(),
            parameter("height", &N::height,
                      {.label = "Height",
                       .help = "About that of its crests.",
                       .unit = "m",
                       .limits = {0, 1e5},
                       .slider = {0, 500}}),
            warpParameter<N>(),
            parameter(
                "direction", &N::direction,
                {.label = "Wind towards", .help = "Clockwise from north.", .unit = "°", .limits = {0, 360}}),
        };
        if (Style != NoiseStyle::Dunes)
            rows.pop_back();
        constexpr std::array<std::array<std::string_view, 3>, 4> texts{
            {{"ridged", "Ridged noise", "Adds sharp crests and smooth valleys."},
             {"billow", "Billow noise", "Adds round hills with creases between."},
             {"cellular", "Cellular noise", "Adds bowls that meet in ridges."},
             {"dunes", "Dunes", "Adds crests across the wind, with steep faces in their lee."}}};
        return makeLayerKind<N>(texts[int(Style)][0], texts[int(Style)][1], texts[int(Style)][2], rows);
    }();
    return table;
}

template <NoiseStyle Style>
Painter NoiseLayer<Style>::painter(const LayerInput& input) const {
    return [layer = *this, shape = input.shape](const Window& window, Grid<float>& heights) {
        // Off the lattice, where every octave would be 0 at once.
        const NoisePlaces places(shape, window, layer.scale, Point(0.37, 0.61) * layer.scale, layer.warp,
                                 layer.seed);
        const Octaves detail{layer.octaves, layer.persistence, 2.07, latticeSeed(layer.seed)};
        std::vector<float> values(places.xs.size());
        if (Style == NoiseStyle::Cellular) {
            float gain = 1;
            for (int octave = 0; octave < layer.octaves; ++octave, gain *= float(layer.persistence))
                for (size_t at = 0; at < values.size(); ++at)
                    values[at] +=
                        gain * distanceToSite(glm::vec2(places.xs[at], places.zs[at]) * float(1 << octave),
                                              scramble(detail.seed + octave));
        } else if (Style == NoiseStyle::Dunes) {
            const glm::vec2 wind(std::sin(glm::radians(layer.direction)),
                                 -std::cos(glm::radians(layer.direction)));
            const NoisePlaces broad(shape, window, 2.3 * layer.scale, {}, 0, 0);
            const std::vector<float> bend = broad.fractal(detail, Fold::None);
            values = broad.fractal({2, 0.5, 2, latticeSeed(detail.seed)}, Fold::None);
            for (size_t at = 0; at < values.size(); ++at)
                values[at] = std::clamp(0.7f + 0.5f * values[at], 0.1f, 1.3f) *
                             duneProfile(places.xs[at] * wind.x + places.zs[at] * wind.y + 0.5f * bend[at]);
        } else {
            values = places.fractal(detail, Style == NoiseStyle::Ridged ? Fold::Ridged : Fold::Billow);
        }
        for (size_t at = 0; at < values.size(); ++at)
            heights.values()[at] += float(layer.height) * values[at];
    };
}

template struct NoiseLayer<NoiseStyle::Ridged>;
template struct NoiseLayer<NoiseStyle::Billow>;
template struct NoiseLayer<NoiseStyle::Cellular>;
template struct NoiseLayer<NoiseStyle::Dunes>;

} // namespace tilth
