#include "render/Lighting.h"

#include "base/Random.h"

namespace tilth {
namespace {

constexpr int noiseSide = 256;

/// Octaves of smooth noise that repeat at the edges, about 0 and mostly within 1.
Grid<float> tilingNoise(std::uint64_t seed, float persistence) {
    Random random(seed);
    Grid<float> sum(noiseSide, noiseSide);
    float amplitude = 0.6f;
    for (int cells = 8; cells < noiseSide; cells *= 2, amplitude *= persistence) {
        const Grid<float> lattice =
            Grid<float>(cells, cells).map([&](float) { return float(random.between(-1, 1)); });
        const glm::ivec2 shift{random.below(noiseSide),
                               random.below(noiseSide)}; // So that no two lattices line up.
        for (int y = 0; y < noiseSide; ++y)
            for (int x = 0; x < noiseSide; ++x) {
                const glm::vec2 place = glm::vec2(glm::ivec2(x, y) + shift) * (float(cells) / noiseSide);
                const glm::ivec2 cell(place);
                const glm::vec2 part = glm::smoothstep(0.0f, 1.0f, place - glm::vec2(cell));
                const auto at = [&](int east, int south) {
                    return lattice((cell.x + east) % cells, (cell.y + south) % cells);
                };
                sum(x, y) += amplitude * glm::mix(glm::mix(at(0, 0), at(1, 0), part.x),
                                                  glm::mix(at(0, 1), at(1, 1), part.x), part.y);
            }
    }
    return sum;
}

/// Red is soft noise for clouds and green rough noise for the ground. Blue and alpha are the slope of waves.
Grid<glm::u8vec4> noisePixels() {
    const Grid<float> soft = tilingNoise(1, 0.52f);
    const Grid<float> rough = tilingNoise(2, 0.8f);
    Grid<glm::u8vec4> pixels(noiseSide, noiseSide);
    for (int y = 0; y < noiseSide; ++y)
        for (int x = 0; x < noiseSide; ++x) {
            const glm::vec4 values(soft(x, y), 0.8f * rough(x, y),
                                   6 * (soft((x + 1) % noiseSide, y) - soft(x, y)),
                                   6 * (soft(x, (y + 1) % noiseSide) - soft(x, y)));
            pixels(x, y) = glm::clamp(values * 127.0f + 128.0f, 0.0f, 255.0f);
        }
    return pixels;
}

} // namespace

bool isSunlit(const DrawList& list, const Camera& camera) {
    return !camera.isMap() || list.daylight.lightsMap;
}

SkyColours SkyColours::of(const DrawList& list, const Camera& camera) {
    const glm::vec3 dayHorizon(0.66f, 0.76f, 0.86f);
    const glm::vec3 dayZenith(0.10f, 0.27f, 0.66f);
    if (!isSunlit(list, camera))
        return {{-0.5, 0.707, -0.5}, glm::vec3(0.93f), glm::vec3(0.34f), dayHorizon, dayZenith};

    const auto height = float(list.daylight.towardsSun.y);
    // A low sun shines through more air, which scatters the blue out of it. The eye makes up for part of the
    // loss.
    const float airMass = 1 / (std::max(height, 0.0f) + 0.06f);
    const glm::vec3 sun = 2.05f * glm::exp(-airMass * glm::vec3(0.035f, 0.095f, 0.21f)) *
                          glm::smoothstep(0.0f, 0.04f, height) / (0.75f + 0.9f * std::max(height, 0.0f));
    const float day = glm::smoothstep(0.0f, 0.38f, height);
    const float awake = 0.1f + 0.9f * glm::smoothstep(-0.18f, 0.06f, height);
    const auto byHour = [&](glm::vec3 night, glm::vec3 dusk, glm::vec3 noon) {
        return glm::mix(night, glm::mix(dusk, noon, day), awake);
    };
    return {list.daylight.towardsSun, sun,
            byHour({0.03f, 0.04f, 0.08f}, {0.24f, 0.25f, 0.38f}, {0.24f, 0.32f, 0.46f}),
            byHour({0, 0, 0.02f}, {0.80f, 0.56f, 0.44f}, dayHorizon),
            byHour({0, 0, 0.01f}, {0.10f, 0.17f, 0.42f}, dayZenith)};
}

LightingTextures::LightingTextures() {
    gl::fillTexture(noise_, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, noiseSide, noiseSide,
                    noisePixels().values().data());
    gl::repeatWithMipmaps();
}

void LightingTextures::bind(const DrawList& list) {
    gl::bindTexture(NoiseUnit, noise_);
    gl::bindTexture(GroundLightUnit, groundLight_);
    if (const auto& light = list.daylight.onGround; light && groundLightSource_.lock() != light) {
        groundLightSource_ = light;
        gl::fillTexture(groundLight_, {GL_RG8, GL_RG, GL_UNSIGNED_BYTE}, light->shape.columns,
                        light->shape.rows, light->sunAndSky.values().data());
    }
}

} // namespace tilth
