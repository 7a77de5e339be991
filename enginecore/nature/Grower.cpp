#include "nature/Grower.h"

namespace tilth {

void joinLastRows(Mesh& mesh, int columns, int rows) {
    const auto first = std::uint32_t(mesh.vertices.size() - size_t(columns) * rows);
    const auto stride = std::uint32_t(columns);
    for (int y = 0; y + 1 < rows; ++y)
        for (int x = 0; x + 1 < columns; ++x) {
            const std::uint32_t at = first + y * columns + x;
            mesh.indices.insert(mesh.indices.end(),
                                {at, at + 1, at + stride + 1, at, at + stride + 1, at + stride});
        }
}

glm::vec3 Grower::anyWay() {
    const float up = between(-1, 1);
    return bearing(between(0, 6.2832f)) * std::sqrt(1 - up * up) + glm::vec3(0, up, 0);
}

void Grower::addLimb(const Arc& arc, glm::vec2 radii, glm::ivec2 sidesAndPieces, Colour colour) {
    const int sides = sidesAndPieces.x;
    const int pieces = sidesAndPieces.y;
    const glm::vec3 chord = arc.to - arc.from;
    const glm::vec3 aside = glm::normalize(glm::cross(chord, glm::vec3(0.71f, 0.01f, 0.7f)));
    for (int piece = 0; piece <= pieces; ++piece) {
        const float share = float(piece) / float(pieces);
        const glm::vec3 other =
            glm::normalize(glm::cross(arc.at(share + 0.01f) - arc.at(share - 0.01f), aside));
        const float flare = piece == 0 && pieces > 3 ? 1.35f : 1;
        for (int side = 0; side <= sides; ++side) {
            const float round = float(side) / float(sides);
            const glm::vec3 out =
                glm::normalize(aside * std::cos(6.2832f * round) + other * std::sin(6.2832f * round));
            wood_.vertices.push_back({arc.at(share) + out * flare * glm::mix(radii.x, radii.y, share),
                                      out,
                                      {round, share * glm::length(chord) / (7 * radii.x)},
                                      colour});
        }
    }
    joinLastRows(wood_, sides + 1, pieces + 1);
}

void Grower::addSpray(const Arc& arc, glm::vec3 aside, int pieces, const Crown& crown, glm::vec3 cluster) {
    const float blue = between(0.7f, 1);
    const float green = between(0.88f, 1);
    const glm::vec3 tone(between(0.8f, 1), green, blue);
    for (int piece = 0; piece <= pieces; ++piece)
        for (const float side : {-1.0f, 1.0f}) {
            const float share = float(piece) / float(pieces);
            const glm::vec3 position = arc.at(share) + side * aside;
            const glm::vec3 out = (position - crown.middle) / crown.radii;
            const glm::vec3 local =
                cluster == glm::vec3(0) ? cluster : 0.6f * glm::normalize(position - cluster);
            const float light =
                glm::mix(crown.darkest, 1.0f,
                         glm::smoothstep(0.25f, 1.05f, glm::length(out) + 0.25f * out.y + 0.3f * local.y));
            leaves_.vertices.push_back({position,
                                        glm::normalize(out + local + glm::vec3(0, crown.upwards, 0)),
                                        {0.5f + 0.495f * side, 0.99f - 0.98f * share},
                                        fromLinear(tone * light)});
        }
    joinLastRows(leaves_, 2, pieces + 1);
}

Asset Grower::finish(Foliage leaves, Foliage bark) && {
    Asset asset;
    if (!leaves_.indices.empty())
        asset.parts.push_back({std::move(leaves_), {.colourMap = {pictureOf(leaves)}}});
    if (!wood_.indices.empty())
        asset.parts.push_back(
            {std::move(wood_), {.colourMap = {bark < Foliage::Bark ? nullptr : pictureOf(bark)}}});
    return asset;
}

} // namespace tilth
