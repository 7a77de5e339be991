#include "sensors/Sensor.h"

#include "base/Limits.h"

namespace tilth {

const Kind& Sensor::kind() {
    constexpr Range nearby{-1000, 1000};
    static const Kind table = makeKind<Sensor>("sensor", "Sensor", "A probe that stands on the ground.",
                                               {parameter("east", &Sensor::east,
                                                          {.label = "East",
                                                           .help = "Distance east of the terrain's centre.",
                                                           .unit = "m",
                                                           .slider = nearby}),
                                                parameter("north", &Sensor::north,
                                                          {.label = "North",
                                                           .help = "Distance north of the terrain's centre.",
                                                           .unit = "m",
                                                           .slider = nearby})});
    return table;
}

const Kind& SensorPlan::kind() {
    using P = SensorPlan;
    static const Kind table = makeKind<P>(
        "sensors", "Sensors", "Holds the sensors, and says how they are planned.",
        {parameter("layout", &P::layout,
                   {.label = "Layout",
                    .help = "Lloyd evens out the sensors' cells; grid sets them in rows.",
                    .choices = {"lloyd", "grid"}}),
         parameter("goal", &P::goal,
                   {.label = "Plan for",
                    .help = "A number of sensors, or the fewest that reach a coverage.",
                    .choices = {"count", "coverage"}}),
         parameter("count", &P::count,
                   {.label = "Count",
                    .help = "How many sensors to place.",
                    .limits = {1, limits::sensors},
                    .slider = {1, 500},
                    .logarithmic = true}),
         parameter("coverage", &P::coverage,
                   {.label = "Coverage",
                    .help = "The share of the field that must be within the radius of a sensor.",
                    .unit = "%",
                    .limits = {1, 100},
                    .slider = {50, 100}}),
         parameter("radius", &P::radius,
                   {.label = "Radius",
                    .help = "How far one sensor's reading is taken to hold; 0 if that is not known.",
                    .unit = "m",
                    .limits = {0, 1e6},
                    .slider = {5, 500},
                    .logarithmic = true}),
         parameter("seed", &P::seed,
                   {.label = "Seed",
                    .help = "The same seed gives the same plan.",
                    .limits = {INT32_MIN, INT32_MAX},
                    .slider = {0, 999}})});
    return table;
}

} // namespace tilth
