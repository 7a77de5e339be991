#include "spatial/Volumes.h"

#include <algorithm>

namespace tilth {
namespace {

/// Where `offset + t * velocity` first comes within `radius` of the origin.
std::optional<double> firstWithin(glm::dvec3 offset, glm::dvec3 velocity, double radius) {
    const double excess = glm::dot(offset, offset) - radius * radius;
    if (excess <= 0)
        return 0;
    const double closing = -glm::dot(offset, velocity);
    const double discriminant = closing * closing - glm::dot(velocity, velocity) * excess;
    return closing > 0 && discriminant >= 0 ? std::optional(excess / (closing + std::sqrt(discriminant)))
                                            : std::nullopt;
}

} // namespace

Triangle transformed(const Triangle& triangle, const glm::dmat4& transform) {
    return {transform * glm::dvec4(triangle[0], 1), transform * glm::dvec4(triangle[1], 1),
            transform * glm::dvec4(triangle[2], 1)};
}

OrientedBox::OrientedBox(const Box& box, const glm::dmat4& transform)
    : centre(transform * glm::dvec4((glm::dvec3(box.min) + glm::dvec3(box.max)) / 2.0, 1)) {
    for (int axis = 0; axis < 3; ++axis)
        halfEdges[axis] = transform[axis] * ((double(box.max[axis]) - box.min[axis]) / 2);
}

Box OrientedBox::bounds() const {
    const glm::dvec3 half = glm::abs(halfEdges[0]) + glm::abs(halfEdges[1]) + glm::abs(halfEdges[2]);
    const glm::dvec3 reach = half + (glm::abs(centre) + half) * 2e-7;
    return {centre - reach, centre + reach};
}

Sphere OrientedBox::sphere() const {
    double radius = 0;
    for (const double y : {-1, 1})
        for (const double z : {-1, 1})
            radius = std::max(radius, glm::length(halfEdges[0] + y * halfEdges[1] + z * halfEdges[2]));
    return {centre, radius};
}

bool OrientedBox::overlaps(const OrientedBox& other) const {
    // The faces of the two boxes' sum are spanned by pairs of their six edges: 3 + 3 + 9 axes.
    const std::array edges{halfEdges[0],       halfEdges[1],       halfEdges[2],
                           other.halfEdges[0], other.halfEdges[1], other.halfEdges[2]};
    for (size_t first = 0; first < edges.size(); ++first)
        for (size_t second = first + 1; second < edges.size(); ++second) {
            const glm::dvec3 axis = glm::cross(edges[first], edges[second]);
            double reach = 0;
            for (const glm::dvec3& edge : edges)
                reach += std::abs(glm::dot(edge, axis));
            if (std::abs(glm::dot(other.centre - centre, axis)) >
                reach * (1 + 1e-9) + 1e-12 * glm::length(axis) * glm::length(other.centre - centre))
                return false;
        }
    return true;
}

bool trianglesOverlap(const Triangle& a, const Triangle& b) {
    const auto separates = [&](glm::dvec3 axis) {
        const auto along = [&](glm::dvec3 corner) { return glm::dot(corner - a[0], axis); };
        const auto [lowA, highA] = std::minmax({along(a[0]), along(a[1]), along(a[2])});
        const auto [lowB, highB] = std::minmax({along(b[0]), along(b[1]), along(b[2])});
        return lowA > highB || lowB > highA;
    };
    const glm::dvec3 normalA = glm::cross(a[1] - a[0], a[2] - a[0]);
    const glm::dvec3 normalB = glm::cross(b[1] - b[0], b[2] - b[0]);
    if (separates(normalA) || separates(normalB))
        return false;
    for (int first = 0; first < 3; ++first) {
        const glm::dvec3 edgeA = a[(first + 1) % 3] - a[first];
        // These two are for triangles in one plane.
        if (separates(glm::cross(normalA, edgeA)) ||
            separates(glm::cross(normalB, b[(first + 1) % 3] - b[first])))
            return false;
        for (int second = 0; second < 3; ++second)
            if (separates(glm::cross(edgeA, b[(second + 1) % 3] - b[second])))
                return false;
    }
    return true;
}

std::optional<double> hitBox(const Ray& ray, const Box& box) {
    double enter = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0) {
            if (ray.origin[axis] < box.min[axis] || ray.origin[axis] > box.max[axis])
                return std::nullopt;
            continue;
        }
        const double low = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
        const double high = (box.max[axis] - ray.origin[axis]) / ray.direction[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    return !box.empty() && enter <= leave * (1 + 1e-9) ? std::optional(enter) : std::nullopt;
}

// The sphere's centre meets the triangle grown by the radius: a slab over its face, a cylinder round each
// edge, and a ball on each corner.
std::optional<double> sweepTriangle(const Ray& path, double radius, const Triangle& triangle) {
    std::optional<double> first;
    const auto consider = [&](std::optional<double> distance) {
        first = distance && (!first || *distance < *first) ? distance : first;
    };
    if (const glm::dvec3 span = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        span != glm::dvec3(0)) {
        const glm::dvec3 normal = glm::normalize(span);
        const auto touch = firstWithin(normal * glm::dot(path.origin - triangle[0], normal),
                                       normal * glm::dot(path.direction, normal), radius);
        if (touch && hitTriangle({path.at(*touch) + 2 * radius * normal, -normal}, triangle[0], triangle[1],
                                 triangle[2]))
            consider(touch);
    }
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 offset = path.origin - triangle[corner];
        consider(firstWithin(offset, path.direction, radius));
        const glm::dvec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        if (edge == glm::dvec3(0))
            continue;
        const auto share = [&](glm::dvec3 vector) { return glm::dot(vector, edge) / glm::dot(edge, edge); };
        const auto touch =
            firstWithin(offset - edge * share(offset), path.direction - edge * share(path.direction), radius);
        if (const double along = touch ? share(path.at(*touch) - triangle[corner]) : -1;
            along >= 0 && along <= 1)
            consider(touch);
    }
    return first;
}

} // namespace tilth
