#include "project/SavedCamera.h"

namespace tilth {

const Kind& SavedCamera::kind() {
    using C = SavedCamera;
    static const Kind table =
        makeKind<C>("camera", "Camera", "A point of view, also for tilth render --view.",
                    including(&C::place, Placement::parameters(false),
                              {parameter("field-of-view", &C::fieldOfView,
                                         {.label = "Field of view",
                                          .help = "From the bottom of the picture to the top.",
                                          .unit = "°",
                                          .limits = {1, 170},
                                          .slider = {10, 120},
                                          .needs = {keyIs("ortho-height", "0")}}),
                               parameter("ortho-height", &C::orthoHeight,
                                         {.label = "Ortho height",
                                          .help = "Above 0, the view has no perspective and is this tall.",
                                          .unit = "m",
                                          .limits = {0, 1e9},
                                          .slider = {0, 200}})}));
    return table;
}

} // namespace tilth
