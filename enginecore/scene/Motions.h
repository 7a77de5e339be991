#pragma once

#include "base/Settings.h"

namespace tilth {

// The nodes that animate the node that holds them.

/// One parameter's values over time.
struct Track {
    std::string key = "position";
    std::string keys;
    enum class Curve { Step, Linear, Smooth } curve = Curve::Smooth;

    struct Key {
        double seconds;
        Value value;
    };

    static const Kind& kind();
    Result<> check() const;

    static bool canHold(const Parameter& parameter);
    /// A number, a vector or a colour as three numbers. Nothing for what cannot be blended.
    static std::optional<glm::dvec3> numbersOf(const Value& value, const Parameter& parameter);
    /// The nearest that is within its limits.
    static Value valueFrom(glm::dvec3 numbers, const Parameter& parameter);

    /// In rising order.
    Result<std::vector<Key>> keysFor(const Parameter& parameter) const;
    /// In any order. Of two at one time, the later in the list counts.
    Track with(const std::vector<Key>& all, const Parameter& parameter) const;
    /// Before the first key and after the last, it stands still. A smooth curve never overshoots.
    Value at(double seconds, const std::vector<Key>& all, const Parameter& parameter) const;
};

struct Follow {
    std::string spline;
    std::string points = "0,0,0 10,0,-10 20,0,0";
    bool drapes = false;
    double lift = 0;
    double start = 0;
    double seconds = 10;
    enum class Pace { Even, Eased, Loop } pace = Pace::Even;
    bool turns = true;
    double yaw = 0;

    static const Kind& kind();
    Result<> check() const;
    /// The share of the way.
    double progressAt(double time) const;
};

struct LookAt {
    std::string target;
    glm::dvec3 offset{};
    double yaw = 0;

    static const Kind& kind();
};

/// Inverse kinematics.
struct BoneReach {
    std::string bone;
    std::string target;
    int bones = 2;
    double limit = 150;
    glm::dvec3 bend{0, 0, 1};
    double strength = 1;

    static const Kind& kind();
};

} // namespace tilth
