#pragma once

#include "base/Colour.h"

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tilth {

struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec2 uv{};
    Colour colour{255, 255, 255};
    glm::vec2 secondUv{};
};

/// Triangles, anticlockwise when seen from outside.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    size_t triangles() const { return indices.size() / 3; }
};

/// Adds the solid made by turning a profile of (radius, height) points, bottom first, about the Y axis.
void addLathe(Mesh& mesh, std::span<const glm::vec2> profile, int sides, Colour colour);

/// Gives the new vertices.
std::span<Vertex> append(Mesh& mesh, const Mesh& more);
/// Its normal stays at right angles to the surface, with unit length.
void transform(Vertex& vertex, const glm::mat4& matrix);

} // namespace tilth
