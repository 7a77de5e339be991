#include "render/Lighting.h"

#include "base/Random.h"
#include "render/Atmosphere.h"
#include "terrain/water/WaterSurface.h"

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

SkyColours SkyColours::ofMap() {
    return {{-0.5, 0.707, -0.5}, glm::vec3(0.93f), glm::vec3(0.34f), {1, 1, {0.3f, 0.45f, 0.72f}}};
}

SkyColours SkyColours::of(glm::vec3 towardsSun, float haze) {
    const float height = towardsSun.y;
    // A low sun shines through more air, which scatters the blue out of it. The eye makes up for part of the
    // loss.
    const float airMass = 1 / (std::max(height, 0.0f) + 0.06f);
    const glm::vec3 sun = 2.05f * glm::exp(-airMass * glm::vec3(0.035f, 0.095f, 0.21f)) *
                          glm::smoothstep(0.0f, 0.04f, height) / (0.75f + 0.9f * std::max(height, 0.0f));
    // It adapts to the sky too, until night falls.
    const Atmosphere air = Atmosphere::of(std::max(height, -0.02f), haze);
    const float awake = 0.1f + 0.9f * glm::smoothstep(-0.18f, 0.06f, height);
    const float brightness = awake * glm::mix(0.25f, 0.31f, glm::smoothstep(0.0f, 0.38f, height));
    const float exposure = brightness / glm::dot(air.onLevelGround, glm::vec3(0.21f, 0.72f, 0.07f));
    constexpr float cloudShare = 0.5f; // Their light is white.
    return {towardsSun, sun,
            glm::mix(air.onLevelGround * exposure, glm::vec3(brightness), cloudShare) +
                (1 - awake) * glm::vec3(0.03f, 0.04f, 0.08f),
            air.radiance.map([&](glm::vec3 light) {
                // The glare at the horizon is held down, as the eye does.
                light *= 1.15f * exposure / awake;
                return awake * awake * light / (0.75f + 0.72f * light.g) +
                       (1 - awake) * glm::vec3(0.002f, 0.004f, 0.015f);
            })};
}

const SkyColours& LightingTextures::skyFor(const DrawList& list, const Camera& camera) {
    const bool sunlit = isSunlit(list, camera);
    if (const glm::vec4 wanted =
            sunlit ? glm::vec4(list.daylight.towardsSun, list.daylight.haze) : glm::vec4(0);
        std::exchange(sunAndHaze_, wanted) != wanted) {
        sky_ = sunlit ? SkyColours::of(wanted, wanted.w) : SkyColours::ofMap();
        // As bytes of the square root, which a software renderer filters fastest.
        const auto texels = sky_.table.map([](glm::vec3 light) {
            return glm::u8vec4(glm::min(glm::sqrt(light / 2.0f), 1.0f) * 255.0f + 0.5f, 255);
        });
        glActiveTexture(GL_TEXTURE0 + SkyLightUnit);
        gl::fillTexture(skyTable_, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, texels.columns(), texels.rows(),
                        texels.values().data());
    }
    return sky_;
}

LightingTextures::LightingTextures() {
    gl::fillTexture(noise_, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, noiseSide, noiseSide,
                    noisePixels().values().data());
    gl::repeatWithMipmaps();
}

void LightingTextures::bind(const DrawList& list) {
    gl::bindTexture(NoiseUnit, noise_);
    gl::bindTexture(SkyLightUnit, skyTable_);
    const auto bindFloats = [](int unit, const gl::Texture& texture, const auto& map, auto& source) {
        gl::bindTexture(unit, texture);
        if (map && source.lock() != map) {
            source = map;
            gl::fillTexture(texture, {GL_RGBA32F, GL_RGBA, GL_FLOAT}, map->shape.columns, map->shape.rows,
                            map->texels.values().data());
        }
    };
    bindFloats(InlandWaterUnit, inlandWater_, list.inlandWater, inlandWaterSource_);
    bindFloats(SkylineUnit, skyline_, list.skyline, skylineSource_);
    gl::bindTexture(GroundLightUnit, groundLight_);
    if (const auto& light = list.daylight.onGround; light && groundLightSource_.lock() != light) {
        groundLightSource_ = light;
        gl::fillTexture(groundLight_, {GL_RG8, GL_RG, GL_UNSIGNED_BYTE}, light->shape.columns,
                        light->shape.rows, light->sunAndSky.values().data());
    }
}

} // namespace tilth
