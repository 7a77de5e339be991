#include "terrain/water/WaterSurface.h"

#include "base/Parallel.h"
#include "terrain/Drainage.h"
#include "terrain/Sampling.h"
#include "terrain/Spline.h"
#include "terrain/water/Streams.h"

namespace tilth {
namespace {

/// The water fills the bowl of its bed, as far as the lower bank holds it and all before.
void addSplineReaches(const SplineLayer& spline, const WaterSurface& water, std::vector<Reach>& reaches) {
    const GridShape& shape = water.shape;
    const auto heightAt = [&](Point point) {
        const glm::ivec2 sample = glm::clamp(shape.sampleAt(point) + 0.5, glm::dvec2(0),
                                             glm::dvec2(shape.columns - 1, shape.rows - 1));
        return water.ground(sample.x, sample.y);
    };
    Course course = spline.course();
    std::erase_if(course, [&](const Station& at) {
        return !shape.extent().contains(at.place) || std::isnan(heightAt(at.place));
    });
    if (course.size() > 1 && heightAt(course.front().place) < heightAt(course.back().place))
        std::ranges::reverse(course);
    const std::vector<Point> line = lineOf(course);
    float level = INFINITY;
    for (size_t at = 0; at < line.size(); ++at) {
        Reach reach{{line[at - int(at > 0)], line[at]},
                    {level, level},
                    float(course[at].half),
                    float(spline.depth / 2)};
        const Point along = line[std::min(at + 1, line.size() - 1)] - reach.ends[0];
        const Point aside = Point(along.y, -along.x) / std::max(glm::length(along), 1e-9) *
                            (reach.halfOn(shape) + shape.cellWidth() / 2);
        level = std::min({level, heightAt(line[at]) + 0.9f * reach.depth, heightAt(line[at] + aside),
                          heightAt(line[at] - aside)});
        reach.levels[1] = level;
        if (at > 0 && glm::distance(reach.ends[0], reach.ends[1]) <
                          4 * std::max(2 * course[at].half, shape.width / 500))
            reaches.push_back(reach);
    }
}

void fillReaches(WaterSurface& water, const std::vector<Reach>& reaches) {
    parallelFor(reaches.empty() ? 0 : water.ground.tileCount(), [&](int index) {
        const Window window = water.ground.tileWindow(index);
        const Grid<Channel> channels = channelsIn(reaches, water.shape, window);
        for (int y = window.row; y < window.endRow(); ++y)
            for (int x = window.column; x < window.endColumn(); ++x) {
                const Channel& channel = channels(x - window.column, y - window.row);
                if (!channel.reach || !std::isnan(water.levels(x, y)) ||
                    !(water.ground(x, y) < channel.level))
                    continue;
                const Point along = channel.reach->ends[1] - channel.reach->ends[0];
                const double length = std::max(glm::length(along), 1e-9);
                const double fall = (channel.reach->levels[0] - channel.reach->levels[1]) / length;
                water.levels(x, y) = std::max(channel.level, water.seaLevel);
                water.flows(x, y) =
                    along / length * 127.0 * std::min(0.15 + 1.3 * std::sqrt(std::max(fall, 0.0)), 1.0);
            }
    });
}

/// Without it, a coarse grid or a bend could leave a sample of water above the dry ground beside it.
void keepWithinBanks(WaterSurface& water) {
    const auto sides = std::span(eightNeighbours).first(4);
    std::vector<glm::ivec2> doubtful;
    for (int y = 0; y < water.shape.rows; ++y)
        for (int x = 0; x < water.shape.columns; ++x)
            if (water.flows(x, y) != glm::i8vec2(0))
                doubtful.emplace_back(x, y);
    while (!doubtful.empty()) {
        const glm::ivec2 at = doubtful.back();
        doubtful.pop_back();
        if (water.flows.clamped(at.x, at.y) == glm::i8vec2(0) ||
            glm::clamp(at, glm::ivec2(1), glm::ivec2(water.shape.columns, water.shape.rows) - 2) != at)
            continue;
        float& level = water.levels(at.x, at.y);
        for (const glm::ivec2 step : sides)
            if (std::isnan(water.levels(at.x + step.x, at.y + step.y)))
                level = std::min(level, water.ground(at.x + step.x, at.y + step.y));
        if (level > water.ground(at.x, at.y))
            continue;
        level = NAN;
        water.flows(at.x, at.y) = glm::i8vec2(0);
        for (const glm::ivec2 step : sides)
            doubtful.push_back(at + step);
    }
}

} // namespace

Result<WaterSurface> WaterSurface::of(LayerStack& stack, const GridShape& shape,
                                      const std::vector<Lake>& lakes, float seaLevel, const Job& job) {
    const std::vector<LayerRecipe>& layers = stack.recipe().layers;
    const Rivers* rivers = layers.empty() ? nullptr : layers.back().settings.as<Rivers>();
    WaterSurface water{shape, seaLevel};
    TILTH_TRY(water.ground, stack.heights(stack.top(), shape, job));
    water.levels = water.ground.read(shape.whole()).map([&](float height) {
        return height < seaLevel ? seaLevel : NAN;
    });
    water.flows = {shape.columns, shape.rows, glm::i8vec2(0)};

    // A river's bed through its outlet does not drain a lake.
    TILTH_TRY(const Heights uncut,
              rivers && !lakes.empty() ? stack.heights(layers.size() - 1, shape, job) : water.ground);
    const double cellArea = shape.cellWidth() * shape.cellDepth();
    for (const Lake& lake : lakes) {
        TILTH_CHECK(job.proceed());
        const Basin basin = Basin::of(lake, uncut, shape, seaLevel);
        Filling& filling = water.fillings.emplace_back(basin.level, basin.outlet);
        for (const glm::ivec2 sample : basin.samples)
            if (const float depth = basin.level - water.ground(sample.x, sample.y); depth > 0) {
                water.levels(sample.x, sample.y) = std::max(basin.level, water.levels(sample.x, sample.y));
                filling.area += cellArea;
                filling.volume += cellArea * depth;
            }
    }

    std::vector<Reach> reaches;
    if (rivers) {
        TILTH_TRY(const auto streams,
                  rivers->streams({shape, layers.back(), &stack, layers.size() - 1, {}, job}));
        reaches = streams->reaches;
    }
    for (const LayerRecipe& layer : layers)
        if (const auto* spline = layer.settings.as<SplineLayer>(); spline && spline->carriesWater())
            addSplineReaches(*spline, water, reaches);
    fillReaches(water, reaches);
    keepWithinBanks(water);
    return water;
}

Grid<float> WaterSurface::distances() const {
    // Each sample takes on the nearest water of its neighbours, in one sweep each way (Danielsson, 1980).
    constexpr float far = 1e9f;
    const glm::vec2 cell(shape.cellWidth(), shape.cellDepth());
    Grid<glm::vec2> ways = levels.map([](float level) { return glm::vec2(std::isnan(level) ? far : 0, 0); });
    const auto take = [&](int x, int y, glm::ivec2 step) {
        if (unsigned(x + step.x) >= unsigned(shape.columns) || unsigned(y + step.y) >= unsigned(shape.rows))
            return;
        const glm::vec2 way = ways(x + step.x, y + step.y) + glm::vec2(step) * cell;
        ways(x, y) = glm::dot(way, way) < glm::dot(ways(x, y), ways(x, y)) ? way : ways(x, y);
    };
    for (const int back : {-1, 1})
        for (int done = 0; done < shape.rows; ++done) {
            const int y = back < 0 ? done : shape.rows - 1 - done;
            for (int x = 0; x < shape.columns; ++x)
                take(x, y, {0, back});
            for (int x = 0; x < shape.columns; ++x)
                take(x, y, {-1, 0});
            for (int x = shape.columns - 1; x >= 0; --x)
                take(x, y, {1, 0});
        }
    return ways.map([](glm::vec2 way) { return glm::length(way); });
}

InlandWater InlandWater::of(const WaterSurface& water) {
    constexpr float dry = -0.5f;
    InlandWater inland{water.shape, {water.shape.columns, water.shape.rows}};
    parallelFor(water.shape.rows, [&](int y) {
        for (int x = 0; x < water.shape.columns; ++x) {
            const float ground = std::isnan(water.ground(x, y)) ? 0 : water.ground(x, y);
            const bool isWet = water.levels(x, y) > water.seaLevel;
            glm::vec4 sum(0);
            for (int index = 0; index < (isWet ? 1 : 9); ++index) {
                const glm::ivec2 at =
                    glm::ivec2(x, y) + (index == 0 ? glm::ivec2(0) : eightNeighbours[index - 1]);
                if (const float level = water.levels.clamped(at.x, at.y); level > water.seaLevel)
                    sum += glm::vec4(
                        level, glm::vec2(water.flows.clamped(at.x, at.y)) * glm::vec2(1, -1) / 127.0f, 1);
            }
            const glm::vec3 mean = sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(ground + dry, 0, 0);
            inland.texels(x, y) = {mean, isWet ? mean.x - ground : std::min(mean.x - ground, -0.05f)};
        }
    });
    return inland;
}

} // namespace tilth
