#pragma once

#include "base/Colour.h"
#include "base/Settings.h"
#include "scene/Curve3.h"
#include "scene/Placement.h"

namespace tilth {

// The nodes that physics works on. Those that link others name them.

struct PointMass {
    Placement place;
    double mass = 1;
    glm::dvec3 velocity{};
    double charge = 0;
    double radius = 0.05;
    Colour colour = Colour::fromHex(0xe69f00);
    static const Kind& kind();
};

struct Spring {
    std::string from;
    std::string to;
    double length = 1;
    double stiffness = 100;
    double damping = 0;
    static const Kind& kind();
};

/// A triangle between three point masses.
struct ContactSurface {
    std::string a;
    std::string b;
    std::string c;
    double hardness = 1e5;
    double damping = 200;
    double thickness = 0.1;
    double friction = 1;
    Colour colour = Colour::fromHex(0x56b4e9);
    static const Kind& kind();
};

struct Joint {
    Placement place;
    std::string from;
    std::string to;
    enum class Type { Ball, Hinge, Slider, Fixed } type = Type::Hinge;
    double start = 0;
    double min = 0;
    double max = 0;
    double motorSpeed = 0;
    double motorForce = 0;
    double stiffness = 0;
    double damping = 0;
    double breakingForce = 0;

    Result<> check() const;
    static const Kind& kind();
};

/// Holds a body's centre to a curve.
struct Rail {
    Placement place;
    std::string body;
    std::string points = "-4,2,0 -2,0.5,0 0,0,0 2,0.5,0 4,2,0";
    bool isClosed = false;
    double friction = 0;

    static const Kind& kind();
    Result<> check() const;
    std::vector<CurveStation> curve(const glm::dmat4& toWorld) const;
};

struct ForceField {
    enum class Type { Gravity, Electric, Magnetic } type = Type::Gravity;
    glm::dvec3 vector{0, -9.81, 0};
    glm::dvec3 min{};
    glm::dvec3 max{};
    std::string formula;

    Result<> check() const;
    static const Kind& kind();

    bool isBounded() const { return min != max; }
    bool holds(glm::dvec3 place) const {
        return !isBounded() || glm::clamp(place, glm::min(min, max), glm::max(min, max)) == place;
    }
    /// Its vector at a place, and the potential there.
    glm::dvec4 at(glm::dvec3 place) const;
};

/// Switches on the law that has the node's name.
struct Law {
    bool enabled = true;
    std::string parameters;
    static const Kind& kind();
    Result<> check() const;
};

struct Stepping {
    double step = 0.004;
    bool variable = false;
    static const Kind& kind();
};

} // namespace tilth
