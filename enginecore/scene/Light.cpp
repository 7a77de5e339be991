#include "scene/Light.h"

#include <cmath>

namespace tilth {

const Kind& Light::kind() {
    using L = Light;
    static const Kind table = makeKind<L>(
        "light", "Light", "A lamp, or light from one direction.",
        including(
            &L::place, Placement::parameters(false),
            {parameter("type", &L::type,
                       {.label = "Type",
                        .help = "A spot shines along its own -Z, and a directional light does so everywhere.",
                        .choices = {"point", "directional", "spot"}}),
             parameter("colour", &L::colour, {.label = "Colour", .help = "Of the light."}),
             parameter(
                 "intensity", &L::intensity,
                 {.label = "Intensity",
                  .help = "The sun at noon is about 1. A point light has this much at a fifth of its range.",
                  .limits = {0, 1e4},
                  .slider = {0, 10}}),
             parameter("range", &L::range,
                       {.label = "Range",
                        .help = "Where a point light has faded to nothing.",
                        .unit = "m",
                        .limits = {0.01, 1e6},
                        .slider = {1, 500},
                        .logarithmic = true,
                        .needs = {keyIsNot("type", "directional")}}),
             parameter(
                 "flicker", &L::flicker,
                 {.label = "Flicker", .help = "How much it wavers, as a flame does.", .limits = {0, 1}}),
             parameter("cone", &L::cone,
                       {.label = "Cone",
                        .help = "The full width of a spot's beam.",
                        .unit = "°",
                        .limits = {1, 179},
                        .needs = {keyIs("type", "spot")}}),
             parameter("softness", &L::softness,
                       {.label = "Softness",
                        .help = "The share of that beam over which it fades.",
                        .limits = {0, 1},
                        .needs = {keyIs("type", "spot")}}),
             parameter("shadows", &L::castsShadows,
                       {.label = "Shadows",
                        .help = "Objects stop its light. A file without this key has it off.",
                        .needs = {keyIsNot("type", "directional")},
                        .whenAbsent = "false"})}));
    return table;
}

glm::vec3 Light::lightAt(double seconds) const {
    const double waver =
        (std::sin(7.3 * seconds) + std::sin(12.7 * seconds + 1) + std::sin(23.1 * seconds + 2)) / 3;
    return toLinear(colour) * float(intensity * (1 + flicker * waver));
}

const Kind& Sky::kind() {
    const auto face = [](std::string_view key, std::string Sky::* member, std::string_view label,
                         std::string_view help, std::string_view element) {
        return parameter(key, member,
                         {.label = label,
                          .help = help,
                          .file = FileUse::Picture,
                          .element = element,
                          .attribute = "file"});
    };
    static const Kind table = makeKind<Sky>(
        "sky", "Skybox", "Six pictures round the scene. With none, the sky follows the sun.",
        {face("top", &Sky::top, "Top", "Seen on looking up from the front.",
              "model/geometry/skybox/image:top"),
         face("bottom", &Sky::bottom, "Bottom", "Seen on looking down from the front.",
              "model/geometry/skybox/image:bottom"),
         face("left", &Sky::left, "Left", "To the west.", "model/geometry/skybox/image:left"),
         face("right", &Sky::right, "Right", "To the east.", "model/geometry/skybox/image:right"),
         face("front", &Sky::front, "Front", "To the north.", "model/geometry/skybox/image:front"),
         face("back", &Sky::back, "Back", "To the south.", "model/geometry/skybox/image:back"),
         parameter("distance", &Sky::distance,
                   {.label = "Distance",
                    .help = "Kept for other programs. Tilth draws the box behind everything.",
                    .unit = "m",
                    .internal = true,
                    .element = "model/geometry/skybox",
                    .needs = {Condition{}}})});
    return table;
}

} // namespace tilth
