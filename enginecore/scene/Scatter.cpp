#include "scene/Scatter.h"

#include "base/Parallel.h"
#include "terrain/Slope.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace tilth {

namespace {

/// Across the rows, and along them.
glm::dvec2 plotOf(const Scatter& scatter) {
    return scatter.pattern == Scatter::Pattern::Rows
               ? glm::dvec2(scatter.rowSpacing, scatter.spacing)
               : glm::dvec2(std::max(scatter.spacing, std::sqrt(1e4 / scatter.density)));
}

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
                       .logarithmic = true}),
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
                       .logarithmic = true}),
            parameter("direction", &S::direction,
                      {.label = "Direction",
                       .help = "Of the rows, clockwise from north.",
                       .unit = "°",
                       .limits = {0, 360},
                       .slider = {0, 180}}),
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

double Scatter::thinning(const GridShape& shape) const {
    const glm::dvec2 plot = plotOf(*this);
    return std::max({1.0, std::sqrt(shape.width * shape.depth / (plot.x * plot.y * mostPlaces)),
                     std::max(shape.width, shape.depth) / (std::min(plot.x, plot.y) * mostPlaces)});
}

std::vector<Scatter::Instance> Scatter::over(const Ground& ground,
                                             const std::function<float(Point)>& weightAt) const {
    const glm::dvec2 plot = plotOf(*this) * thinning(ground.shape());
    const double turn = glm::radians(pattern == Pattern::Rows ? direction : 27);
    const glm::dmat2 toMap(Point(std::cos(turn), -std::sin(turn)) * plot.x,
                           Point(std::sin(turn), std::cos(turn)) * plot.y);
    const glm::dmat2 toPlots = glm::inverse(toMap);
    const Point corner = ground.shape().extent().max;
    const glm::ivec2 reach = glm::ceil(glm::abs(toPlots[0]) * corner.x + glm::abs(toPlots[1]) * corner.y);
    const double play = pattern == Pattern::Rows ? 0 : 1 - spacing / plot.x;

    std::vector<std::vector<Instance>> rows(2 * reach.x + 1);
    parallelFor(int(rows.size()), [&](int row) {
        for (int along = -reach.y; along <= reach.y; ++along) {
            Random random(Hash().add(seed).add(row - reach.x).add(along).value());
            const Point place = toMap * (Point(row - reach.x, along) +
                                         play * Point{random.between(-0.5, 0.5), random.between(-0.5, 0.5)});
            const auto height = ground.heightAt(place);
            if (!height || random.unit() >= weightAt(place))
                continue;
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
        }
    });
    std::vector<Instance> all;
    for (const std::vector<Instance>& row : rows)
        all.insert(all.end(), row.begin(), row.end());
    return all;
}

} // namespace tilth
