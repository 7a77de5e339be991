#include "exporters/TerrainMesh.h"

#include "geo/Delaunay.h"
#include "spatial/Box.h"
#include "terrain/Slope.h"

namespace tilth {
namespace {

/// The sample in or on a triangle that is farthest from its plane.
Misfit worstSample(const Heights& heights, const GridTriangle& corners) {
    const auto& [a, b, c] = corners;
    const auto side = [](glm::ivec2 from, glm::ivec2 to, glm::ivec2 point) {
        return cross(Point(to - from), Point(point - from));
    };
    const double area = side(a, b, c);
    const glm::dvec3 cornerHeights(heights(a.x, a.y), heights(b.x, b.y), heights(c.x, c.y));
    Misfit worst;
    for (int y = std::min({a.y, b.y, c.y}); y <= std::max({a.y, b.y, c.y}); ++y) {
        double west = INFINITY;
        double east = -INFINITY;
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
            if (from.y != to.y && (y - from.y) * (y - to.y) <= 0) {
                const double x = from.x + double(to.x - from.x) * (y - from.y) / (to.y - from.y);
                west = std::min(west, x);
                east = std::max(east, x);
            }
        for (int x = int(std::ceil(west - 1e-9)); x <= east + 1e-9; ++x) {
            const glm::ivec2 point(x, y);
            const double plane =
                glm::dot(cornerHeights, {side(b, c, point), side(c, a, point), side(a, b, point)}) / area;
            if (const double error = std::abs(heights(x, y) - plane); error > worst.error)
                worst = {error, point};
        }
    }
    return worst;
}

/// The grid's corners, and every sample on either side of a void's edge, so that no triangle crosses that
/// edge.
std::vector<glm::ivec2> fixedSamples(const Heights& heights) {
    std::vector<glm::ivec2> samples;
    const glm::ivec2 last(heights.columns() - 1, heights.rows() - 1);
    for (int y = 0; y <= last.y; ++y)
        for (int x = 0; x <= last.x; ++x) {
            bool fixed = x % last.x == 0 && y % last.y == 0;
            const bool isVoid = std::isnan(heights(x, y));
            for (int near = 0; near < 9 && !fixed; ++near)
                fixed = std::isnan(heights(std::clamp(x + near % 3 - 1, 0, last.x),
                                           std::clamp(y + near / 3 - 1, 0, last.y))) != isVoid;
            if (fixed)
                samples.emplace_back(x, y);
        }
    return samples;
}

std::vector<GridTriangle> everyTriangle(const GridShape& shape) {
    std::vector<GridTriangle> triangles;
    for (int y = 0; y + 1 < shape.rows; ++y)
        for (int x = 0; x + 1 < shape.columns; ++x) {
            triangles.push_back({{{x, y}, {x + 1, y}, {x + 1, y + 1}}});
            triangles.push_back({{{x, y}, {x + 1, y + 1}, {x, y + 1}}});
        }
    return triangles;
}

} // namespace

Result<Mesh> meshTerrain(const Heights& heights, const GridShape& shape, double error,
                         const GridShape& texture, const Job& job) {
    TILTH_TRY(const std::vector<GridTriangle> triangles,
              error == 0
                  ? everyTriangle(shape)
                  : refineDelaunay(
                        fixedSamples(heights), error,
                        [&](const GridTriangle& corners) { return worstSample(heights, corners); }, job));
    Mesh mesh;
    Grid<std::uint32_t> vertexAt(shape.columns, shape.rows, UINT32_MAX);
    for (const GridTriangle& corners : triangles) {
        if (std::ranges::any_of(corners,
                                [&](glm::ivec2 sample) { return std::isnan(heights(sample.x, sample.y)); }))
            continue;
        // Rows count southwards, so what is anticlockwise on the grid is clockwise from above.
        for (const glm::ivec2 sample : {corners[0], corners[2], corners[1]}) {
            std::uint32_t& index = vertexAt(sample.x, sample.y);
            if (index == UINT32_MAX) {
                index = std::uint32_t(mesh.vertices.size());
                const Point place = shape.pointAt(sample.x, sample.y);
                const glm::dvec3 normal = normalOf(gradientAt(heights, shape, sample.x, sample.y));
                mesh.vertices.push_back(
                    {toWorld(place, heights(sample.x, sample.y)), toWorld(normal, normal.z),
                     (texture.sampleAt(place) + 0.5) / glm::dvec2(texture.columns, texture.rows)});
            }
            mesh.indices.push_back(index);
        }
    }
    if (mesh.indices.empty())
        return fail("the terrain is all voids");
    return mesh;
}

void closeTerrain(Mesh& mesh, float floor) {
    Box box;
    for (const Vertex& vertex : mesh.vertices)
        box.add(vertex.position);
    std::vector<std::uint32_t> rim;
    for (std::uint32_t index = 0; index < mesh.vertices.size(); ++index)
        if (const glm::vec3 p = mesh.vertices[index].position;
            p.x == box.min.x || p.x == box.max.x || p.z == box.min.z || p.z == box.max.z)
            rim.push_back(index);
    std::ranges::sort(rim, {}, [&](std::uint32_t index) {
        const Point place = toMap(mesh.vertices[index].position);
        return std::atan2(place.y, place.x);
    });

    const auto centre = std::uint32_t(mesh.vertices.size());
    mesh.vertices.push_back({{0, floor, 0}});
    for (std::uint32_t step = 0; step < rim.size(); ++step) {
        const glm::vec3 top = mesh.vertices[rim[step]].position;
        mesh.vertices.push_back({{top.x, floor, top.z}});
        const auto next = std::uint32_t((step + 1) % rim.size());
        const std::uint32_t foot = centre + 1 + step;
        const std::uint32_t nextFoot = centre + 1 + next;
        mesh.indices.insert(mesh.indices.end(), {rim[step], foot, nextFoot, rim[step], nextFoot, rim[next],
                                                 centre, nextFoot, foot});
    }
}

} // namespace tilth
