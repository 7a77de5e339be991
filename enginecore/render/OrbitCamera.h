#pragma once

#include "render/Camera.h"
#include "terrain/Ground.h"

#include <functional>
#include <vector>

namespace tilth {

/// The editor's way of moving about: a camera that circles a target, or looks straight down on it as a map.
class OrbitCamera {
public:
    /// `scene` keeps a map view's eye above everything.
    Camera camera(const Box& scene) const;

    bool isMap() const { return map_; }
    void setMap(bool map) { map_ = map; }
    bool isOrthographic() const { return orthographic_; }
    void setOrthographic(bool orthographic) { orthographic_ = orthographic; }
    double distance() const { return distance_; }
    /// Takes a camera's place and direction, without its roll, and circles what lies this far ahead.
    void adopt(const Camera& view, double distance);
    /// Turns about the eye.
    void look(double yawDegrees, double pitchDegrees);
    glm::dvec3 target() const { return target_; }

    /// Takes the angle of a first look: low over a sea, to show its horizon, and else from higher up.
    void lookAfresh(bool overSea) {
        yaw_ = 20;
        pitch_ = overSea ? -15 : -32;
    }
    /// Fills the picture with the points, without turning.
    void frame(const std::vector<glm::dvec3>& points, double aspect);
    /// A map stays north up.
    void orbit(double yawDegrees, double pitchDegrees);
    void move(glm::dvec3 offset) { target_ += offset; }
    /// Scales all distances from `anchor`, which therefore keeps its place in the picture.
    void zoom(double factor, glm::dvec3 anchor);

    /// Never of a map or an orthographic view.
    bool isUnder(const Ground& ground) const { return depthUnder(ground, eye()) > 0; }
    /// Brings the eye out of the ground, by looking down more steeply if the target can be seen that way.
    void climbOutOf(const Ground& ground);
    /// Looks down steeply enough that no hill stands before what lies within `reach` of the target.
    void lookOver(const Ground& ground, double reach);

private:
    glm::dvec3 eye() const { return camera({}).eye; }
    double depthUnder(const Ground& ground, glm::dvec3 place) const;
    void steepenWhile(const std::function<bool()>& isBlocked);

    glm::dvec3 target_{};
    double distance_ = 100;
    double yaw_ = 20;
    double pitch_ = -27;
    double fieldOfView_ = Camera{}.fieldOfView;
    bool map_ = false;
    bool orthographic_ = false;
};

} // namespace tilth
