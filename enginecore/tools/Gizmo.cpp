#include "tools/Gizmo.h"

#include "drawing/GroundLines.h"
#include "evaluation/RadioNetwork.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tilth {

namespace {

// Apart in lightness too, for those who cannot tell red from green.
constexpr std::array<std::uint32_t, 3> axisColours{0xf0503c, 0x9be564, 0x4f9bf0};

double snapped(double value, double step) {
    return step > 0 ? std::round(value / step) * step : value;
}

Point pixelsOf(const View& view, glm::dvec2 screen) {
    return screen * glm::dvec2(view.size) / (2 * view.pixelRatio);
}

Point pixelsOf(const View& view, glm::dvec3 point) {
    return pixelsOf(view, view.camera.project(point, view.aspect()).value_or(glm::dvec2(1e6)));
}

/// From the pivot to where the line of sight meets the plane through it.
std::optional<glm::dvec3> onPlane(const Gizmo& gizmo, glm::dvec3 normal, glm::dvec2 screen) {
    const Ray ray = gizmo.view.camera.rayThrough(screen, gizmo.view.aspect());
    const double distance = glm::dot(gizmo.pivot - ray.origin, normal) / glm::dot(ray.direction, normal);
    return distance > 0 && distance < 1e4 * gizmo.length() ? std::optional(ray.at(distance) - gizmo.pivot)
                                                           : std::nullopt;
}

glm::dvec3 sightOf(const Gizmo& gizmo) {
    return gizmo.view.camera.orthographic() ? gizmo.view.camera.forward()
                                            : glm::normalize(gizmo.pivot - gizmo.view.camera.eye);
}

/// Empty for a handle that is seen too nearly edge on to be used.
std::vector<Stroke> shapeOf(const Gizmo& gizmo, Gizmo::Handle handle) {
    const double length = gizmo.length();
    const glm::dvec3 along = gizmo.axis(handle) * length;
    const glm::dvec3 u = gizmo.axis(handle + 1) * length;
    const glm::dvec3 v = gizmo.axis(handle + 2) * length;
    const glm::dvec3 at = gizmo.pivot;
    const double facing = std::abs(glm::dot(gizmo.axis(handle), sightOf(gizmo)));
    const Colour colour = Colour::fromHex(axisColours[handle % 3]);
    const auto square = [&](glm::dvec3 centre, double share, Colour fill) {
        const glm::dvec3 x = gizmo.view.camera.right() * length * share;
        const glm::dvec3 y = gizmo.view.camera.up() * length * share;
        return Stroke{{centre - x - y, centre + x - y, centre + x + y, centre - x + y}, fill, 1, true};
    };
    if (gizmo.mode == Gizmo::Mode::Rotate) {
        Stroke ring{{}, colour, 2.5};
        for (int step = 0; step <= 64 && handle < 3; ++step)
            ring.points.push_back(at + u * std::cos(step * std::numbers::pi / 32) +
                                  v * std::sin(step * std::numbers::pi / 32));
        return {ring};
    }
    if (handle >= 3 && gizmo.mode == Gizmo::Mode::Scale)
        return handle == 3 ? std::vector{square(at, 0.09, {235, 235, 235})} : std::vector<Stroke>{};
    if (handle >= 3 ? facing < 0.15 : facing > 0.98)
        return {};
    if (handle >= 3)
        return {
            {{at + 0.25 * (u + v), at + 0.47 * u + 0.25 * v, at + 0.47 * (u + v), at + 0.25 * u + 0.47 * v},
             Colour::fromHex(axisColours[handle % 3], 150),
             1,
             true}};
    const glm::dvec3 barb = glm::normalize(glm::cross(along, sightOf(gizmo))) * length * 0.065;
    return {{{at + 0.2 * along, at + along}, colour, 2.5},
            gizmo.mode == Gizmo::Mode::Scale
                ? square(at + along, 0.06, colour)
                : Stroke{{at + 1.2 * along, at + along + barb, at + along - barb}, colour, 1, true}};
}

} // namespace

std::vector<Stroke> Gizmo::strokes(std::optional<Handle> lit) const {
    std::vector<Stroke> all;
    for (Handle handle = 5; handle >= 0 && length() > 0; --handle)
        for (Stroke& stroke : shapeOf(*this, handle)) {
            if (handle == lit)
                stroke.colour = markColour;
            all.push_back(std::move(stroke));
        }
    return all;
}

std::optional<Gizmo::Handle> Gizmo::handleAt(glm::dvec2 screen) const {
    const Point pointer = pixelsOf(view, screen);
    std::optional<Handle> nearest;
    double reach = Pointer::reachInPixels;
    for (Handle handle = 0; handle < 6 && length() > 0; ++handle)
        for (const Stroke& stroke : shapeOf(*this, handle))
            for (size_t index = 1; index < stroke.points.size(); ++index) {
                // The diagonal of a filled shape stands for its inside.
                const Point from = pixelsOf(view, stroke.points[stroke.filled ? 0 : index - 1]);
                if (const double distance = glm::distance(
                        pointer, nearestOnSegment(pointer, from, pixelsOf(view, stroke.points[index])));
                    distance < reach) {
                    reach = distance;
                    nearest = handle;
                }
            }
    return nearest;
}

glm::dvec3 Gizmo::move(Handle handle, glm::dvec2 from, glm::dvec2 to, double step) const {
    const glm::dvec3 sight = sightOf(*this);
    const glm::dvec3 normal =
        handle >= 3 ? axis(handle) : sight - axis(handle) * glm::dot(sight, axis(handle));
    const auto start = onPlane(*this, normal, from);
    const auto end = onPlane(*this, normal, to);
    glm::dvec3 offset{};
    for (int index = 0; index < 3 && start && end; ++index)
        if ((index == handle % 3) == (handle < 3))
            offset += axis(index) * snapped(glm::dot(*end - *start, axis(index)), step);
    return offset;
}

glm::dquat Gizmo::turn(Handle handle, glm::dvec2 from, glm::dvec2 to, double stepDegrees) const {
    const auto start = onPlane(*this, axis(handle), from);
    const auto end = onPlane(*this, axis(handle), to);
    double angle = 0;
    if (start && end && std::abs(glm::dot(axis(handle), sightOf(*this))) > 0.15) {
        angle = std::atan2(glm::dot(glm::cross(*start, *end), axis(handle)), glm::dot(*start, *end));
    } else { // Seen edge on, the ring is rolled by its near side.
        const Point rim = pixelsOf(view, pivot + glm::cross(sightOf(*this), axis(handle)) * length()) -
                          pixelsOf(view, pivot);
        angle = glm::dot(pixelsOf(view, to - from), rim) / squaredLength(rim);
    }
    return glm::angleAxis(glm::radians(snapped(glm::degrees(angle), stepDegrees)), axis(handle));
}

glm::dvec3 Gizmo::stretch(Handle handle, glm::dvec2 from, glm::dvec2 to, double step) const {
    const Point drag = pixelsOf(view, to - from);
    const double factor = handle < 3 ? 1 + glm::dot(move(handle, from, to, 0), axis(handle)) / length()
                                     : std::exp2((drag.x + drag.y) / 120);
    glm::dvec3 factors(1);
    for (int index = 0; index < 3; ++index)
        if (handle == index || handle == 3)
            factors[index] = std::max({snapped(factor, step), step, 0.01});
    return factors;
}

} // namespace tilth
