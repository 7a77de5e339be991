#include "terrain/water/Streams.h"

#include "terrain/Spline.h"

namespace tilth {
namespace {

/// Calls `visit(column, row, level, distance)` for the samples of the window within `radius` of a reach.
template <class Visit>
void forSamplesBy(const Reach& reach, double radius, const GridShape& shape, const Window& window,
                  Visit visit) {
    const auto [from, to] = reach.ends;
    if (Extent{glm::min(from, to), glm::max(from, to)}.grown(radius).overlaps(shape.extentOf(window)))
        forSamplesNear({from, to}, radius, shape, window,
                       [&](int x, int y, size_t, double share, double distance) {
                           visit(x, y, std::lerp(reach.levels[0], reach.levels[1], float(share)), distance);
                       });
}

} // namespace

Grid<Channel> channelsIn(const std::vector<Reach>& reaches, const GridShape& shape, const Window& window) {
    Grid<Channel> channels(window.columns, window.rows);
    for (const Reach& reach : reaches) {
        const double half = reach.halfOn(shape);
        forSamplesBy(reach, half, shape, window, [&](int x, int y, float level, double distance) {
            if (const auto across = float(distance / half); across < channels(x, y).across)
                channels(x, y) = {&reach, across, level};
        });
    }
    return channels;
}

void Streams::cutInto(const GridShape& shape, const Window& window, Grid<float>& heights) const {
    constexpr double bankSlope = 0.5;
    constexpr float freeboard = 0.02f;
    const double cell = std::max(shape.cellWidth(), shape.cellDepth());
    Grid<float> highest(window.columns, window.rows, INFINITY);
    Grid<float> lowest(window.columns, window.rows, -INFINITY);
    for (const Reach& reach : reaches) {
        const double half = reach.halfOn(shape);
        const double bank = 2 * half + 3 * cell;
        forSamplesBy(reach, half + bank, shape, window, [&](int x, int y, float level, double distance) {
            // Both bounds run off to infinity where the bank ends, so that neither leaves a step.
            const double beyond = std::max(distance - half, 0.0);
            const double slope = bankSlope / (1 - beyond * beyond / (bank * bank));
            highest(x, y) = std::min(highest(x, y), float(level + beyond * slope));
            lowest(x, y) =
                std::max(lowest(x, y), float(level + freeboard - std::max(beyond - 1.5 * cell, 0.0) * slope));
        });
    }
    const Grid<Channel> channels = channelsIn(reaches, shape, window);
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.columns; ++x) {
            float& height = heights(x, y); // A void stays one, as the first argument of min and max.
            if (const Channel& channel = channels(x, y); channel.reach) {
                height = std::min(height, channel.level - channel.reach->depth *
                                                              (1.02f - channel.across * channel.across));
            } else if (std::isfinite(lowest(x, y))) {
                const glm::ivec2 near =
                    survey.sampleAt(shape.pointAt(window.column + x, window.row + y)) + 0.5;
                if (height >= stillLevels.clamped(near.x, near.y))
                    height = std::max(std::min(height, highest(x, y)), lowest(x, y));
            }
        }
}

const Kind& Rivers::kind() {
    static const Kind table = makeKind<Rivers>(
        "rivers", "Rivers",
        "Finds the streams of the finished ground, cuts their beds and fills them with water.",
        including(&Rivers::blending, {Blending::parameters().back()},
                  {parameter("min-area", &Rivers::minArea,
                             {.label = "From",
                              .help = "The catchment at which a stream begins.",
                              .unit = "ha",
                              .limits = {0.001, 1e9},
                              .slider = {0.5, 1000},
                              .logarithmic = true}),
                   parameter("width", &Rivers::width,
                             {.label = "Width",
                              .help = "Of a stream that drains 100 ha. None is under one and a half cells.",
                              .unit = "m",
                              .limits = {0.01, 1000},
                              .slider = {0.5, 50},
                              .logarithmic = true}),
                   parameter("depth", &Rivers::depth,
                             {.label = "Depth",
                              .help = "Of the same stream.",
                              .unit = "m",
                              .limits = {0.01, 100},
                              .slider = {0.1, 5},
                              .logarithmic = true})}));
    return table;
}

Result<Painter> Rivers::painter(const LayerInput& input) const {
    TILTH_TRY(const auto found, streams(input));
    return Painter([found, shape = input.shape](const Window& window, Grid<float>& heights) {
        found->cutInto(shape, window, heights);
    });
}

} // namespace tilth
