#include "scene/Bodies.h"

#include "base/Text.h"
#include "scene/Formula.h"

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
    const Condition slidesOrTurns = keyIs("type", "hinge", "slider");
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
                parameter("start", &J::start,
                          {.label = "Start",
                           .help =
                               "Its angle in degrees, or its travel in metres, as the bodies stand. It grows "
                               "as the first turns anticlockwise about the axis, or slides along it.",
                           .slider = {-180, 180},
                           .needs = {slidesOrTurns}}),
                parameter("min", &J::min,
                          {.label = "Least",
                           .help = "In degrees or metres. While it equals the greatest, there are no limits.",
                           .slider = {-180, 180},
                           .needs = {slidesOrTurns}}),
                parameter("max", &J::max,
                          {.label = "Greatest",
                           .help = "In degrees or metres. For a ball joint, how far it may swing and twist.",
                           .slider = {-180, 180},
                           .needs = {keyIsNot("type", "fixed")}}),
                parameter(
                    "motor-force", &J::motorForce,
                    {.label = "Motor force",
                     .help = "The most that its motor gives, in newtons or newton metres. At 0 it has none.",
                     .limits = {0, 1e15},
                     .slider = {0, 2000},
                     .needs = {slidesOrTurns}}),
                parameter("motor-speed", &J::motorSpeed,
                          {.label = "Motor speed",
                           .help = "In degrees or metres a second. At 0 the motor is a brake.",
                           .limits = {-1e5, 1e5},
                           .slider = {-360, 360},
                           .needs = {slidesOrTurns, keyIsNot("motor-force", "0")}}),
                parameter(
                    "stiffness", &J::stiffness,
                    {.label = "Spring",
                     .help = "Pulls it towards 0: newtons for each metre, or newton metres for each radian.",
                     .limits = {0, 1e15},
                     .slider = {0, 2000},
                     .needs = {slidesOrTurns}}),
                parameter("damping", &J::damping,
                          {.label = "Damping",
                           .help = "The same for each metre or radian a second.",
                           .limits = {0, 1e15},
                           .slider = {0, 200},
                           .needs = {slidesOrTurns}}),
                parameter("breaking-force", &J::breakingForce,
                          {.label = "Breaks at",
                           .help = "A greater force parts it for good. At 0 it never breaks.",
                           .unit = "N",
                           .limits = {0, 1e15},
                           .slider = {0, 10'000}}),
            }));
    return table;
}

Result<> Joint::check() const {
    if (type == Type::Hinge && (min < -180 || max > 180))
        return fail("{}: a hinge's limits lie within 180° either way", min < -180 ? "min" : "max");
    if (min > max && type != Type::Ball)
        return fail("min: it is above max, which is {}", formatNumber(max));
    return {};
}

const Kind& Rail::kind() {
    using R = Rail;
    static const Kind table = makeKind<R>(
        "rail", "Rail", "Holds a body's centre to a smooth curve.",
        including(
            &R::place, Placement::parameters(true),
            {
                parameter(
                    "body", &R::body,
                    {.label = "Body", .help = "The name of a point mass, or of an entity with a mass."}),
                parameter(
                    "points", &R::points,
                    {.label = "Points",
                     .help = "That it passes through, each as X,Y,Z in its own frame, with spaces between."}),
                parameter("closed", &R::isClosed,
                          {.label = "Closed",
                           .help = "It runs on to its first point. Otherwise its ends are stops."}),
                parameter("friction", &R::friction,
                          {.label = "Friction",
                           .help = "The share of the force on the rail that holds the body back.",
                           .limits = {0, 10},
                           .slider = {0, 1}}),
            }));
    return table;
}

Result<> Rail::check() const {
    TILTH_TRY(const auto places, parsePlaces(points).at("points"));
    return curveThrough(places, isClosed).empty() ? fail("points: it needs two that differ") : Result<>();
}

std::vector<CurveStation> Rail::curve(const glm::dmat4& toWorld) const {
    std::vector<glm::dvec3> places = *parsePlaces(points);
    for (glm::dvec3& point : places)
        point = toWorld * glm::dvec4(point, 1);
    return curveThrough(places, isClosed);
}

const Kind& ForceField::kind() {
    using F = ForceField;
    static const Kind table = makeKind<F>(
        "force-field", "Force field",
        "A uniform field or a formula, everywhere or within a box. It acts through the law of its kind.",
        {
            parameter("kind", &F::type,
                      {.label = "Kind",
                       .help = "Fields of one kind add up.",
                       .choices = {"gravity", "electric", "magnetic"}}),
            parameter("vector", &F::vector,
                      {.label = "Vector",
                       .help = "In m/s², V/m or teslas.",
                       .limits = {-1e15, 1e15},
                       .slider = {-20, 20},
                       .needs = {keyIs("formula", "")}}),
            parameter("formula", &F::formula,
                      {.label = "Formula",
                       .help = "In place of the vector: three expressions in x y z vx vy vz t with ; "
                               "between, such as -x; 0; sin(t)."}),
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

Result<> ForceField::check() const {
    if (!formula.empty())
        TILTH_CHECK(Formula::parse(formula).at("formula"));
    return {};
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
