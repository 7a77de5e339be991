#include "terrain/Landforms.h"

#include "terrain/Drainage.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Slope.h"

#include <map>
#include <numeric>
#include <ranges>

namespace tilth {
namespace {

constexpr double channelShare = 1.0 / 2000; // Of the land.
constexpr double leastChannelCells = 30;
constexpr int reachSteps = 12; // A channel's slope and direction are taken over this many samples.
constexpr size_t leastReaches = 20;

double percentileOf(std::vector<float>& values, double share) {
    const auto place = values.begin() + std::ptrdiff_t(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Fits y = c x^k to the medians of classes of x, so that the many small streams do not outvote the rivers.
class PowerLaw {
public:
    void add(double x, double y) {
        auto& [xs, ys] = classes_[int(std::floor(std::log2(x) * 2))];
        xs.push_back(float(x));
        ys.push_back(float(y));
    }

    std::optional<double> exponent() {
        std::vector<glm::dvec2> points;
        for (auto& [xs, ys] : classes_ | std::views::values)
            if (const double y = percentileOf(ys, 0.5); xs.size() >= leastReaches && y > 0)
                points.emplace_back(std::log(percentileOf(xs, 0.5)), std::log(y));
        if (points.size() < 4)
            return std::nullopt;
        const glm::dvec2 mean =
            std::accumulate(points.begin(), points.end(), glm::dvec2(0)) / double(points.size());
        glm::dvec2 sums(0);
        for (const glm::dvec2 point : points)
            sums += (point - mean) * (point.x - mean.x);
        return sums.y / sums.x;
    }

private:
    std::map<int, std::pair<std::vector<float>, std::vector<float>>> classes_;
};

/// Steepest descent over the flooded ground, by index.
struct SteepestWays {
    std::vector<int> next;     // Itself at an outlet.
    std::vector<float> cells;  // Upslope, its own included.
    std::vector<float> length; // Of the longest way to it.

    SteepestWays(const Flood& flood, const GridShape& shape)
        : next(flood.outlet.size()), cells(next.size(), 1), length(next.size()) {
        const std::span<const double> surface = flood.surface.values();
        std::array<double, 8> strides{};
        std::ranges::transform(eightNeighbours, strides.begin(), [&](glm::ivec2 step) {
            return std::hypot(step.x * shape.cellWidth(), step.y * shape.cellDepth());
        });
        for (const int at : flood.order | std::views::reverse) {
            next[at] = at;
            double steepest = 0;
            double stride = 0;
            for (int way = 0; way < 8 && !flood.outlet[at]; ++way) {
                const int other = at + eightNeighbours[way].y * shape.columns + eightNeighbours[way].x;
                if (const double slope = (surface[at] - surface[other]) / strides[way]; slope > steepest)
                    std::tie(steepest, stride, next[at]) = std::tuple(slope, strides[way], other);
            }
            if (next[at] != at) {
                cells[next[at]] += cells[at];
                length[next[at]] = std::max(length[next[at]], length[at] + float(stride));
            }
        }
    }
};

void measureSurface(Landforms& forms, const Grid<float>& heights, const GridShape& shape, const Flood& flood,
                    const std::vector<int>& land) {
    HeightSpan span;
    for (const int at : land)
        span.add(heights.values()[at]);
    forms.relief = span.high - span.low;
    const double each = 1 / double(land.size());
    std::vector<float> slopes;
    for (const int at : land) {
        slopes.push_back(
            float(slopeDegrees(gradientAt(heights, shape, at % shape.columns, at / shape.columns))));
        forms.slopeShares[int(std::min(slopes.back(), 89.0f)) / Landforms::slopeClass] += each;
        const double share = forms.relief > 0 ? (heights.values()[at] - span.low) / forms.relief : 0;
        forms.hypsometricIntegral += share * each;
        for (int tenth = 0; tenth <= int(share * 10); ++tenth)
            forms.hypsometry[tenth] += each;
        if (const double depth = flood.surface.values()[at] - heights.values()[at]; depth > 1e-4) {
            forms.pondedShare += each;
            forms.deepestPond = std::max(forms.deepestPond, depth);
        }
    }
    forms.slopePercentiles = {percentileOf(slopes, 0.1), percentileOf(slopes, 0.5),
                              percentileOf(slopes, 0.9)};
}

void measureChannels(Landforms& forms, const Grid<float>& heights, const GridShape& shape, const Flood& flood,
                     const std::vector<int>& land) {
    constexpr double tolerance = 5; // Degrees either side of a direction of the grid.
    const SteepestWays ways(flood, shape);
    const double cellArea = shape.cellWidth() * shape.cellDepth();
    const double leastCells = std::max(channelShare * double(land.size()), leastChannelCells);
    forms.channelArea = leastCells * cellArea;
    const auto sampleOf = [&](int at) { return glm::dvec2(at % shape.columns, at / shape.columns); };
    const auto strideFrom = [&](int at) {
        return glm::length((sampleOf(ways.next[at]) - sampleOf(at)) *
                           Point(shape.cellWidth(), shape.cellDepth()));
    };

    PowerLaw lengths;
    PowerLaw slopes;
    std::array<double, 4> alongGrid{};
    size_t reaches = 0;
    for (const int at : land) {
        if (ways.cells[at] < leastCells)
            continue;
        forms.drainageDensity += 1000 * strideFrom(at) / (double(land.size()) * cellArea);
        lengths.add(ways.cells[at], ways.length[at]);

        int end = at;
        double length = 0;
        for (int step = 0; step < reachSteps; ++step, end = ways.next[end])
            length += strideFrom(end);
        // Across ponds and flats the way is the flood's invention, and says nothing of the land.
        const double fall = heights.values()[at] - heights.values()[end];
        if (ways.next[end] == end || fall <= 0 || flood.surface.values()[at] - heights.values()[at] > 1e-4)
            continue;
        slopes.add(ways.cells[at], fall / length);
        const glm::dvec2 chord = sampleOf(end) - sampleOf(at);
        const double eighths = glm::degrees(std::atan2(chord.y, chord.x)) / 45 + 8;
        alongGrid[std::lround(eighths) % 4] += std::abs(eighths - std::round(eighths)) * 45 < tolerance;
        ++reaches;
    }
    forms.hackExponent = lengths.exponent();
    if (const auto exponent = slopes.exponent())
        forms.concavity = -*exponent;
    if (reaches >= 10 * leastReaches)
        forms.gridBias = std::ranges::max(alongGrid) / double(reaches) / (2 * tolerance / 180);
}

} // namespace

Result<Landforms> Landforms::of(const Grid<float>& heights, const GridShape& shape, double seaLevel,
                                const Job& job) {
    TILTH_TRY(const Flood flood, Flood::of(heights, seaLevel, job));
    job.report(0.6);
    std::vector<int> land;
    for (int at = 0; at < std::ssize(heights.values()); ++at)
        if (heights.values()[at] >= seaLevel)
            land.push_back(at);
    if (land.empty())
        return fail("there is no land to measure; all of the terrain is void or under the water");
    Landforms forms;
    measureSurface(forms, heights, shape, flood, land);
    measureChannels(forms, heights, shape, flood, land);
    return forms;
}

} // namespace tilth
