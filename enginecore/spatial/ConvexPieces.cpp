#include "spatial/ConvexPieces.h"
#include "spatial/Bsp.h"
#include "spatial/Hull.h"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace tilth {

namespace {

using Corners = std::vector<glm::dvec3>;
using Facets = std::vector<std::array<glm::dvec3, 3>>;

/// A box of space, the faces of the mesh that lie in it, and the hull of the solid that they bound there.
struct Chamber {
    glm::dvec3 min;
    glm::dvec3 max;
    std::vector<Corners> faces;
    Corners hull;
    double volume = 0;
};

/// By its winding number, which forgives small holes.
bool liesInside(const Facets& mesh, glm::dvec3 point) {
    double angle = 0;
    for (const auto& corners : mesh) {
        const glm::dvec3 a = glm::normalize(corners[0] - point);
        const glm::dvec3 b = glm::normalize(corners[1] - point);
        const glm::dvec3 c = glm::normalize(corners[2] - point);
        angle += 2 * std::atan2(glm::dot(a, glm::cross(b, c)),
                                1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return std::abs(angle) > 3 * std::numbers::pi;
}

void wrapChamber(Chamber& chamber, const Facets& mesh) {
    Corners places;
    for (const Corners& face : chamber.faces)
        places.insert(places.end(), face.begin(), face.end());
    for (int index = 0; index < 8; ++index)
        if (const glm::dvec3 corner =
                glm::mix(chamber.min, chamber.max, glm::bvec3(index & 1, index & 2, index & 4));
            liesInside(mesh, corner))
            places.push_back(corner);
    ConvexHull hull = ConvexHull::of(places);
    chamber.hull = std::move(hull.corners);
    chamber.volume = hull.volume;
}

Chamber sideOfCut(const Chamber& whole, int axis, double at, double side, const Facets& mesh) {
    Chamber part{whole.min, whole.max};
    (side > 0 ? part.min : part.max)[axis] = at;
    glm::dvec4 plane(0, 0, 0, -side * at);
    plane[axis] = side;
    for (const Corners& face : whole.faces)
        if (Corners kept = clipped(face, plane); kept.size() > 2)
            part.faces.push_back(std::move(kept));
    wrapChamber(part, mesh);
    return part;
}

/// The middle, and just to either side of the largest faces that lie across the axis, as walls and floors do.
std::vector<double> cutsAcross(const Chamber& chamber, int axis) {
    const double length = chamber.max[axis] - chamber.min[axis];
    std::vector<std::pair<double, double>> walls;
    for (const Corners& face : chamber.faces) {
        const glm::dvec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
        const double at = face[0][axis] + std::copysign(1e-5 * length, normal[axis]);
        if (std::abs(normal[axis]) > 0.9999 * glm::length(normal) && at > chamber.min[axis] + length / 200 &&
            at < chamber.max[axis] - length / 200)
            walls.emplace_back(glm::length(normal), at);
    }
    std::ranges::sort(walls, std::greater());
    std::vector<double> cuts;
    for (const auto& [area, at] : walls)
        if (cuts.size() < 3 && std::ranges::count(cuts, at) == 0)
            cuts.push_back(at);
    cuts.push_back(chamber.min[axis] + 0.5001 * length);
    return cuts;
}

/// Cuts go on even where they gain nothing, since the first cut through a cup never does. Those that the
/// later ones do not justify are undone. Gives the volume of what it added.
double addPieces(const Chamber& chamber, const Facets& mesh, int depth, double trifle,
                 std::vector<Corners>& pieces) {
    if (chamber.hull.empty())
        return 0;
    if (depth > 0 && chamber.volume > trifle) {
        std::array<Chamber, 2> best;
        double least = INFINITY;
        const glm::dvec3 size = chamber.max - chamber.min;
        for (int axis = 0; axis < 3; ++axis) {
            const std::vector<double> cuts = cutsAcross(chamber, axis);
            for (const double at : cuts) {
                std::array sides{sideOfCut(chamber, axis, at, -1, mesh),
                                 sideOfCut(chamber, axis, at, 1, mesh)};
                const double liking =
                    (at == cuts.back() ? 0.02 : 0.06) * size[axis] / glm::length(size) * chamber.volume;
                if (const double cost = sides[0].volume + sides[1].volume - liking; cost < least)
                    std::tie(least, best) = std::pair(cost, std::move(sides));
            }
        }
        const size_t before = pieces.size();
        double volume = 0;
        for (const Chamber& side : best)
            volume += addPieces(side, mesh, depth - 1, trifle, pieces);
        if (volume < 0.95 * chamber.volume)
            return volume;
        pieces.resize(before);
    }
    pieces.push_back(chamber.hull);
    return chamber.volume;
}

} // namespace

std::vector<Corners> convexPieces(const Facets& triangles) {
    Chamber all{glm::dvec3(INFINITY), glm::dvec3(-INFINITY)};
    for (const auto& corners : triangles)
        for (const glm::dvec3& corner : all.faces.emplace_back(corners.begin(), corners.end())) {
            all.min = glm::min(all.min, corner);
            all.max = glm::max(all.max, corner);
        }
    const double room = 1e-4 * glm::distance(all.min, all.max);
    all.min -= room;
    all.max += room;
    wrapChamber(all, triangles);
    std::vector<Corners> pieces;
    addPieces(all, triangles, 5, all.volume / 500, pieces);
    return pieces;
}

} // namespace tilth
