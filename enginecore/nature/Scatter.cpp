#include "nature/Scatter.h"

namespace tilth {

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
            parameter("clumping", &S::clumping,
                      {.label = "Clumping",
                       .help = "From even, to groves with glades between.",
                       .limits = {0, 1},
                       .section = "Where"}),
            parameter("clump-size", &S::clumpSize,
                      {.label = "Clump size",
                       .help = "About how wide a grove is.",
                       .unit = "m",
                       .limits = {0.01, 1e6},
                       .slider = {1, 500},
                       .logarithmic = true,
                       .needs = {keyIsNot("clumping", "0")}}),
            parameter(
                "on", &S::on,
                {.label = "Grows on",
                 .help = "Names of ground materials, with commas between. With none, it grows on any."}),
            parameter("dry", &S::keepsDry,
                      {.label = "Out of the sea",
                       .help = "It always keeps out of lakes and rivers. A file without this key has it off.",
                       .whenAbsent = "false"}),
            parameter("clearance", &S::clearance,
                      {.label = "Clearance",
                       .help = "How far it keeps from the copies of earlier scatter.",
                       .unit = "m",
                       .limits = {0, 1000},
                       .slider = {0, 20}}),
            parameter("range", &S::range,
                      {.label = "Range",
                       .help = "Above 0, it grows only this far round the camera, as grass should, and is "
                               "not exported.",
                       .unit = "m",
                       .limits = {0, 1e4},
                       .slider = {0, 150}}),
            parameter("painted-only", &S::isPaintedOnly,
                      {.label = "Painted only",
                       .help = "It grows only where it is painted, whatever its masks say."}),
            parameter("hidden", &S::hidden, {.label = "Hidden", .help = "It is neither drawn nor exported."}),
        });
    return table;
}

glm::dvec2 Scatter::plot() const {
    return pattern == Pattern::Rows ? glm::dvec2(rowSpacing, spacing)
                                    : glm::dvec2(std::max(spacing, std::sqrt(1e4 / density)));
}

const Kind& Species::kind() {
    static const Kind table = makeKind<Species>(
        "species", "Species", "Another model in the scatter that holds it.",
        {parameter("model", &Species::model,
                   {.label = "Model",
                    .help = "A model file, or the name of a built-in model.",
                    .file = FileUse::Model}),
         parameter("weight", &Species::weight,
                   {.label = "Weight",
                    .help = "How common it is, where the scatter's own model has 1.",
                    .limits = {0, 1e6},
                    .slider = {0, 5}}),
         parameter("size", &Species::size,
                   {.label = "Size",
                    .help = "Multiplies the scatter's.",
                    .limits = {1e-6, 1e6},
                    .slider = {0.1, 10},
                    .logarithmic = true}),
         parameter("colour", &Species::colour, {.label = "Colour", .help = "Multiplies the scatter's."}),
         parameter("hidden", &Species::hidden, {.label = "Hidden", .help = "The others take its places."})});
    return table;
}

} // namespace tilth
