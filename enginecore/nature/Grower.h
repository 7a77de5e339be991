#pragma once

#include "base/Asset.h"
#include "base/Random.h"
#include "nature/Foliage.h"

namespace tilth {

/// Puts a plant together from limbs and sprays of leaves. Metres, with Y up and the root at the origin.
class Grower {
public:
    explicit Grower(std::uint64_t seed) : random_(seed) {}

    /// A parabola.
    struct Arc {
        glm::vec3 from;
        glm::vec3 to;
        glm::vec3 bow{}; ///< Of its middle.

        glm::vec3 at(float share) const { return glm::mix(from, to, share) + 4 * share * (1 - share) * bow; }
    };
    /// The mass of leaves, as whose surface each spray is lit. Those deep inside are darker.
    struct Crown {
        glm::vec3 middle;
        glm::vec3 radii;
        float upwards = 0.4f; ///< How far all normals lean up.
        float darkest = 0.35f;
    };

    void addLimb(const Arc& arc, glm::vec2 radii, glm::ivec2 sidesAndPieces, Colour colour = {255, 255, 255});
    /// `aside` reaches from its midrib to one edge.
    void addSpray(const Arc& arc, glm::vec3 aside, int pieces, const Crown& crown, glm::vec3 cluster = {});
    Asset finish(Foliage leaves, Foliage bark = Foliage::Bark) &&;

    float between(float low, float high) { return float(random_.between(low, high)); }
    /// Of unit length.
    glm::vec3 anyWay();
    /// Level, and of unit length.
    static glm::vec3 bearing(float radians) { return {std::sin(radians), 0, std::cos(radians)}; }

private:
    Random random_;
    Mesh wood_;
    Mesh leaves_;
};

/// Triangles over the last `rows` x `columns` vertices.
void joinLastRows(Mesh& mesh, int columns, int rows);

} // namespace tilth
