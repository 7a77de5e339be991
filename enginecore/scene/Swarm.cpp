#include "base/Text.h"
#include "scene/SoftBodies.h"

#include <fmt/ranges.h>
#include <map>
#include <numbers>
#include <ranges>

namespace tilth {

namespace {

glm::ivec3 cellsOver(glm::dvec3 size, int segments, int least) {
    return glm::max(glm::ivec3(glm::round(size * double(segments) / std::max({size.x, size.y, size.z}))),
                    least);
}

template <class Body>
Swarm withSoftness(Swarm swarm, const Body& body, double linkStiffness) {
    swarm.mass = body.mass / double(swarm.size());
    swarm.stiffness = linkStiffness;
    swarm.damping = body.damping;
    swarm.friction = body.friction;
    swarm.meetsItself = body.meetsItself;
    swarm.fastening = body.fastening;
    swarm.colour = body.colour;
    return swarm;
}

/// Quads over a grid of new vertices, with smooth normals.
template <class Place>
void addPatch(Mesh& mesh, int columns, int rows, Place placeAt) {
    const auto first = std::uint32_t(mesh.vertices.size());
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const glm::dvec3 normal = glm::cross(
                placeAt(std::min(column + 1, columns - 1), row) - placeAt(std::max(column - 1, 0), row),
                placeAt(column, std::min(row + 1, rows - 1)) - placeAt(column, std::max(row - 1, 0)));
            const auto at = first + std::uint32_t(row * columns + column);
            mesh.vertices.push_back({placeAt(column, row),
                                     glm::length(normal) > 0 ? glm::normalize(normal) : glm::dvec3(0, 1, 0),
                                     {float(column) / float(columns - 1), 1 - float(row) / float(rows - 1)}});
            if (row + 1 < rows && column + 1 < columns)
                mesh.indices.insert(mesh.indices.end(),
                                    {at, at + 1, at + columns + 1, at, at + columns + 1, at + columns});
        }
}

void addTube(Mesh& mesh, const std::vector<glm::dvec3>& line, double radius) {
    constexpr int sides = 8;
    std::vector<glm::dmat2x3> axes;
    glm::dvec3 aside(0.1, 0.3, 0.9);
    for (size_t at = 0; at < line.size(); ++at) {
        const glm::dvec3 along = glm::normalize(line[std::min(at + 1, line.size() - 1)] -
                                                line[std::max<size_t>(at, 1) - 1] + 1e-12);
        aside = glm::normalize(aside - along * glm::dot(aside, along) + 1e-12);
        axes.emplace_back(aside, glm::cross(along, aside));
    }
    addPatch(mesh, sides + 1, int(line.size()), [&](int side, int at) {
        const double angle = side * 2 * std::numbers::pi / sides;
        return line[at] + axes[at] * glm::dvec2(std::cos(angle), std::sin(angle)) * radius;
    });
}

/// Its particles stand in the middles of cells, so its skin lies half a cell further out.
void addBlock(Mesh& mesh, const std::vector<glm::dvec3>& points, glm::ivec3 counts) {
    const auto pointAt = [&](glm::ivec3 cell) {
        return points[cell.x + counts.x * (cell.y + counts.y * cell.z)];
    };
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int across = (axis + 2 - face % 2) % 3;
        const int up = 3 - axis - across;
        addPatch(mesh, counts[across], counts[up], [&](int column, int row) {
            glm::ivec3 cell{};
            std::tie(cell[axis], cell[across], cell[up]) =
                std::tuple(face % 2 * (counts[axis] - 1), column, row);
            glm::dvec3 place = pointAt(cell);
            for (int way = 0; way < 3; ++way) {
                glm::ivec3 inner = cell;
                inner[way] += int(cell[way] == 0) - int(cell[way] == counts[way] - 1);
                place += (pointAt(cell) - pointAt(inner)) / 2.0;
            }
            return place;
        });
    }
}

