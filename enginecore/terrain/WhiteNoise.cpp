#include "terrain/WhiteNoise.h"

#include "base/Random.h"
#include "terrain/NoiseParameters.h"

namespace tilth {

const Kind& WhiteNoiseLayer::kind() {
    using W = WhiteNoiseLayer;
    static const Kind table =
        makeLayerKind<W>("white-noise", "White noise",
                         "Adds a height to each square of a grid, with no likeness between neighbours.",
                         {seedParameter<W>(),
                          parameter("grain", &W::grain,
                                    {.label = "Grain",
                                     .help = "The side of a square.",
                                     .unit = "m",
                                     .limits = {1e-3, 1e6},
                                     .slider = {0.1, 100},
                                     .logarithmic = true}),
                          parameter("height", &W::height,
                                    {.label = "Height",
                                     .help = "The most that it adds or takes.",
                                     .unit = "m",
                                     .limits = {0, 1e5},
                                     .slider = {0, 10}})});
    return table;
}

Painter WhiteNoiseLayer::painter(const LayerInput& input) const {
    return [layer = *this, shape = input.shape](const Window& window, Grid<float>& heights) {
        // The squares are a little off the samples, so that rounding never decides which one a sample is in.
        const auto squareOf = [&](double metres) {
            return std::uint64_t(std::int64_t(std::floor(metres / layer.grain + 0.381966)));
        };
        for (int y = 0; y < window.rows; ++y) {
            const std::uint64_t row = scramble(scramble(layer.seed) + squareOf(shape.north(window.row + y)));
            for (int x = 0; x < window.columns; ++x)
                heights(x, y) += float(layer.height *
                                       Random(row + squareOf(shape.east(window.column + x))).between(-1, 1));
        }
    };
}

} // namespace tilth
