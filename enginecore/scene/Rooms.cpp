#include "scene/Rooms.h"

namespace tilth {

const Kind& Room::kind() {
    static const Kind table = makeKind<Room>(
        "room", "Room",
        "A box round its place, within walls. Only what can be seen through its openings is drawn.",
        including(&Room::place, Placement::parameters(false),
                  {parameter("size", &Room::size,
                             {.label = "Size",
                              .help = "From wall to wall, and from floor to ceiling.",
                              .unit = "m",
                              .limits = {0.1, 1e4},
                              .slider = {1, 30}}),
                   parameter("wall", &Room::wall,
                             {.label = "Wall",
                              .help = "How far from each side of the box its wall may lie.",
                              .unit = "m",
                              .limits = {0.01, 10},
                              .slider = {0.05, 1}})}));
    return table;
}

const Kind& Portal::kind() {
    const auto side = [](std::string_view key, double Portal::* member, std::string_view label,
                         std::string_view help) {
        return parameter(
            key, member,
            {.label = label, .help = help, .unit = "m", .limits = {0.01, 1e4}, .slider = {0.2, 10}});
    };
    static const Kind table = makeKind<Portal>(
        "portal", "Portal", "A doorway or a window in a room's wall, round its place.",
        including(&Portal::place, Placement::parameters(false),
                  {side("width", &Portal::width, "Width", "Along its own X."),
                   side("height", &Portal::height, "Height", "Along its own Y."),
                   parameter("shut", &Portal::isShut,
                             {.label = "Shut",
                              .help = "Nothing is drawn through it. Key it with a door that moves, since "
                                      "only what stands still counts as a wall."})}));
    return table;
}

} // namespace tilth
