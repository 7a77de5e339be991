#pragma once

#include "base/Mesh.h"

namespace tilth {

// Each fills a cube of one metre round the origin, and has texture coordinates.

Mesh boxMesh();
Mesh sphereMesh(int sides = 32);
Mesh cylinderMesh(int sides = 32);
Mesh coneMesh(int sides = 32);

/// Adds a copy in one colour: scaled to `size`, turned by `degrees`, and with its middle at `centre`.
void addSolid(Mesh& mesh, const Mesh& solid, Colour colour, glm::vec3 centre, glm::vec3 size,
              glm::vec3 degrees = {});
/// A rough ball with flat faces, for stones and crowns.
Mesh lumpMesh(std::uint64_t seed, float roughness);

} // namespace tilth
