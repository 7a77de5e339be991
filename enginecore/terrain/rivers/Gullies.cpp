#include "terrain/rivers/Gullies.h"

#include "base/Random.h"

namespace tilth {
namespace {

// Lengths are in the spacing of one generation's starts.
constexpr int gullySteps = 4;
constexpr float gullyStep = 0.6f;
constexpr float gullyWidth = 0.75f; // At most, either side.
constexpr float gullyLength = gullySteps * gullyStep;
constexpr int mostGenerations = 10;
constexpr double fewestCellsApart = 3;
constexpr float gullySide = 0.55f; // As a share of the slope that it runs down.

/// Follows one generation down `heights`, which has two samples for each start, each way.
std::vector<Groove> traceGullies(const Gullies& gullies, int generation, const Swath& swath,
                                 const Grid<float>& heights, const Window& starts) {
    const glm::vec2 cell(swath.shape.cellWidth(), -swath.shape.cellDepth());
    const float spacing = 2 * std::max(cell.x, -cell.y);
    const glm::vec2 corner = swath.shape.pointAt(0, 0);
    const glm::vec2 perMetre = 1.0f / cell;
    const auto downhillAt = [&](glm::vec2 place) {
        const glm::vec2 sample = (place - corner) * perMetre - 0.5f;
        const glm::vec2 whole = glm::floor(sample);
        const glm::vec2 part = sample - whole;
        const float* first = &heights(int(whole.x) - swath.window.column, int(whole.y) - swath.window.row);
        // The slope of a quadratic B-spline, which turns smoothly where a bilinear one would follow the grid.
        const auto fall = [&](int ahead, int aside, float along, float across) {
            const auto between = [&](const float* line) {
                return (line[0] - line[ahead]) * (1 - along) + (line[ahead] - line[2 * ahead]) * along;
            };
            const float middle = between(first + aside);
            return middle + (between(first) - middle) * (1 - across) * (1 - across) / 2 +
                   (between(first + 2 * aside) - middle) * across * across / 2;
        };
        return glm::vec2(fall(1, heights.columns(), part.x, part.y),
                         fall(heights.columns(), 1, part.y, part.x)) *
               perMetre;
    };

    constexpr std::array<float, gullySteps + 1> taper{0.15f, 0.7f, 1, 0.85f, 0.3f};
    std::vector<Groove> grooves;
    grooves.reserve(size_t(starts.columns) * starts.rows * gullySteps);
    for (int y = starts.row; y < starts.endRow(); ++y)
        for (int x = starts.column; x < starts.endColumn(); ++x) {
            const std::uint64_t bits =
                scramble(scramble(gullies.seed + generation) + (std::uint64_t(y) << 32) + std::uint64_t(x));
            const auto chance = [&](int index) { return float(bits >> 16 * index & 0xffff) / 65536; };
            glm::vec2 place = corner + glm::vec2(float(x) + chance(0), float(y) + chance(1)) * 2.0f * cell;
            const float size = 0.3f + 0.7f * chance(2) * chance(2);
            glm::vec2 heading(0);
            float depth = 0;
            for (int step = 0; step < gullySteps; ++step) {
                const glm::vec2 downhill = downhillAt(place);
                const float slope = glm::length(downhill);
                // It ends on the flat, or where it has crossed the bottom of a larger one.
                if (slope < 1e-6f || glm::dot(downhill, heading) < 0)
                    break;
                heading = downhill * (gullyStep * spacing / slope);
                const float side = std::min(slope, 1.0f) * gullies.depth * gullySide;
                const float most = side * size * gullyWidth * spacing * 0.8f;
                const float start = step == 0 ? most * taper[0] : depth;
                depth = most * taper[step + 1];
                grooves.push_back({place, heading, -start, depth - start, side, gullyWidth * spacing});
                place += heading;
            }
        }
    return grooves;
}

} // namespace

Grid<float> Gullies::cutsIn(const Swath& swath, const Ground& ground) const {
    const double first = std::max(largest.cellWidth(), largest.cellDepth());
    const double cell = std::max(swath.shape.cellWidth(), swath.shape.cellDepth());
    int generations = 0;
    while (depth > 0 && generations < mostGenerations && first / (1 << generations) > fewestCellsApart * cell)
        ++generations;

    std::vector<std::vector<Groove>> traced;
    const auto cutsOf = [&](const Swath& part) {
        Grid<float> cuts = part.filled(0);
        for (const std::vector<Groove>& grooves : traced) {
            Grid<float> own = part.filled(0);
            carver(grooves, part, own);
            std::ranges::transform(cuts.values(), own.values(), cuts.values().begin(), std::minus());
        }
        return cuts;
    };
    for (int generation = 0; generation < generations; ++generation) {
        // A start matters to the swath, or to the ground that the finer generations run down, within
        // `margin`.
        const double spacing = first / (1 << generation);
        const double finest = first / (1 << (generations - 1));
        constexpr double own = gullyLength + gullyWidth;
        constexpr double looked = gullyLength + 2.5;
        const double margin = own * spacing + (own + looked) * (spacing - finest);
        const GridShape lattice = largest.resampled(((largest.columns - 1) << generation) + 1,
                                                    ((largest.rows - 1) << generation) + 1);
        Window starts = lattice.windowOver(swath.extent().grown(margin));
        starts = {starts.column, starts.row, starts.columns - 1, starts.rows - 1};
        const double squeeze = spacing / std::min(lattice.cellWidth(), lattice.cellDepth());
        const Swath guide(
            lattice.resampled(2 * lattice.columns - 1, 2 * lattice.rows - 1),
            Window{2 * starts.column, 2 * starts.row, 2 * starts.columns + 1, 2 * starts.rows + 1}.grown(
                int(2 * (gullyLength - gullyStep) * squeeze) + 3));
        traced.push_back(traceGullies(*this, generation, guide, ground(guide, cutsOf(guide)), starts));
    }
    return cutsOf(swath);
}

} // namespace tilth