void addDrops(Mesh& mesh, const std::vector<glm::dvec3>& points, double radius) {
    constexpr std::array<std::uint32_t, 60> faces{
        0, 4, 1, 0, 1, 9, 0, 9, 11, 0, 11, 2, 0, 2,  4, 1, 4, 3,  1, 3, 5, 1, 5, 9,  2, 8,  4,  2, 11, 7,
        2, 7, 8, 3, 4, 8, 3, 8, 6,  3, 6,  5, 5, 10, 9, 5, 6, 10, 6, 8, 7, 6, 7, 10, 7, 11, 10, 9, 10, 11};
    constexpr float a = 0.5257f;
    constexpr float b = 0.8507f;
    constexpr std::array<glm::vec3, 12> corners{{{0, a, b},
                                                 {a, b, 0},
                                                 {-b, 0, a},
                                                 {0, a, -b},
                                                 {-a, b, 0},
                                                 {b, 0, -a},
                                                 {0, -a, -b},
                                                 {-a, -b, 0},
                                                 {-b, 0, -a},
                                                 {b, 0, a},
                                                 {a, -b, 0},
                                                 {0, -a, b}}};
    for (const glm::dvec3& point : points) {
        const auto first = std::uint32_t(mesh.vertices.size());
        for (const glm::vec3& corner : corners)
            mesh.vertices.push_back({glm::vec3(point) + corner * float(radius), corner});
        for (size_t corner = faces.size(); corner-- > 0;)
            mesh.indices.push_back(first + faces[corner]);
    }
}

} // namespace

std::optional<Swarm> Swarm::of(const Settings& settings) {
    if (const auto* rope = settings.as<Rope>()) {
        const double length = std::max(rope->length, glm::length(rope->end));
        const double share = length / (rope->segments + 1);
        return withSoftness({.form = Form::Row,
                             .counts = {rope->segments + 1, 1, 1},
                             .spacing = glm::dvec3(length / rope->segments),
                             .radius = rope->radius,
                             .bulk = std::numbers::pi * rope->radius * rope->radius * share,
                             .airArea = 2.4 * rope->radius * share,
                             .end = rope->end},
                            *rope, rope->stiffness * rope->segments / length);
    }
    if (const auto* cloth = settings.as<Cloth>()) {
        const glm::ivec2 cells = cellsOver({cloth->width, cloth->height, 0}, cloth->segments, 1);
        const glm::dvec2 spacing = glm::dvec2(cloth->width, cloth->height) / glm::dvec2(cells);
        const double count = (cells.x + 1) * (cells.y + 1);
        constexpr double fibreDensity = 1100;
        return withSoftness({.form = Form::Sheet,
                             .counts = {cells + 1, 1},
                             .spacing = {spacing, spacing.x},
                             .radius = std::max(spacing.x, spacing.y) / 3,
                             .bulk = cloth->mass / fibreDensity / count,
                             .airArea = 1.2 * cloth->width * cloth->height / count,
                             .bending = cloth->bending},
                            *cloth, cloth->stiffness);
    }
    if (const auto* jelly = settings.as<Jelly>()) {
        const glm::ivec3 cells = cellsOver(jelly->size, jelly->segments, 2);
        const glm::dvec3 spacing = jelly->size / glm::dvec3(cells);
        const double bulk = spacing.x * spacing.y * spacing.z;
        // With equal links along edges and across faces, a cubic lattice has a modulus of 2.5 links to the
        // metre.
        return withSoftness({.form = Form::Block,
                             .counts = cells,
                             .spacing = spacing,
                             .radius = std::min({spacing.x, spacing.y, spacing.z}) / 2,
                             .bulk = bulk,
                             .airArea = std::cbrt(bulk * bulk) / jelly->segments},
                            *jelly, jelly->stiffness * std::cbrt(bulk) / 2.5);
    }
    if (const auto* liquid = settings.as<Liquid>()) {
        const glm::ivec3 cells = cellsOver(liquid->size, liquid->segments, 1);
        const double bulk =
            liquid->size.x * liquid->size.y * liquid->size.z / (double(cells.x) * cells.y * cells.z);
        return Swarm{.form = Form::Drops,
                     .counts = cells,
                     .spacing = liquid->size / glm::dvec3(cells),
                     .radius = std::cbrt(bulk) / 2,
                     .mass = liquid->density * bulk,
                     .bulk = bulk,
                     .damping = liquid->viscosity,
                     .colour = liquid->colour};
    }
    return std::nullopt;
}

