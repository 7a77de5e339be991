#include "base/Mesh.h"

#include <cmath>
#include <numbers>

namespace tilth {

void addLathe(Mesh& mesh, std::span<const glm::vec2> profile, int sides, Colour colour) {
    for (size_t step = 0; step + 1 < profile.size(); ++step) {
        const glm::vec2 along = glm::normalize(profile[step + 1] - profile[step]);
        const auto first = std::uint32_t(mesh.vertices.size());
        for (int side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * side / sides;
            const glm::vec3 out(std::cos(angle), 0, -std::sin(angle));
            const glm::vec3 up(0, 1, 0);
            for (const glm::vec2 point : {profile[step], profile[step + 1]})
                mesh.vertices.push_back(
                    {out * point.x + up * point.y, out * along.y - up * along.x, {}, colour});
            const std::uint32_t here = first + 2 * side;
            const std::uint32_t next = first + 2 * ((side + 1) % sides);
            mesh.indices.insert(mesh.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
        }
    }
}

std::span<Vertex> append(Mesh& mesh, const Mesh& more) {
    const auto first = std::uint32_t(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), more.vertices.begin(), more.vertices.end());
    for (const std::uint32_t index : more.indices)
        mesh.indices.push_back(first + index);
    return std::span(mesh.vertices).subspan(first);
}

void transform(Vertex& vertex, const glm::mat4& matrix) {
    const glm::vec3 normal = glm::normalize(vertex.normal * glm::inverse(glm::mat3(matrix)));
    vertex.position = matrix * glm::vec4(vertex.position, 1);
    vertex.normal = std::isnan(normal.x) ? glm::vec3(0, 1, 0) : normal;
}

} // namespace tilth
