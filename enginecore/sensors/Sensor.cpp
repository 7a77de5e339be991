#include "sensors/Sensor.h"

#include "base/Limits.h"

namespace tilth {

const Kind& Sensor::kind() {
    constexpr Range nearby{-1000, 1000};
    static const Kind table = makeKind<Sensor>(
        "sensor", "Sensor", "A probe that stands on the ground.",
        {parameter("east", &Sensor::east,
                   {.label = "East",
                    .help = "Distance east of the terrain's centre.",
                    .unit = "m",
                    .slider = nearby}),
         parameter("north", &Sensor::north,
                   {.label = "North",
                    .help = "Distance north of the terrain's centre.",
                    .unit = "m",
                    .slider = nearby}),
         parameter("locked", &Sensor::locked,
                   {.label = "Locked",
                    .help = "It stays put: the planner works around it, and it cannot be dragged."}),
         parameter("depths", &Sensor::depths,
                   {.label = "Depths",
                    .help = "At which it measures, such as 0.3 0.6; if blank, those of the hand-over.",
                    .unit = "m"}),
         parameter("reason", &Sensor::reason,
                   {.label = "Why here", .help = "The planner's reason. It goes when the sensor is moved."}),
         parameter("attributes", &Sensor::attributes,
                   {.label = "Attributes",
                    .help = "Those of its file, as a JSON object. They go out with it again.",
                    .internal = true})});
    return table;
}

void Sensor::follow(const std::vector<Assignment>& changes) {
    if ((assigns(changes, "east") || assigns(changes, "north")) && !assigns(changes, "reason"))
        reason.clear();
}

const Kind& SensorPlan::kind() {
    using P = SensorPlan;
    constexpr Range lengths{0, 1e6};
    static const Kind table = makeKind<P>(
        "sensors", "Sensors", "Holds the sensors, and says how they are planned.",
        {parameter("radius", &P::radius,
                   {.label = "Radius",
                    .help = "How far one sensor's reading is taken to hold; 0 if that is not known.",
                    .unit = "m",
                    .limits = lengths,
                    .slider = {5, 500},
                    .logarithmic = true}),
         parameter("goal", &P::goal,
                   {.label = "Plan for",
                    .help = "A number of sensors, or the fewest that reach a coverage.",
                    .choices = {"count", "coverage"}}),
         parameter("count", &P::count,
                   {.label = "Count",
                    .help = "How many sensors there shall be, the locked ones included.",
                    .limits = {1, limits::sensors},
                    .slider = {1, 500},
                    .logarithmic = true,
                    .needs = {keyIs("goal", "count")}}),
         parameter("coverage", &P::coverage,
                   {.label = "Coverage",
                    .help = "The share of the field that must be within the radius of a sensor.",
                    .unit = "%",
                    .limits = {1, 100},
                    .slider = {50, 100},
                    .needs = {keyIs("goal", "coverage")}}),
         parameter("layout", &P::layout,
                   {.label = "Layout",
                    .help = "Cover makes the largest gap smallest. Lloyd evens out the sensors' cells. Hex "
                            "and grid set them in rows. Zones takes a typical place in each zone, and clhs "
                            "spans the layers' values.",
                    .choices = {"cover", "lloyd", "hex", "grid", "zones", "clhs"}}),
         parameter(
             "layers", &P::layers,
             {.label = "Layers",
              .help =
                  "Those to sample, with commas between; if blank, all map layers, or else the terrain's.",
              .needs = {keyIs("layout", "clhs")}}),
         parameter("least-per-field", &P::leastPerField,
                   {.label = "Least per field",
                    .help = "Each of a farm's fields gets this many, and the rest are shared by area.",
                    .limits = {0, 1000},
                    .slider = {0, 10},
                    .needs = {keyIs("goal", "count")}}),
         parameter("weighting", &P::weighting,
                   {.label = "Weight by",
                    .help = "Lloyd's layout gathers sensors where this is high.",
                    .choices = {"none", "slope", "map", "wetness", "flow"},
                    .needs = {keyIs("layout", "lloyd")}}),
         parameter(
             "setback", &P::setback,
             {.label = "Setback",
              .help =
                  "The least distance from a new sensor to the field's edges, its holes and exclusion zones.",
              .unit = "m",
              .limits = lengths,
              .slider = {0, 50}}),
         parameter("spacing", &P::spacing,
                   {.label = "Spacing",
                    .help = "The least distance from a new sensor to any other.",
                    .unit = "m",
                    .limits = lengths,
                    .slider = {0, 200}}),
         parameter("max-slope", &P::maxSlope,
                   {.label = "Steepest slope",
                    .help = "No new sensor stands on steeper ground.",
                    .unit = "°",
                    .limits = {0, 90}}),
         parameter("min-margin", &P::minMargin,
                   {.label = "Least margin",
                    .help = "That a gateway must hear a new sensor with. At 0 none is required.",
                    .unit = "dB",
                    .limits = {0, 200},
                    .slider = {0, 40}}),
         parameter("cost", &P::cost,
                   {.label = "Cost of one",
                    .help = "The price of one new sensor, in any currency.",
                    .limits = {0, 1e7},
                    .slider = {0, 2000}}),
         parameter("seed", &P::seed,
                   {.label = "Seed",
                    .help = "The same seed gives the same plan.",
                    .limits = {INT32_MIN, INT32_MAX},
                    .slider = {0, 999}})});
    return table;
}

} // namespace tilth
