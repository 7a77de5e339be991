#include "physics/Scenery.h"

namespace tilth {

namespace {

/// The half of a cell that lies north-east or south-west of its diagonal.
std::optional<Triangle> halfOfCell(const Ground& ground, glm::ivec2 cell, bool northEast) {
    const auto corner = [&](int east, int south) {
        return toWorld(ground.shape().pointAt(cell.x + east, cell.y + south),
                       ground.surface()(cell.x + east, cell.y + south));
    };
    const Triangle triangle = northEast ? Triangle{corner(0, 0), corner(1, 1), corner(1, 0)}
                                        : Triangle{corner(0, 0), corner(0, 1), corner(1, 1)};
    return std::isnan(triangle[0].y + triangle[1].y + triangle[2].y) ? std::nullopt : std::optional(triangle);
}

glm::ivec2 cellAt(const GridShape& shape, Point place) {
    return glm::clamp(shape.sampleAt(place), glm::dvec2(0), glm::dvec2(shape.columns - 2, shape.rows - 2));
}

} // namespace

std::optional<Triangle> Scenery::groundTriangleAt(Point place) const {
    if (!ground || !ground->shape().extent().contains(place))
        return std::nullopt;
    const glm::ivec2 cell = cellAt(ground->shape(), place);
    const glm::dvec2 part = ground->shape().sampleAt(place) - glm::dvec2(cell);
    return halfOfCell(*ground, cell, part.x > part.y);
}

void Scenery::forGroundTriangles(const Box& box, const Visit& visit) const {
    if (!ground || !ground->bounds().overlaps(box))
        return;
    const glm::ivec2 first = cellAt(ground->shape(), toMap(box.min));
    const glm::ivec2 last = cellAt(ground->shape(), toMap(box.max));
    for (int row = first.y; row <= last.y; ++row)
        for (int column = first.x; column <= last.x; ++column)
            for (const bool northEast : {true, false})
                if (const auto triangle = halfOfCell(*ground, {column, row}, northEast);
                    triangle && std::ranges::max(*triangle, {}, [](const glm::dvec3& corner) {
                                    return corner.y;
                                }).y >= box.min.y)
                    visit(*triangle);
}

} // namespace tilth
