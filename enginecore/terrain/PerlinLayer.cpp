#include "terrain/PerlinLayer.h"

#include "base/Random.h"
#include "base/system/WideLoops.h"
#include "terrain/NoiseLayers.h"
#include "terrain/NoiseParameters.h"
#include "terrain/PerlinKernel.h"

namespace tilth {
namespace {

/// Noise lifted into a dome, and calmed and sunk towards the rim. `reach` is the squared distance from the
/// centre, and 1 at the middle of each edge.
float island(float noise, float reach) {
    const float inland = std::max(1 - reach, 0.0f);
    const float dome = inland * inland;
    return dome * (0.95f + 0.3f * noise) + inland * (0.15f + 0.3f * noise) - 0.3f;
}

TILTH_WIDE_LOOPS void addRow(const float* noise, const float* columnReach, float rowReach, float gain,
                             float islandShare, std::span<float> out) {
    for (size_t x = 0; x < out.size(); ++x)
        out[x] += gain * (islandShare == 0 ? noise[x]
                                           : noise[x] * (1 - islandShare) +
                                                 island(noise[x], columnReach[x] + rowReach) * islandShare);
}

} // namespace

const Kind& PerlinLayer::kind() {
    using P = PerlinLayer;
    static const Kind table = makeLayerKind<P>(
        "perlin", "Perlin noise", "Adds rolling hills to the layers beneath.",
        {
            seedParameter<P>(),
            octavesParameter<P>(),
            persistenceParameter<P>(),
            parameter("lacunarity", &P::lacunarity,
                      {.label = "Lacunarity",
                       .help = "Each octave's frequency over the one before.",
                       .limits = {1, 8},
                       .slider = {1, 4},
                       .needs = {keyIsNot("octaves", "1")}}),
            scaleParameter<P>(),
            parameter("offset-east", &P::offsetEast,
                      {.label = "Offset east",
                       .help = "Shows the part of the endless pattern that lies this far east.",
                       .unit = "m",
                       .limits = {-1e8, 1e8},
                       .slider = {-2000, 2000}}),
            parameter("offset-north", &P::offsetNorth,
                      {.label = "Offset north",
                       .help = "Shows the part of the endless pattern that lies this far north.",
                       .unit = "m",
                       .limits = {-1e8, 1e8},
                       .slider = {-2000, 2000}}),
            parameter("height", &P::height,
                      {.label = "Height",
                       .help = "Multiplies the noise, which mostly lies between -1 and 1.",
                       .unit = "m",
                       .limits = {0, 1e5},
                       .slider = {0, 500}}),
            parameter("falloff", &P::falloff,
                      {.label = "Island falloff",
                       .help = "Raises the middle and sinks the rim. At 1 the land is an island.",
                       .limits = {0, 1}}),
            warpParameter<P>(),
        });
    return table;
}

Painter PerlinLayer::painter(const LayerInput& input) const {
    return [layer = *this, shape = input.shape](const Window& window, Grid<float>& heights) {
        std::vector<double> xs(window.columns);
        std::vector<double> zs(window.rows);
        std::vector<float> columnReach(window.columns);
        for (int x = 0; x < window.columns; ++x) {
            const double east = shape.east(window.column + x);
            xs[x] = (east + layer.offsetEast) / layer.scale;
            columnReach[x] = float(4 * east * east / (shape.width * shape.width));
        }
        for (int y = 0; y < window.rows; ++y)
            zs[y] = -(shape.north(window.row + y) + layer.offsetNorth) / layer.scale;

        const Octaves detail{layer.octaves, layer.persistence, layer.lacunarity, latticeSeed(layer.seed)};
        // Buffers of this size stay in the cache, and need no fresh pages.
        const int stripRows = layer.warp == 0 ? 128 : 64;
        std::vector<float> noise;
        for (int first = 0; first < window.rows; first += stripRows) {
            const Window strip{window.column, window.row + first, window.columns,
                               std::min(stripRows, window.rows - first)};
            if (layer.warp == 0) {
                noise.resize(size_t(strip.columns) * strip.rows);
                perlinGrid(detail, xs, std::span(zs).subspan(first, strip.rows), noise);
            } else {
                noise = NoisePlaces(shape, strip, layer.scale, {layer.offsetEast, layer.offsetNorth},
                                    layer.warp, layer.seed)
                            .fractal(detail, Fold::None);
            }
            for (int y = 0; y < strip.rows; ++y) {
                const double north = shape.north(strip.row + y);
                addRow(&noise[size_t(y) * strip.columns], columnReach.data(),
                       float(4 * north * north / (shape.depth * shape.depth)), float(layer.height),
                       float(layer.falloff), heights.row(first + y));
            }
        }
    };
}

} // namespace tilth
