#include "render/Atmosphere.h"

#include <numbers>

namespace tilth {
namespace {

// Kilometres.
constexpr float earthRadius = 6360;
constexpr float airDepth = 60;
constexpr glm::vec2 scaleHeights(8, 1.2f); // Of air, and of haze.
constexpr glm::vec3 airScattering(0.0058f, 0.0135f, 0.0331f);
constexpr glm::vec3 ozoneAbsorption(0.0012f, 0.0018f, 0.0002f); // As if it were mixed into the air.

/// Calls `visit(place, amounts)` with the air and haze in each step out of the atmosphere. Steps lengthen as
/// it thins.
template <class Visit>
void marchOut(glm::vec3 from, glm::vec3 way, int steps, Visit visit) {
    const float ahead = glm::dot(from, way);
    const float top = earthRadius + airDepth;
    const float length = std::sqrt(std::max(ahead * ahead - glm::dot(from, from) + top * top, 0.0f)) - ahead;
    for (int step = 0; step < steps; ++step) {
        const float share = (float(step) + 0.5f) / float(steps);
        const glm::vec3 place = from + way * length * share * share;
        visit(place, glm::exp(-std::max(glm::length(place) - earthRadius, -30.0f) / scaleHeights) * length *
                         2.0f * share / float(steps));
    }
}

glm::vec3 skyTowards(glm::vec3 way, glm::vec3 sun, float hazeScattering) {
    constexpr float forwards = 0.7f;
    const float cosine = glm::dot(way, sun);
    const float airPhase = 0.75f * (1 + cosine * cosine);
    const float hazePhase =
        (1 - forwards * forwards) / std::pow(1 + forwards * forwards - 2 * forwards * cosine, 1.5f);
    const auto lossIn = [&](glm::vec2 amounts) {
        return (airScattering + ozoneAbsorption) * amounts.x + 1.1f * hazeScattering * amounts.y;
    };
    // Light that has been scattered before comes from all round, and keeps the horizon from turning yellow.
    const glm::vec3 again =
        glm::vec3(0.27f, 0.56f, 0.95f) * (0.08f + std::sqrt(std::max(sun.y, 0.0f))) * 0.8f;
    glm::vec3 light(0);
    glm::vec3 clear(1);
    marchOut({0, earthRadius + 0.2f, 0}, way, 14, [&](glm::vec3 place, glm::vec2 amounts) {
        glm::vec2 crossed(0);
        marchOut(place, sun, 6, [&](glm::vec3, glm::vec2 more) { crossed += more; });
        const glm::vec3 byAir = airScattering * amounts.x;
        const float byHaze = hazeScattering * amounts.y;
        const glm::vec3 scattered =
            glm::exp(-lossIn(crossed)) * (byAir * airPhase + byHaze * hazePhase) + again * (byAir + byHaze);
        const glm::vec3 loss = lossIn(amounts) + 1e-4f;
        light += clear * scattered * (1.0f - glm::exp(-loss)) / loss;
        clear *= glm::exp(-loss);
    });
    return light;
}

} // namespace

Atmosphere Atmosphere::of(float sunHeight, float haze) {
    constexpr int side = 32;
    const glm::vec3 sun(std::sqrt(std::max(1 - sunHeight * sunHeight, 0.0f)), sunHeight, 0);
    Atmosphere sky{{side, side}};
    glm::vec4 sum(0);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = (glm::vec2(x, y) + 0.5f) / float(side);
            const float up = place.y * place.y;
            const float bearing = 2 * std::asin(place.x);
            const float level = std::sqrt(1 - up * up);
            sky.radiance(x, y) = skyTowards({level * std::cos(bearing), up, level * std::sin(bearing)}, sun,
                                            0.002f + 0.04f * haze * haze);
            sum += glm::vec4(sky.radiance(x, y), 1) * up * place.y / std::sqrt(1 - place.x * place.x);
        }
    sky.onLevelGround = glm::vec3(sum) / sum.w;
    return sky;
}

} // namespace tilth
