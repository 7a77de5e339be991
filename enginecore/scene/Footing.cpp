#include "scene/Footing.h"

namespace tilth {

const Kind& Footing::kind() {
    using F = Footing;
    static const Kind table =
        makeKind<F>("footing", "Footing",
                    "Keeps the node that holds it on the ground, as either changes, by setting its height.",
                    {parameter("lift", &F::lift,
                               {.label = "Lift",
                                .help = "Above the ground.",
                                .unit = "m",
                                .limits = {-1e5, 1e5},
                                .slider = {-2, 10}}),
                     parameter("pad-width", &F::padWidth,
                               {.label = "Pad width",
                                .help = "Of a level pad beneath it, which turns with it. At 0 there is none.",
                                .unit = "m",
                                .limits = {0, 1e5},
                                .slider = {0, 100}}),
                     parameter("pad-depth", &F::padDepth,
                               {.label = "Pad depth",
                                .help = "At 0 the pad is square.",
                                .unit = "m",
                                .limits = {0, 1e5},
                                .slider = {0, 100},
                                .needs = {keyIsNot("pad-width", "0")}}),
                     parameter("bank", &F::bank,
                               {.label = "Bank",
                                .help = "The slope round the pad.",
                                .unit = "°",
                                .limits = {5, 85},
                                .needs = {keyIsNot("pad-width", "0")}})});
    return table;
}

} // namespace tilth
