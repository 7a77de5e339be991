#include "scene/Placement.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace tilth {

namespace {

glm::dvec3 scaleOf(const glm::dmat4& transform) {
    const glm::dmat3 axes(transform);
    return {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]),
            glm::length(axes[2])};
}

glm::dvec3 tidied(glm::dvec3 vector, double perUnit) {
    return glm::round(vector * perUnit) / perUnit + 0.0; // The sum turns -0 into 0.
}

} // namespace

std::vector<Parameter> Placement::parameters(bool withScale) {
    using P = Placement;
    std::vector<Parameter> rows{
        parameter("position", &P::position,
                  {.label = "Position",
                   .help = "In its parent's frame. X is east, Y is up and Z is south.",
                   .unit = "m",
                   .slider = {-1000, 1000}}),
        parameter("rotation", &P::rotation,
                  {.label = "Rotation",
                   .help = "Pitch about X, yaw about Y and roll about Z. With none it faces north.",
                   .unit = "°",
                   .limits = {-360, 360},
                   .slider = {-180, 180}}),
        parameter("scale", &P::scale,
                  {.label = "Scale",
                   .help = "Along its own axes. One number stands for all three.",
                   .limits = {-1e6, 1e6},
                   .slider = {0, 10},
                   .uniform = true}),
        parameter("hidden", &P::hidden,
                  {.label = "Hidden", .help = "It and all that it holds are not drawn or exported."}),
        parameter("locked", &P::locked,
                  {.label = "Locked",
                   .help = "It and all that it holds cannot be picked or dragged in the viewport."})};
    std::erase_if(rows, [&](const Parameter& row) { return !withScale && row.key == "scale"; });
    return rows;
}

glm::dmat4 Placement::matrix() const {
    return glm::scale(glm::translate(glm::dmat4(1), position) * glm::mat4_cast(rotationFromDegrees(rotation)),
                      scale);
}

Placement Placement::fittedTo(const glm::dmat4& transform) const {
    Placement fitted = *this;
    fitted.position = tidied(transform[3], 1e6);
    const auto unchanged = [&](int axis) {
        return glm::distance(matrix()[axis], transform[axis]) < 1e-12 * glm::length(transform[axis]);
    };
    // What was typed, such as a yaw of 270, stays when only the position changes.
    if (!unchanged(0) || !unchanged(1) || !unchanged(2)) {
        fitted.rotation = tidied(degreesFromRotation(rotationOf(transform)), 1e7);
        fitted.scale = tidied(scaleOf(transform), 1e9);
    }
    return fitted;
}

glm::dmat4 rigidPartOf(const glm::dmat4& transform) {
    return glm::translate(glm::dmat4(1), glm::dvec3(transform[3])) * glm::mat4_cast(rotationOf(transform));
}

Stance stanceOf(const glm::dmat4& transform) {
    return {transform[3], rotationOf(transform), scaleOf(transform)};
}

glm::dquat rotationOf(const glm::dmat4& transform) {
    const glm::dvec3 z = glm::normalize(glm::dvec3(transform[2]));
    const glm::dvec3 x = glm::normalize(glm::cross(glm::dvec3(transform[1]), z));
    return std::isnan(x.x) ? glm::dquat(1, 0, 0, 0) : glm::quat_cast(glm::dmat3(x, glm::cross(z, x), z));
}

} // namespace tilth
