#include "terrain/Water.h"

namespace tilth {

const Kind& Water::kind() {
    static const Kind table = makeKind<Water>(
        "water", "Water", "A sea out to the horizon. It is drawn, and changes no heights.",
        {parameter("level", &Water::level,
                   {.label = "Level",
                    .help = "The height of the surface.",
                    .unit = "m",
                    .limits = {-1e6, 1e6},
                    .slider = {-100, 200}}),
         parameter("colour", &Water::colour, {.label = "Colour", .help = "The colour of deep water."}),
         parameter("clarity", &Water::clarity,
                   {.label = "Clarity",
                    .help = "The depth at which the bed fades from sight.",
                    .unit = "m",
                    .limits = {0.01, 1e4},
                    .slider = {0.5, 100},
                    .logarithmic = true})});
    return table;
}

} // namespace tilth