std::vector<glm::dvec3> Swarm::points(const glm::dmat4& toWorld, glm::dvec3 sag) const {
    const glm::dvec3 origin = toWorld[3];
    const glm::dquat turn = rotationOf(toWorld);
    std::vector<glm::dvec3> all;
    if (form != Form::Row) {
        for (int index = 0; index < int(size()); ++index) {
            const glm::ivec3 cell(index % counts.x, index / counts.x % counts.y,
                                  index / (counts.x * counts.y));
            all.push_back(origin + turn * ((glm::dvec3(cell) - glm::dvec3(counts - 1) / 2.0) * spacing));
        }
        return all;
    }
    // Along the arc whose pieces have their true length. Each turns by the same angle.
    const double pieces = counts.x - 1;
    Range angle{0, 2 * std::numbers::pi / pieces};
    for (int round = 0; round < 60; ++round) {
        const double middle = (angle.min + angle.max) / 2;
        (spacing.x * std::sin(pieces * middle / 2) / std::sin(middle / 2) > glm::length(end) ? angle.min
                                                                                             : angle.max) =
            middle;
    }
    const glm::dvec3 along = glm::length(end) > 0 ? glm::normalize(turn * end) : glm::dvec3(1, 0, 0);
    sag += glm::dvec3(1e-6, 0, 1e-9); // For one that lies along the sag.
    sag = glm::normalize(sag - along * glm::dot(sag, along));
    all.push_back(origin);
    for (int piece = 0; piece < pieces; ++piece) {
        const double slope = angle.min * ((pieces - 1) / 2 - piece);
        all.push_back(all.back() + (along * std::cos(slope) + sag * std::sin(slope)) * spacing.x);
    }
    return all;
}

Result<std::vector<size_t>> Swarm::particlesAt(std::string_view places) const {
    using Sides = std::map<std::string_view, std::pair<int, bool>>;
    Sides sides =
        form == Form::Row
            ? Sides{{"start", {0, false}}, {"end", {0, true}}}
            : Sides{{"left", {0, false}}, {"right", {0, true}}, {"bottom", {1, false}}, {"top", {1, true}}};
    if (form == Form::Block)
        sides.insert({{"front", {2, false}}, {"back", {2, true}}});
    std::vector<size_t> found;
    for (const std::string_view place : words(places, " ,")) {
        glm::ivec3 from(0);
        glm::ivec3 to = counts - 1;
        for (const std::string_view side : split(place, '-')) {
            if (!sides.contains(side))
                return fail("'{:.40}' is not one of {}{}", place, fmt::join(sides | std::views::keys, ", "),
                            form == Form::Row ? "" : ", or several of them with hyphens between");
            const auto [axis, isFar] = sides.at(side);
            from[axis] = to[axis] = isFar ? counts[axis] - 1 : 0;
        }
        for (int z = from.z; z <= to.z; ++z)
            for (int y = from.y; y <= to.y; ++y)
                for (int x = from.x; x <= to.x; ++x)
                    found.push_back(x + counts.x * (y + size_t(counts.y) * z));
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Mesh Swarm::mesh(std::span<const glm::dvec3> points, glm::dvec3 origin) const {
    std::vector<glm::dvec3> own(points.size());
    std::ranges::transform(points, own.begin(), [&](const glm::dvec3& point) { return point - origin; });
    Mesh made;
    if (form == Form::Row)
        addTube(made, own, radius);
    else if (form == Form::Sheet)
        addPatch(made, counts.x, counts.y, [&](int column, int row) { return own[column + row * counts.x]; });
    else if (form == Form::Block)
        addBlock(made, own, counts);
    else
        addDrops(made, own, 1.7 * radius);
    return made;
}

} // namespace tilth
