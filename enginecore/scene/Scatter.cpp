#include "scene/Scatter.h"

#include "base/Parallel.h"
#include "terrain/Sampling.h"
#include "terrain/Slope.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <numbers>
#include <numeric>

namespace tilth {

namespace {

/// Across the rows, and along them.
glm::dvec2 plotOf(const Scatter& scatter) {
    return scatter.pattern == Scatter::Pattern::Rows
               ? glm::dvec2(scatter.rowSpacing, scatter.spacing)
               : glm::dvec2(std::max(scatter.spacing, std::sqrt(1e4 / scatter.density)));
}

/// Tells at once whether a stretch of ground has any chance at all, so that a small wood on a wide terrain
/// costs only its own places.
class ChanceSums {
public:
    ChanceSums(const Grid<float>& chances, const GridShape& grid)
        : grid_(grid), counts_(grid.columns + 1, grid.rows + 1) {
        for (int y = 0; y < grid.rows; ++y)
            for (int x = 0; x < grid.columns; ++x) {
                const bool isOpen = chances(x, y) > 0;
                counts_(x + 1, y + 1) = int(isOpen) + counts_(x, y + 1) + counts_(x + 1, y) - counts_(x, y);
                total_ += isOpen ? chances(x, y) : 0;
            }
    }

    /// The share of all places that have to be looked at, and the share that will be taken.
    double openShare() const { return double(counts_.values().back()) / (grid_.columns * grid_.rows); }
    double takenShare() const { return total_ / (grid_.columns * grid_.rows); }

