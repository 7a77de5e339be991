#include "scene/SoftBodies.h"

#include "base/Text.h"

namespace tilth {

namespace {

template <class Body>
Parameter lengthRow(std::string_view key, double Body::* member, std::string_view label,
                    std::string_view help) {
    return parameter(key, member,
                     {.label = label,
                      .help = help,
                      .unit = "m",
                      .limits = {1e-3, 1e4},
                      .slider = {0.01, 50},
                      .logarithmic = true});
}

template <class Body>
Parameter sizeRow() {
    return parameter("size", &Body::size,
                     {.label = "Size",
                      .help = "Of the block that it starts as.",
                      .unit = "m",
                      .limits = {1e-2, 1e4},
                      .slider = {0.1, 10},
                      .uniform = true});
}

template <class Body>
Parameter segmentsRow(int most) {
    return parameter("segments", &Body::segments,
                     {.label = "Segments",
                      .help = "Along its longest side. More bend finer, and take longer.",
                      .limits = {2, double(most)},
                      .slider = {2, most / 2.0}});
}

/// Its place, its own rows, and then those that all three share.
template <class Body>
std::vector<Parameter> softRows(std::vector<Parameter> own, std::string_view sides, ParameterInfo stiffness) {
    stiffness.label = "Stiffness";
    stiffness.limits = {1e-3, 1e12};
    stiffness.logarithmic = true;
    const std::vector<Parameter> shared =
        including(&Body::fastening,
                  {parameter("pins", &Fastening::pins, {.label = "Pins", .help = sides}),
                   parameter("tied-to", &Fastening::tiedTo,
                             {.label = "Tied to", .help = "The name of a body that it pulls on."}),
                   parameter("ties", &Fastening::ties,
                             {.label = "Ties",
                              .help = "The places that are tied to that body, named as pins are.",
                              .needs = {keyIsNot("tied-to", "")}})},
                  {parameter("mass", &Body::mass,
                             {.label = "Mass",
                              .help = "Of all of it.",
                              .unit = "kg",
                              .limits = {1e-6, 1e9},
                              .slider = {0.1, 2000},
                              .logarithmic = true}),
                   parameter("stiffness", &Body::stiffness, stiffness),
                   parameter("damping", &Body::damping,
                             {.label = "Damping",
                              .help = "How soon its wobbles die. It does not slow it as a whole.",
                              .unit = "/s",
                              .limits = {0, 1e3},
                              .slider = {0, 20}}),
                   parameter("friction", &Body::friction,
                             {.label = "Friction",
                              .help = "It is multiplied by that of what it touches.",
                              .limits = {0, 10},
                              .slider = {0, 2}}),
                   parameter("self-collision", &Body::meetsItself,
                             {.label = "Meets itself", .help = "Its folds do not pass through each other."}),
                   parameter("colour", &Body::colour, {.label = "Colour", .help = "As it is drawn."})});
    own.insert(own.end(), shared.begin(), shared.end());
    return including(&Body::place, Placement::parameters(false), own);
}

Result<> checkFastening(const Settings& settings) {
    const Swarm swarm = *Swarm::of(settings);
    TILTH_CHECK(swarm.particlesAt(swarm.fastening.pins).at("pins"));
    TILTH_CHECK(swarm.particlesAt(swarm.fastening.ties).at("ties"));
    return {};
}

} // namespace

const Kind& Rope::kind() {
    static const Kind table = makeKind<Rope>(
        "rope", "Rope", "Runs from its place to its end, and sags if it is longer than that.",
        softRows<Rope>(
            {parameter("end", &Rope::end,
                       {.label = "End",
                        .help = "In its own frame.",
                        .unit = "m",
                        .limits = {-1e4, 1e4},
                        .slider = {-20, 20}}),
             lengthRow("length", &Rope::length, "Length",
                       "At rest. It is never shorter than the way to its end."),
             lengthRow("radius", &Rope::radius, "Radius",
                       "For contact, the wind and the water, and as it is drawn."),
             segmentsRow<Rope>(1000)},
            "What is held still: start, end or both.",
            {.help = "The force that would double its length.", .unit = "N", .slider = {10, 1e7}}));
    return table;
}

const Kind& Cloth::kind() {
    static const Kind table = makeKind<Cloth>(
        "cloth", "Cloth", "A sheet that starts upright, round its place.",
        softRows<Cloth>(
            {lengthRow("width", &Cloth::width, "Width", "Along its own X."),
             lengthRow("height", &Cloth::height, "Height", "Along its own Y."), segmentsRow<Cloth>(200),
             parameter("bending", &Cloth::bending,
                       {.label = "Bending", .help = "From silk, to canvas.", .limits = {0, 1}})},
            "What is held still: edges such as top or left, and corners such as top-left, with spaces "
            "between.",
            {.help = "Of a square of it, along the weave. Cloth gives up to twice as much as this says.",
             .unit = "N/m",
             .slider = {10, 1e5}}));
    return table;
}

const Kind& Jelly::kind() {
    static const Kind table = makeKind<Jelly>(
        "jelly", "Jelly", "A soft block round its place.",
        softRows<Jelly>({sizeRow<Jelly>(), segmentsRow<Jelly>(30)},
                        "What is held still: sides such as bottom or front, and edges such as top-left, with "
                        "spaces between.",
                        {.help = "About its Young's modulus.", .unit = "Pa", .slider = {1e3, 1e7}}));
    return table;
}

const Kind& Liquid::kind() {
    static const Kind table = makeKind<Liquid>(
        "liquid", "Liquid", "Drops that start as a block round its place.",
        including(&Liquid::place, Placement::parameters(false),
                  {sizeRow<Liquid>(), segmentsRow<Liquid>(40),
                   parameter("density", &Liquid::density,
                             {.label = "Density",
                              .help = "Water has 1000.",
                              .unit = "kg/m³",
                              .limits = {1e-3, 1e5},
                              .slider = {100, 3000}}),
                   parameter("viscosity", &Liquid::viscosity,
                             {.label = "Viscosity",
                              .help = "How soon a drop takes on its neighbours' velocity.",
                              .unit = "/s",
                              .limits = {0, 1e4},
                              .slider = {0, 300}}),
                   parameter("colour", &Liquid::colour, {.label = "Colour", .help = "As it is drawn."})}));
    return table;
}

Result<> Rope::check() const {
    return checkFastening(*this);
}
Result<> Cloth::check() const {
    return checkFastening(*this);
}
Result<> Jelly::check() const {
    return checkFastening(*this);
}

Result<> Liquid::check() const {
    const double drop = std::max({size.x, size.y, size.z}) / segments;
    return std::min({size.x, size.y, size.z}) < drop / 2
               ? fail("size: it is thinner than its drops of {:.2g} m; raise segments", drop)
               : Result<>();
}

} // namespace tilth
