#include "evaluation/Roads.h"

#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"

namespace tilth {

namespace {

/// Of unit length.
Point headingOf(const Course& course, size_t at) {
    const Point along = course[std::min(at + 1, course.size() - 1)].place - course[at - int(at > 0)].place;
    return along / std::max(glm::length(along), 1e-9);
}

Point leftOf(const Course& course, size_t at) {
    const Point heading = headingOf(course, at);
    return {-heading.y, heading.x};
}

/// Its corners run anticlockwise.
void addFlatQuad(Mesh& mesh, const std::array<glm::vec3, 4>& corners, Colour colour) {
    const glm::vec3 normal = glm::cross(corners[2] - corners[0], corners[3] - corners[1]);
    if (glm::length(normal) == 0)
        return;
    const auto first = std::uint32_t(mesh.vertices.size());
    for (const glm::vec3& corner : corners)
        mesh.vertices.push_back({corner, glm::normalize(normal), {}, colour});
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

constexpr Colour concrete = Colour::fromHex(0xb4b0a6);
constexpr double deckThickness = 0.7;

void addPier(Mesh& mesh, const Course& course, size_t at) {
    const Station& station = course[at];
    const Point aside = leftOf(course, at) * station.half * 0.6;
    const Point ahead = headingOf(course, at) * 0.6;
    const std::array corners{-aside - ahead, ahead - aside, aside + ahead, aside - ahead};
    const double foot = station.ground - station.half - 1;
    const double top = station.bed - deckThickness / 2 - std::abs(station.tilt) * station.half * 0.6;
    for (size_t side = 0; side < corners.size(); ++side) {
        const Point from = station.place + corners[side];
        const Point to = station.place + corners[(side + 1) % corners.size()];
        addFlatQuad(mesh, {toWorld(from, foot), toWorld(to, foot), toWorld(to, top), toWorld(from, top)},
                    concrete);
    }
}

/// `overlap` carries the deck over the cell in which the ground falls away from it.
Mesh bridgesAlong(const Course& course, Colour surface, double overlap) {
    constexpr double parapet = 0.9;
    constexpr double wall = 0.3;
    constexpr double longestSpan = 30;
    // Round the section, from the deck's left edge: the side, metres beyond it, and metres up.
    constexpr std::array<glm::dvec3, 8> section{{{1, 0, 0.02},
                                                 {-1, 0, 0.02},
                                                 {-1, 0, parapet},
                                                 {-1, wall, parapet},
                                                 {-1, wall, -deckThickness},
                                                 {1, wall, -deckThickness},
                                                 {1, wall, parapet},
                                                 {1, 0, parapet}}};
    const auto isBridge = [&](size_t at) { return at < course.size() && course[at].endsBridge; };
    const auto cornerAt = [&](size_t at, size_t corner) {
        const Station& station = course[at];
        const glm::dvec3 offset = section[corner % section.size()];
        const double left = offset.x * (station.half + offset.y);
        const double ahead = isBridge(at) == isBridge(at + 1) ? 0 : isBridge(at) ? overlap : -overlap;
        const Station& inner = course[isBridge(at) ? at - 1 : at + 1];
        const double slope =
            inner.along == station.along ? 0 : (inner.bed - station.bed) / (inner.along - station.along);
        return glm::vec3(toWorld(station.place + leftOf(course, at) * left + headingOf(course, at) * ahead,
                                 station.bed + slope * ahead + left * station.tilt + offset.z));
    };
    Mesh mesh;
    for (size_t supported = 0, at = 1; at < course.size(); ++at) {
        if (!isBridge(at)) {
            supported = at;
            continue;
        }
        for (size_t side = 0; side < section.size(); ++side)
            addFlatQuad(mesh,
                        {cornerAt(at - 1, side), cornerAt(at - 1, side + 1), cornerAt(at, side + 1),
                         cornerAt(at, side)},
                        side == 0 ? surface : concrete);
        for (const size_t end : {at - 1, at})
            if (isBridge(end) != isBridge(end + 1)) {
                addFlatQuad(mesh, {cornerAt(end, 1), cornerAt(end, 2), cornerAt(end, 3), cornerAt(end, 4)},
                            concrete);
                addFlatQuad(mesh, {cornerAt(end, 5), cornerAt(end, 6), cornerAt(end, 7), cornerAt(end, 0)},
                            concrete);
            }
        if (isBridge(at + 1) && course[at].along - course[supported].along >= longestSpan &&
            course[at].bed - course[at].ground > 2)
            addPier(mesh, course, supported = at);
    }
    return mesh;
}

struct BridgedRoad {
    Id id;
    Colour colour;
    Derived<Earthworks> works;

    Hash hash() const { return Hash().add(std::uint64_t(id)).add(works.digest); }
};

Result<Objects> buildBridges(const Build<Objects>&, const std::vector<BridgedRoad>& roads,
                             const GridShape& shape) {
    std::vector<Object> objects;
    for (const BridgedRoad& road : roads) {
        Mesh mesh =
            bridgesAlong(road.works->course, road.colour, std::hypot(shape.cellWidth(), shape.cellDepth()));
        if (const size_t count = mesh.indices.size(); count > 0)
            objects.push_back({.model = std::make_shared<const Model>(std::move(mesh),
                                                                      std::vector<Surface>{{count}}, false),
                               .owner = road.id});
    }
    return Objects(std::move(objects));
}

} // namespace

std::vector<const Node*> roadsOf(const Project& project) {
    std::vector<const Node*> roads = splinesOf(project);
    std::erase_if(roads, [](const Node* node) {
        return node->as<SplineLayer>()->type != SplineLayer::Type::Road ||
               node->as<SplineLayer>()->blending.strength == 0;
    });
    return roads;
}

Result<Derived<Objects>> bridgesOf(const Query& query) {
    std::vector<BridgedRoad> roads;
    for (const Node* road : roadsOf(query.project))
        if (!road->as<SplineLayer>()->bridges.empty()) {
            TILTH_TRY(roads.emplace_back(road->id, road->as<SplineLayer>()->colour).works,
                      earthworksOf(query, *road));
        }
    return roads.empty() ? Derived<Objects>{}
                         : query.derive({query.onGrid("bridges")}, buildBridges, roads, query.shape);
}

Mesh roadSurface(const Course& course, const Ground& ground, const std::vector<Course>& joined, double lift,
                 double tile) {
    constexpr std::uint32_t strips = 4;
    Mesh mesh;
    std::vector<bool> isNeeded;
    for (size_t at = 0; at < course.size(); ++at)
        for (std::uint32_t step = 0; step <= strips; ++step) {
            const Station& station = course[at];
            const double u = double(step) / strips;
            const double left = station.half * (1 - 2 * u);
            const Point place = station.place + leftOf(course, at) * left;
            const bool isOnBridge =
                station.endsBridge || course[std::min(at + 1, course.size() - 1)].endsBridge;
            const double height = isOnBridge ? station.bed + left * station.tilt : ground.heightNear(place);
            mesh.vertices.push_back({toWorld(place, height + lift), {}, {u, station.along / tile}});
            isNeeded.push_back(isOnBridge || (ground.heightAt(place) &&
                                              std::ranges::none_of(joined, [&](const Course& other) {
                                                  const NearestOnCourse near = nearestOn(other, place);
                                                  return near.distance < near.half;
                                              })));
        }
    for (std::uint32_t corner = 0; corner + strips + 2 < mesh.vertices.size(); ++corner) {
        const std::array quad{corner, corner + 1, corner + strips + 2, corner + strips + 1};
        if (corner % (strips + 1) == strips ||
            std::ranges::none_of(quad, [&](std::uint32_t index) { return bool(isNeeded[index]); }))
            continue;
        mesh.indices.insert(mesh.indices.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
        const auto placeOf = [&](int index) { return mesh.vertices[quad[index]].position; };
        for (const std::uint32_t index : quad)
            mesh.vertices[index].normal += glm::cross(placeOf(2) - placeOf(0), placeOf(3) - placeOf(1));
    }
    return mesh;
}

Result<Warnings> roadWarnings(const Query& query) {
    Warnings warnings;
    const std::vector<const Node*> roads = roadsOf(query.project);
    for (const Node* node : roads)
        if (const SplineLayer& road = *node->as<SplineLayer>();
            !road.levels.empty() || !road.bridges.empty() || (road.joins && node != roads.front())) {
            TILTH_TRY(const auto works, earthworksOf(query, *node));
            if (std::ranges::any_of(works->course, [](const Station& at) {
                    return at.endsBridge && at.ground > at.bed + 1 && at.point != std::floor(at.point);
                }))
                warnings.push_back(fmt::format(
                    "a bridge of {} runs into the ground; raise its ends, or shorten it", node->name));
            if (works->steepest > road.grade + 0.5)
                warnings.push_back(fmt::format(
                    "{} climbs more steeply than its grade of {:g}%, to meet its heights or junctions",
                    node->name, road.grade));
        }
    return warnings;
}

} // namespace tilth
