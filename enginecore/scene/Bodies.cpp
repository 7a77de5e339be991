#include "scene/Bodies.h"

#include "base/Text.h"

#include <algorithm>

namespace tilth {

namespace {

std::vector<Parameter> placeOfPoint() {
    std::vector<Parameter> rows = Placement::parameters(false);
    std::erase_if(rows, [](const Parameter& row) { return row.key == "rotation"; });
    return rows;
}

std::vector<Parameter> placeOfJoint() {
    std::vector<Parameter> rows = Placement::parameters(false);
    std::ranges::find(rows, "rotation", &Parameter::key)->needs = {keyIs("type", "hinge", "slider")};
    return rows;
}

} // namespace

const Kind& PointMass::kind() {
    using P = PointMass;
    static const Kind table =
        makeKind<P>("point-mass", "Point mass", "A body that does not turn.",
                    including(&P::place, placeOfPoint(),
                              {
                                  parameter("mass", &P::mass,
                                            {.label = "Mass",
                                             .help = "At 0 it is immovable.",
                                             .unit = "kg",
                                             .limits = {0, 1e40},
                                             .slider = {0, 100}}),
                                  parameter("velocity", &P::velocity,
                                            {.label = "Velocity",
                                             .help = "At the start, in the world's axes.",
                                             .unit = "m/s",
                                             .slider = {-50, 50},
                                             .needs = {keyIsNot("mass", "0")}}),
                                  parameter("charge", &P::charge,
                                            {.label = "Charge",
                                             .help = "For the electric, magnetic and Coulomb laws.",
                                             .unit = "C",
                                             .slider = {-1, 1}}),
                                  parameter("radius", &P::radius,
                                            {.label = "Radius",
                                             .help = "For contact, and as it is drawn.",
                                             .unit = "m",
                                             .limits = {0, 1e9},
                                             .slider = {0, 2}}),
                                  parameter("colour", &P::colour,
                                            {.label = "Colour", .help = "Of the ball and its trail."}),
                              }));
    return table;
}

const Kind& Spring::kind() {
    using S = Spring;
    static const Kind table = makeKind<S>(
        "spring", "Spring", "Pulls two bodies to a distance.",
        {
            parameter("from", &S::from, {.label = "From", .help = "The name of a body."}),
            parameter("to", &S::to, {.label = "To", .help = "The name of another."}),
            parameter(
                "length", &S::length,
                {.label = "Length", .help = "At rest.", .unit = "m", .limits = {0, 1e9}, .slider = {0, 20}}),
            parameter("stiffness", &S::stiffness,
                      {.label = "Stiffness",
                       .help = "Force for each metre of stretch.",
                       .unit = "N/m",
                       .limits = {0, 1e15},
                       .slider = {1, 1e7},
                       .logarithmic = true}),
            parameter("damping", &S::damping,
                      {.label = "Damping",
                       .help = "Force for each metre a second along it.",
                       .unit = "kg/s",
                       .limits = {0, 1e15},
                       .slider = {0, 100}}),
        });
    return table;
}

const Kind& ContactSurface::kind() {
    using S = ContactSurface;
    static const Kind table = makeKind<S>(
        "surface", "Surface",
        "A triangle between point masses. It gives them an area of contact, and other masses bounce off it.",
        {
            parameter("a", &S::a, {.label = "First corner", .help = "The name of a point mass."}),
            parameter("b", &S::b, {.label = "Second corner", .help = "The name of another."}),
            parameter("c", &S::c, {.label = "Third corner", .help = "The name of a third."}),
            parameter("hardness", &S::hardness,
                      {.label = "Hardness",
                       .help = "Newtons for each square metre and each metre of dent.",
                       .unit = "N/m³",
                       .limits = {0, 1e15},
                       .slider = {100, 1e8},
                       .logarithmic = true}),
            parameter("damping", &S::damping,
                      {.label = "Damping",
                       .help = "Newtons for each square metre and each metre a second.",
                       .unit = "Ns/m³",
                       .limits = {0, 1e15},
                       .slider = {0, 2000}}),
            parameter("thickness", &S::thickness,
                      {.label = "Thickness",
                       .help = "How far to either side contact begins. Faster masses need more.",
                       .unit = "m",
                       .limits = {0, 1e4},
                       .slider = {0, 2}}),
            parameter("friction", &S::friction,
                      {.label = "Friction",
                       .help = "It is multiplied by that of what it touches.",
                       .limits = {0, 10},
                       .slider = {0, 2}}),
            parameter("colour", &S::colour, {.label = "Colour", .help = "As it is drawn."}),
        });
    return table;
}

const Kind& Joint::kind() {
    using J = Joint;
    static const Kind table = makeKind<J>(
        "joint", "Joint", "Holds two rigid bodies together at its place. Its own Y is the axis.",
        including(
            &J::place, placeOfJoint(),
            {
                parameter("from", &J::from, {.label = "From", .help = "The name of an entity with a mass."}),
                parameter("to", &J::to,
                          {.label = "To", .help = "The name of another; with none, the world."}),
                parameter("type", &J::type,
                          {.label = "Type",
                           .help = "What stays free: every turn, one turn, one slide, or nothing.",
                           .choices = {"ball", "hinge", "slider", "fixed"}}),
            }));
    return table;
}

const Kind& ForceField::kind() {
    using F = ForceField;
    static const Kind table = makeKind<F>(
        "force-field", "Force field",
        "A uniform field, everywhere or within a box. It acts through the law of its kind.",
        {
            parameter("kind", &F::type,
                      {.label = "Kind",
                       .help = "Fields of one kind add up.",
                       .choices = {"gravity", "electric", "magnetic"}}),
            parameter("vector", &F::vector,
                      {.label = "Vector",
                       .help = "In m/s², V/m or teslas.",
                       .limits = {-1e15, 1e15},
                       .slider = {-20, 20}}),
            parameter("min", &F::min,
                      {.label = "Box from",
                       .help = "One corner. While both are the same, there is no box.",
                       .unit = "m",
                       .slider = {-100, 100}}),
            parameter(
                "max", &F::max,
                {.label = "Box to", .help = "The opposite corner.", .unit = "m", .slider = {-100, 100}}),
        });
    return table;
}

glm::dvec4 ForceField::at(glm::dvec3 place) const {
    const glm::dvec3 inside = isBounded() ? glm::clamp(place, glm::min(min, max), glm::max(min, max)) : place;
    return {inside == place ? vector : glm::dvec3(0), -glm::dot(vector, inside)};
}

const Kind& Law::kind() {
    static const Kind table =
        makeKind<Law>("law", "Law", "Switches on the law that has its name.",
                      {
                          parameter("enabled", &Law::enabled,
                                    {.label = "Enabled", .help = "It can be switched while the scene runs."}),
                          parameter("parameters", &Law::parameters,
                                    {.label = "Parameters",
                                     .help = "The law's own, each as KEY=VALUE, with spaces between. tilth "
                                             "set also takes those keys directly.",
                                     .internal = true}),
                      });
    return table;
}

Result<> Law::check() const {
    for (const std::string_view word : words(parameters))
        if (words(word, "=").size() != 2)
            return fail("parameters: '{:.40}' is not KEY=VALUE", word);
    return {};
}

const Kind& Stepping::kind() {
    static const Kind table =
        makeKind<Stepping>("physics", "Physics", "How time is stepped.",
                           {
                               parameter("step", &Stepping::step,
                                         {.label = "Step",
                                          .help = "Stiff springs need a short one.",
                                          .unit = "s",
                                          .limits = {1e-12, 1e9},
                                          .slider = {1e-5, 0.05},
                                          .logarithmic = true}),
                               parameter("variable", &Stepping::variable,
                                         {.label = "Variable",
                                          .help = "In the editor, take one step for each picture instead. "
                                                  "Runs then do not repeat exactly."}),
                           });
    return table;
}

} // namespace tilth
