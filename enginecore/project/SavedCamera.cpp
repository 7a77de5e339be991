#include "project/SavedCamera.h"

namespace tilth {

const Kind& SavedCamera::kind() {
    using C = SavedCamera;
    static const Kind table = makeKind<C>(
        "camera", "Camera", "A point of view for tilth render --view.",
        {parameter("position", &C::position,
                   {.label = "Position",
                    .help = "X is east, Y is up and Z is south.",
                    .unit = "m",
                    .slider = {-1000, 1000}}),
         parameter("rotation", &C::rotation,
                   {.label = "Rotation",
                    .help = "Pitch about X, yaw about Y and roll about Z. With none it looks north.",
                    .unit = "°",
                    .limits = {-360, 360},
                    .slider = {-180, 180}}),
         parameter("field-of-view", &C::fieldOfView,
                   {.label = "Field of view",
                    .help = "From the bottom of the picture to the top.",
                    .unit = "°",
                    .limits = {1, 170},
                    .slider = {10, 120}})});
    return table;
}

} // namespace tilth
