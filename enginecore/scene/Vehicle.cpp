#include "scene/Vehicle.h"

#include "scene/Primitives.h"

namespace tilth {

const Kind& Vehicle::kind() {
    using V = Vehicle;
    static const Kind table = makeKind<V>(
        "vehicle", "Vehicle", "A body on four sprung wheels. Drive it with the keys, or set its throttle.",
        including(&V::place, Placement::parameters(false),
                  {
                      parameter("size", &V::size,
                                {.label = "Size",
                                 .help = "Of its body, which is what collides.",
                                 .unit = "m",
                                 .limits = {0.01, 100},
                                 .slider = {0.2, 10}}),
                      parameter("mass", &V::mass,
                                {.label = "Mass",
                                 .help = "Its springs are made to suit it.",
                                 .unit = "kg",
                                 .limits = {1e-3, 1e9},
                                 .slider = {10, 20'000},
                                 .logarithmic = true}),
                      parameter("throttle", &V::throttle,
                                {.label = "Throttle",
                                 .help = "While nobody drives it. Below 0 it reverses, and at 0 it parks.",
                                 .limits = {-1, 1}}),
                      parameter("steering", &V::steering,
                                {.label = "Steering",
                                 .help = "While nobody drives it, to the left.",
                                 .unit = "°",
                                 .limits = {-45, 45}}),
                      parameter("traction", &V::traction,
                                {.label = "Traction",
                                 .help = "Its engine's force from rest.",
                                 .unit = "N",
                                 .limits = {0, 1e9},
                                 .slider = {0, 30'000}}),
                      parameter("top-speed", &V::topSpeed,
                                {.label = "Top speed",
                                 .help = "At which that force has faded to nothing.",
                                 .unit = "m/s",
                                 .limits = {0.01, 300},
                                 .slider = {1, 60}}),
                      parameter("wheel-radius", &V::wheelRadius,
                                {.label = "Wheel radius",
                                 .help = "Larger wheels lift it higher.",
                                 .unit = "m",
                                 .limits = {0.005, 10},
                                 .slider = {0.1, 1.5}}),
                      parameter("travel", &V::travel,
                                {.label = "Travel",
                                 .help = "Of its springs. Longer ones are softer.",
                                 .unit = "m",
                                 .limits = {0.005, 10},
                                 .slider = {0.05, 1}}),
                      parameter("grip", &V::grip,
                                {.label = "Grip",
                                 .help = "The friction of its tyres.",
                                 .limits = {0, 10},
                                 .slider = {0, 2}}),
                      parameter("shows-body", &V::showsBody,
                                {.label = "Shows body",
                                 .help = "Switch it off to let a model that it holds be its body."}),
                      parameter("colour", &V::colour, {.label = "Colour", .help = "Of its body."}),
                  }));
    return table;
}

Asset Vehicle::asset() const {
    constexpr Colour dark = Colour::fromHex(0x1e2226);
    const Material paint{.specular = glm::vec3(0.05f), .roughness = 0.5f};
    const Pose standing = pose({});
    Asset made{.joints = {{"body"}}};
    if (showsBody) {
        Mesh& body = made.parts.emplace_back(Asset::Part{.material = paint}).mesh;
        const auto addBox = [&](Colour tint, glm::dvec3 centre, glm::dvec3 part) {
            addSolid(body, boxMesh(), tint, size * centre, size * part);
        };
        addBox(colour, {}, {0.96, 1, 1});
        addBox(Colour::fromHex(0x26404f), {0, 0.8, 0.12}, {0.84, 0.6, 0.52});
        addBox(colour, {0, 1.15, 0.12}, {0.88, 0.1, 0.55});
        addBox(dark, {0, -0.35, 0}, {0.9, 0.25, 1.04});
        for (const double side : {-0.34, 0.34}) {
            addBox(Colour::fromHex(0xfff2c0), {side, 0.2, -0.5}, {0.16, 0.2, 0.01});
            addBox(Colour::fromHex(0xc01818), {side, 0.2, 0.5}, {0.16, 0.2, 0.01});
        }
    }
    const auto width = float(2 * wheelRadius);
    for (const char* name : {"front left", "front right", "rear left", "rear right"}) {
        Mesh& wheel =
            made.parts.emplace_back(Asset::Part{.material = paint, .joint = int(made.joints.size())}).mesh;
        made.joints.push_back({name, 0, standing.joints[made.joints.size()]});
        addSolid(wheel, cylinderMesh(20), dark, {}, width * glm::vec3(1, 0.34, 1), {0, 0, 90});
        for (const float turn : {0.0f, 60.0f, 120.0f})
            addSolid(wheel, boxMesh(), Colour::fromHex(0xb8bcc0), {}, width * glm::vec3(0.36, 0.6, 0.1),
                     {turn, 0, 0});
    }
    return made;
}

Pose Vehicle::pose(std::span<const glm::dvec3> wheels) const {
    Pose posed{.joints = {{}}, .weights = std::vector<std::vector<float>>(5)};
    for (size_t wheel = 0; wheel < 4; ++wheel) {
        const glm::dvec3 state = wheel < wheels.size() ? wheels[wheel] : glm::dvec3(0.6 * travel, 0, 0);
        posed.joints.push_back(
            {mount() * glm::dvec3(wheel % 2 == 0 ? -1 : 1, 1, wheel < 2 ? -1 : 1) - glm::dvec3(0, state.x, 0),
             glm::angleAxis(state.z, glm::dvec3(0, 1, 0)) * glm::angleAxis(state.y, glm::dvec3(-1, 0, 0))});
    }
    return posed;
}

} // namespace tilth