    /// Calls `visit(step)`, in order, at least for each step whose place has a chance within `slack` of it.
    template <class Visit>
    void forOpen(Point origin, Point stride, int first, int last, double slack, const Visit& visit) const {
        const Point from = origin + stride * double(first);
        const Point to = origin + stride * double(last);
        const Window near = grid_.windowOver(Extent{glm::min(from, to), glm::max(from, to)}.grown(slack));
        if (counts_(near.endColumn(), near.endRow()) + counts_(near.column, near.row) ==
            counts_(near.column, near.endRow()) + counts_(near.endColumn(), near.row))
            return;
        if (const int middle = std::midpoint(first, last); last - first > 32) {
            forOpen(origin, stride, first, middle, slack, visit);
            forOpen(origin, stride, middle + 1, last, slack, visit);
        } else {
            for (int step = first; step <= last; ++step)
                visit(step);
        }
    }

private:
    GridShape grid_;
    Grid<int> counts_;
    double total_ = 0;
};

} // namespace

const Kind& Scatter::kind() {
    using S = Scatter;
    static const Kind table = makeKind<S>(
        "scatter", "Scatter",
        "Copies of a model that stand on the ground, wherever its masks allow and no spline runs.",
        {
            parameter("model", &S::model,
                      {.label = "Model",
                       .help = "A model file, or the name of a built-in model.",
                       .file = FileUse::Model}),
            parameter("pattern", &S::pattern,
                      {.label = "Pattern",
                       .help = "As in a wood, or as in a field.",
                       .choices = {"random", "rows"}}),
            parameter("density", &S::density,
                      {.label = "Density",
                       .help = "Of the random pattern, as far as the spacing allows.",
                       .unit = "/ha",
                       .limits = {1e-4, 1e6},
                       .slider = {0.1, 2000},
                       .logarithmic = true,
                       .needs = {keyIs("pattern", "random")}}),
            parameter("spacing", &S::spacing,
                      {.label = "Spacing",
                       .help = "The least distance between two, or the step along a row.",
                       .unit = "m",
                       .limits = {0.01, 1e5},
                       .slider = {0.2, 100},
                       .logarithmic = true}),
            parameter("row-spacing", &S::rowSpacing,
                      {.label = "Row spacing",
                       .help = "From one row to the next.",
                       .unit = "m",
                       .limits = {0.01, 1e5},
                       .slider = {0.2, 100},
                       .logarithmic = true,
                       .needs = {keyIs("pattern", "rows")}}),
            parameter("direction", &S::direction,
                      {.label = "Direction",
                       .help = "Of the rows, clockwise from north.",
                       .unit = "°",
                       .limits = {0, 360},
                       .slider = {0, 180},
                       .needs = {keyIs("pattern", "rows")}}),
            parameter("size", &S::size,
                      {.label = "Size",
                       .help = "Multiplies the model's own.",
                       .limits = {1e-6, 1e6},
                       .slider = {0.1, 10},
                       .logarithmic = true}),
            parameter("variation", &S::variation,
                      {.label = "Variation", .help = "Of size and shade.", .limits = {0, 0.9}}),
            parameter("lean", &S::lean,
                      {.label = "Lean", .help = "From upright, to square with the slope.", .limits = {0, 1}}),
            parameter("colour", &S::colour,
                      {.label = "Colour", .help = "Multiplies the model's own colours."}),
            parameter("seed", &S::seed,
                      {.label = "Seed", .help = "Each gives another pattern.", .slider = {0, 999}}),
            parameter("hidden", &S::hidden, {.label = "Hidden", .help = "It is neither drawn nor exported."}),
        });
    return table;
}

Result<Scatter::Planting> Scatter::over(const Ground& ground, const Grid<float>& chances,
                                        const GridShape& grid, const Job& job) const {
    constexpr double looksForEachTaken = 100; // Bounds the time under a mask that is faint everywhere.
    const ChanceSums sums(chances, grid);
    const glm::dvec2 asked = plotOf(*this);
    const double share = std::max(sums.takenShare(), sums.openShare() / looksForEachTaken);
    const double thinning =
        std::max({1.0, std::sqrt(share * grid.width * grid.depth / (asked.x * asked.y * mostPlaces)),
                  std::max(grid.width, grid.depth) / (std::min(asked.x, asked.y) * mostPlaces)});
    const glm::dvec2 plot = asked * thinning;
    const double turn = glm::radians(pattern == Pattern::Rows ? direction : 27);
    const glm::dmat2 toMap(Point(std::cos(turn), -std::sin(turn)) * plot.x,
                           Point(std::sin(turn), std::cos(turn)) * plot.y);
    const glm::dmat2 toPlots = glm::inverse(toMap);
    const Point corner = ground.shape().extent().max;
    const glm::ivec2 reach = glm::ceil(glm::abs(toPlots[0]) * corner.x + glm::abs(toPlots[1]) * corner.y);
    const double play = pattern == Pattern::Rows ? 0 : 1 - spacing / plot.x;

    std::vector<std::vector<Instance>> rows(2 * reach.x + 1);
    TILTH_CHECK(parallelFor(int(rows.size()), job, [&](int row) {
        sums.forOpen(
            toMap[0] * double(row - reach.x), toMap[1], -reach.y, reach.y, play * plot.x, [&](int along) {
                Random random(Hash().add(seed).add(row - reach.x).add(along).value());
                const Point place =
                    toMap * (Point(row - reach.x, along) +
                             play * Point{random.between(-0.5, 0.5), random.between(-0.5, 0.5)});
                const auto height = ground.heightAt(place);
                if (!height || random.unit() >= sampleBilinear(chances.values(), {grid.columns, grid.rows},
                                                               grid.sampleAt(place)))
                    return;
                const glm::ivec2 sample = ground.shape().sampleAt(place) + 0.5;
                const glm::dvec3 normal =
                    normalOf(lean * gradientAt(ground.filled(), ground.shape(), sample.x, sample.y));
                const glm::dquat spin =
                    glm::angleAxis(pattern == Pattern::Rows ? -turn : random.between(0, 2 * std::numbers::pi),
                                   glm::dvec3(0, 1, 0));
                const glm::dmat4 upright =
                    glm::translate(glm::dmat4(1), toWorld(place, *height)) *
                    glm::mat4_cast(glm::dquat({0, 1, 0}, toWorld(normal, normal.z)) * spin);
                const double grown = size * (1 + variation * random.between(-1, 1));
                const double shade = 1 - variation * std::floor(4 * random.unit()) / 3;
                rows[row].push_back(
                    {glm::scale(upright, glm::dvec3(grown)), fromLinear(toLinear(colour) * float(shade))});
            });
    }));
    std::vector<Instance> all;
    for (const std::vector<Instance>& row : rows)
        all.insert(all.end(), row.begin(), row.end());
    return Planting{std::move(all), thinning};
}

} // namespace tilth
