#include "project/Photo.h"

namespace tilth {

const Kind& Photo::kind() {
    constexpr Range sizes{1e-3, 1e8};
    static const Kind table = makeKind<Photo>(
        "photo", "Photo", "An image laid on the ground, over the colour bands.",
        {parameter(
             "image", &Photo::image,
             {.label = "Image", .help = "A PNG or JPEG file in the scene's data folder.", .internal = true}),
         parameter("east", &Photo::east,
                   {.label = "East", .help = "Of the image's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter(
             "north", &Photo::north,
             {.label = "North", .help = "Of the image's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter("width", &Photo::width,
                   {.label = "Width",
                    .help = "From west to east.",
                    .unit = "m",
                    .limits = sizes,
                    .slider = {10, 1e4},
                    .logarithmic = true}),
         parameter("depth", &Photo::depth,
                   {.label = "Depth",
                    .help = "From north to south.",
                    .unit = "m",
                    .limits = sizes,
                    .slider = {10, 1e4},
                    .logarithmic = true}),
         parameter(
             "opacity", &Photo::opacity,
             {.label = "Opacity", .help = "Below 1, the colour bands show through.", .limits = {0, 1}})});
    return table;
}

} // namespace tilth
