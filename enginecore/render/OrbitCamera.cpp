#include "render/OrbitCamera.h"

#include "base/Region.h"

#include <algorithm>

namespace tilth {

Camera OrbitCamera::camera(const Box& scene) const {
    Camera view{.rotation = rotationFromDegrees(map_ ? glm::dvec3(-90, 0, 0) : glm::dvec3(pitch_, yaw_, 0))};
    view.fieldOfView = fieldOfView_;
    view.eye = target_ - view.forward() * distance_;
    if (map_) {
        view.orthoHeight = view.heightAtDepth(distance_);
        view.eye.y = std::max<double>(scene.max.y, target_.y) + distance_;
    } else if (orthographic_) {
        view.orthoHeight = view.heightAtDepth(distance_);
        view.eye -= view.forward() * (scene.empty() ? 0.0 : glm::length(scene.size()));
    }
    return view;
}

void OrbitCamera::frame(const std::vector<glm::dvec3>& points, double aspect) {
    if (points.empty())
        return;
    constexpr double filledShare = 0.9;
    fieldOfView_ = Camera{}.fieldOfView;
    const Camera view{.rotation = camera({}).rotation};
    const glm::dvec2 slope = glm::dvec2(aspect, 1) * (filledShare * view.heightAtDepth(1) / 2);

    // Slide each of the four sides of the view in until it touches a point; the eye is where they meet.
    glm::dvec2 low(INFINITY);
    glm::dvec2 high(-INFINITY);
    double meanDepth = 0;
    double leastDepth = INFINITY;
    for (const glm::dvec3& point : points) {
        const glm::dvec2 across(glm::dot(point, view.right()), glm::dot(point, view.up()));
        const glm::dvec2 widening = map_ ? glm::dvec2(0) : slope * view.depthOf(point);
        low = glm::min(low, across + widening);
        high = glm::max(high, across - widening);
        leastDepth = std::min(leastDepth, view.depthOf(point));
        meanDepth += view.depthOf(point) / double(points.size());
    }
    const glm::dvec2 middle = (low + high) / 2.0;
    const glm::dvec2 standBack = (high - low) / (2.0 * slope);
    distance_ = std::max(std::max(standBack.x, standBack.y) + (map_ ? 0 : meanDepth), 1e-3);
    if (!map_) // Points in a line towards the eye would let it come right up to the nearest.
        distance_ = std::max(distance_, 1.5 * (meanDepth - leastDepth));
    target_ = view.right() * middle.x + view.up() * middle.y + view.forward() * meanDepth;

    // Along the axis with room to spare, near points look larger, which leaves the picture off centre.
    for (int pass = 0; pass < 3 && !map_; ++pass) {
        Extent seen;
        for (const glm::dvec3& point : points)
            seen.add(camera({}).project(point, aspect).value_or(glm::dvec2(0)));
        const glm::dvec2 shift =
            seen.centre() * glm::dvec2(aspect, 1) * (0.8 * view.heightAtDepth(distance_) / 2);
        target_ += view.right() * shift.x + view.up() * shift.y;
    }
}

void OrbitCamera::orbit(double yawDegrees, double pitchDegrees) {
    if (map_)
        return;
    yaw_ += yawDegrees;
    pitch_ = std::clamp(pitch_ + pitchDegrees, -89.0, 89.0);
}

void OrbitCamera::look(double yawDegrees, double pitchDegrees) {
    const glm::dvec3 before = camera({}).forward();
    orbit(yawDegrees, pitchDegrees);
    target_ += (camera({}).forward() - before) * distance_;
}

void OrbitCamera::adopt(const Camera& view, double distance) {
    const glm::dvec3 degrees = degreesFromRotation(view.rotation);
    pitch_ = degrees.x;
    yaw_ = degrees.y;
    map_ = false;
    orthographic_ = view.orthographic();
    fieldOfView_ = view.fieldOfView;
    distance_ =
        orthographic_ ? view.orthoHeight / Camera{.fieldOfView = fieldOfView_}.heightAtDepth(1) : distance;
    target_ = view.eye + view.forward() * distance;
}

void OrbitCamera::zoom(double factor, glm::dvec3 anchor) {
    factor = std::clamp(distance_ * factor, 0.01, 1e8) / distance_;
    target_ = anchor + (target_ - anchor) * factor;
    distance_ *= factor;
}

double OrbitCamera::depthUnder(const Ground& ground, glm::dvec3 place) const {
    return map_ || orthographic_ ? -INFINITY : ground.heightAt(toMap(place)).value_or(-INFINITY) - place.y;
}

void OrbitCamera::steepenWhile(const std::function<bool()>& isBlocked) {
    constexpr double step = 0.1; // Degrees; less than a pixel's drag, so that the view does not jump.
    while (pitch_ > -89 && isBlocked())
        orbit(0, -step);
}

void OrbitCamera::climbOutOf(const Ground& ground) {
    const double clearance = std::min(0.01 * distance_, 1.0);
    if (depthUnder(ground, target_) < distance_ / 10)
        steepenWhile([&] { return depthUnder(ground, eye()) > -clearance; });
    target_.y += std::max(depthUnder(ground, eye()) + clearance, 0.0);
}

void OrbitCamera::lookOver(const Ground& ground, double reach) {
    if (!map_ && !orthographic_ && depthUnder(ground, target_) < reach)
        steepenWhile([&] {
            return isUnder(ground) ||
                   ground.hit({eye(), camera({}).forward()}).value_or(INFINITY) < distance_ - reach;
        });
}

} // namespace tilth
