#include "scene/Primitives.h"

#include "base/Random.h"
#include "spatial/Rotation.h"

#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace tilth {

namespace {

/// Joins rings about the Y axis, each a radius, a height, and the outward and upward parts of its normal.
void addRings(Mesh& mesh, const std::vector<glm::vec4>& rings, int sides) {
    const auto first = std::uint32_t(mesh.vertices.size());
    const std::uint32_t stride = sides + 1;
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring)
        for (int side = 0; side <= sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * float(side % sides) / float(sides);
            const glm::vec3 out(-std::sin(angle), 0, -std::cos(angle));
            const glm::vec4 at = rings[ring];
            const glm::vec3 position = out * at.x + glm::vec3(0, at.y, 0);
            const bool isLid = at.z == 0 && rings.size() == 2;
            mesh.vertices.push_back(
                {position, glm::normalize(out * at.z + glm::vec3(0, at.w, 0)),
                 isLid ? glm::vec2(position.x, position.z) + 0.5f
                       : glm::vec2(float(side) / float(sides), 1 - float(ring) / float(rings.size() - 1))});
            if (side == sides || ring + 1 == rings.size())
                continue;
            const std::uint32_t here = first + ring * stride + side;
            if (at.x > 0)
                mesh.indices.insert(mesh.indices.end(), {here, here + 1, here + stride + 1});
            if (rings[ring + 1].x > 0)
                mesh.indices.insert(mesh.indices.end(), {here, here + stride + 1, here + stride});
        }
}

Mesh taperedMesh(float topRadius, int sides) {
    Mesh mesh;
    addRings(mesh, {{0, -0.5, 0, -1}, {0.5, -0.5, 0, -1}}, sides);
    addRings(mesh, {{0.5, -0.5, 1, 0.5 - topRadius}, {topRadius, 0.5, 1, 0.5 - topRadius}}, sides);
    if (topRadius > 0)
        addRings(mesh, {{topRadius, 0.5, 0, 1}, {0, 0.5, 0, 1}}, sides);
    return mesh;
}

} // namespace

Mesh boxMesh() {
    Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
        const auto first = std::uint32_t(mesh.vertices.size());
        for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)})
            mesh.vertices.push_back(
                {normal / 2.0f + glm::cross(up, normal) * (uv.x - 0.5f) + up * (0.5f - uv.y), normal, uv});
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return mesh;
}

Mesh sphereMesh(int sides) {
    const int steps = sides / 2;
    std::vector<glm::vec4> rings(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const float angle = std::numbers::pi_v<float> * float(step) / float(steps);
        const glm::vec2 normal(step % steps == 0 ? 0 : std::sin(angle), -std::cos(angle));
        rings[step] = {normal / 2.0f, normal};
    }
    Mesh mesh;
    addRings(mesh, rings, sides);
    return mesh;
}

Mesh cylinderMesh(int sides) {
    return taperedMesh(0.5, sides);
}

Mesh coneMesh(int sides) {
    return taperedMesh(0, sides);
}

void addSolid(Mesh& mesh, const Mesh& solid, Colour colour, glm::vec3 centre, glm::vec3 size,
              glm::vec3 degrees) {
    const glm::mat4 placing = glm::scale(
        glm::translate(glm::mat4(1), centre) * glm::mat4(glm::mat4_cast(rotationFromDegrees(degrees))), size);
    for (Vertex& vertex : append(mesh, solid)) {
        transform(vertex, placing);
        vertex.colour = colour;
    }
}

Mesh lumpMesh(std::uint64_t seed, float roughness) {
    const Mesh ball = sphereMesh(8);
    Mesh lump;
    for (size_t at = 0; at < ball.indices.size(); at += 3) {
        std::array<glm::vec3, 3> corners{};
        for (int corner = 0; corner < 3; ++corner) {
            // Seeded by the place, so that faces which share a corner move it alike.
            const glm::vec3 position = ball.vertices[ball.indices[at + corner]].position;
            const glm::ivec3 key(glm::round(position * 100.0f));
            Random random(scramble(seed) + key.x + 1000 * key.y + 1'000'000 * key.z);
            corners[corner] = position + roughness * glm::vec3{random.between(-1, 1), random.between(-1, 1),
                                                               random.between(-1, 1)};
        }
        for (const glm::vec3 corner : corners) {
            lump.indices.push_back(std::uint32_t(lump.vertices.size()));
            lump.vertices.push_back(
                {corner, glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]))});
        }
    }
    return lump;
}

} // namespace tilth
