#include "nature/GroundMaterial.h"

namespace tilth {

const Kind& GroundMaterial::kind() {
    using M = GroundMaterial;
    static const Kind table = makeKind<M>(
        "ground-material", "Ground material",
        "Covers the ground wherever its masks allow. Later ones lie on top, paint over those, and roads over "
        "all.",
        {parameter("source", &M::source,
                   {.label = "Source",
                    .help = "The name of a built-in one, or a folder of pictures as ambientCG and Poly Haven "
                            "name them.",
                    .file = FileUse::Pictures}),
         parameter("tile-size", &M::tileSize,
                   {.label = "Tile size",
                    .help = "How much ground its pictures span.",
                    .unit = "m",
                    .limits = {0.01, 1e4},
                    .slider = {0.5, 30},
                    .logarithmic = true}),
         parameter(
             "rotation", &M::rotation,
             {.label = "Rotation", .help = "Of its pictures, clockwise.", .unit = "°", .limits = {0, 360}}),
         parameter("shuffle", &M::shuffles,
                   {.label = "Shuffle",
                    .help = "Shifts its pictures from patch to patch, so that no repeat shows. Switch it off "
                            "for paving."}),
         parameter("colour", &M::colour, {.label = "Colour", .help = "Multiplies its own."}),
         parameter("recolour", &M::recolour,
                   {.label = "Recolour",
                    .help = "How far it takes on the colour of the bands, tints and photo beneath.",
                    .limits = {0, 1}}),
         parameter(
             "painted-only", &M::isPaintedOnly,
             {.label = "Painted only", .help = "It lies only where it is painted, whatever its masks say."}),
         parameter("hidden", &M::hidden,
                   {.label = "Hidden", .help = "It has no effect while it is hidden."})});
    return table;
}

} // namespace tilth
