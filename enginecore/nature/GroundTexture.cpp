#include "nature/GroundTexture.h"

#include "nature/Canvas.h"

#include <mutex>

namespace tilth {
namespace {

// They are drawn for a tile of about two metres. Heights run from about 0 to 1.
constexpr int groundSide = 512;
using Outline = Canvas::Outline;

/// `texel(x, y)` gives a share between the two colours, and a height.
template <class Texel>
void fillGround(Canvas& canvas, std::uint32_t dark, std::uint32_t light, Texel texel) {
    const glm::vec3 low = Canvas::mixed(dark, light, 0);
    const glm::vec3 high = Canvas::mixed(dark, light, 1);
    for (int y = 0; y < groundSide; ++y)
        for (int x = 0; x < groundSide; ++x) {
            const glm::vec2 own = texel(x, y);
            canvas.texels(x, y) = {glm::mix(low, high, std::clamp(own.x, 0.0f, 1.0f)), own.y};
        }
}

void fillRough(Canvas& canvas, std::uint32_t dark, std::uint32_t light, float relief) {
    const Grid<float> tone = canvas.noise({6, 6}, 7, 0.85f);
    const Grid<float> bumps = canvas.noise({8, 8}, 6, 0.6f);
    fillGround(canvas, dark, light, [&](int x, int y) {
        return glm::vec2(0.5f + 0.35f * tone(x, y), 0.25f + relief * bumps(x, y));
    });
}

/// Most are small. Each is half sunk into what lies there.
void strewStones(Canvas& canvas, int count, float largest, std::uint32_t dark, std::uint32_t light) {
    for (int stone = 0; stone < count; ++stone) {
        const float size = largest * (0.25f + 0.75f * std::pow(canvas.between(0, 1), 4.0f));
        const glm::vec2 place = canvas.anywhere();
        const float ground =
            canvas.texels.clamped(int(place.x * groundSide), int(place.y * groundSide)).height;
        canvas.draw({place, canvas.anyWay(size), size * canvas.between(0.28f, 0.48f), Outline::Stone,
                     canvas.shade(dark, light), std::min(ground, 0.6f) - 2 * size,
                     canvas.between(-4, 4) * size, 11 * size});
    }
}

/// In tufts that lean together.
void sowBlades(Canvas& canvas, int tufts, float length, std::uint32_t dark, std::uint32_t light) {
    const Grid<float> vigour = canvas.noise({7, 7}, 3, 0.7f);
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const glm::vec2 root = canvas.anywhere();
        const glm::vec2 lean = canvas.anyWay(0.4f * length);
        const float tone = 0.5f + 0.3f * Canvas::valueAt(vigour, root) + canvas.between(-0.2f, 0.2f);
        for (int blade = 0; blade < 7; ++blade)
            canvas.draw({root + canvas.anyWay(0.006f),
                         lean + canvas.anyWay(length * canvas.between(0.45f, 0.9f)), 0.0018f, Outline::Blade,
                         Canvas::mixed(dark, light, tone + canvas.between(-0.3f, 0.3f)),
                         canvas.between(0.2f, 0.5f), canvas.between(0.1f, 0.5f), 0.02f});
    }
}

void drawGrass(Canvas& canvas) {
    fillRough(canvas, 0x33301c, 0x445226, 0.05f);
    sowBlades(canvas, 250, 0.04f, 0x7d7a42, 0xa8a060);
    sowBlades(canvas, 3000, 0.036f, 0x40602a, 0x80993f);
}

void drawDryGrass(Canvas& canvas) {
    fillRough(canvas, 0x5e4f36, 0x8a7650, 0.05f);
    sowBlades(canvas, 400, 0.035f, 0x5d6c34, 0x848c48);
    sowBlades(canvas, 1900, 0.048f, 0x8c7a48, 0xc6b57a);
}

void drawSoil(Canvas& canvas) {
    fillRough(canvas, 0x54412f, 0x7d664c, 0.13f);
    strewStones(canvas, 5000, 0.018f, 0x54412f, 0x7d664c);
    strewStones(canvas, 220, 0.02f, 0x6e665a, 0x9a9284);
}

void drawPloughed(Canvas& canvas) {
    const Grid<float> wander = canvas.noise({8, 5}, 6, 0.65f);
    fillGround(canvas, 0x392a1e, 0x6b533c, [&](int x, int y) {
        const float ridge =
            std::abs(std::sin(4 * std::numbers::pi_v<float> * float(x) / groundSide + 0.3f * wander(x, y)));
        return glm::vec2(0.1f + 0.7f * ridge + 0.2f * wander(y, x), 0.65f * ridge);
    });
    strewStones(canvas, 4500, 0.034f, 0x463426, 0x6e5740);
}

void drawSand(Canvas& canvas) {
    const Grid<float> wander = canvas.noise({4, 4}, 3, 0.45f);
    const Grid<float> strength = canvas.noise({3, 3}, 2, 0.5f);
    fillGround(canvas, 0xbfa578, 0xe0cba0, [&](int x, int y) {
        const float phase =
            2 * std::numbers::pi_v<float> * (13 * float(x) / groundSide + 0.9f * wander(x, y));
        const float ripple = std::sin(phase + 0.5f * std::sin(phase)) * (0.6f + 0.5f * strength(x, y));
        const float grain = canvas.between(-1, 1);
        return glm::vec2(0.55f + 0.12f * ripple + 0.3f * grain, 0.4f + 0.13f * ripple + 0.03f * grain);
    });
}

void drawGravel(Canvas& canvas) {
    fillRough(canvas, 0x4f483e, 0x7b7366, 0.04f);
    strewStones(canvas, 9000, 0.022f, 0x6f6250, 0xa39580);
    strewStones(canvas, 3500, 0.045f, 0x5c5a58, 0xaaa59b);
}

void drawRock(Canvas& canvas) {
    const Grid<float> east = canvas.noise({6, 6}, 5, 0.55f);
    const Grid<float> south = canvas.noise({6, 6}, 5, 0.55f);
    const Grid<float> blocks = canvas.plates({3, 6}, east, south);
    const Grid<float> flakes = canvas.plates({11, 19}, south, east);
    const Grid<float> grain = canvas.noise({5, 12}, 6, 0.78f);
    fillGround(canvas, 0x4e4b47, 0x9b958a, [&](int x, int y) {
        const float height =
            0.3f * blocks(x, y) + 0.08f * flakes(x, y) * (1 + east(y, x)) + 0.05f * grain(x, y);
        return glm::vec2(0.45f + 0.5f * height + 0.27f * grain(x, y) + 0.12f * south(y, x), 0.5f + height);
    });
}

void drawSnow(Canvas& canvas) {
    const Grid<float> drifts = canvas.noise({3, 6}, 7, 0.5f);
    fillGround(canvas, 0xd0d6e0, 0xe4e7eb, [&](int x, int y) {
        return glm::vec2(0.6f + 0.3f * drifts(x, y) + canvas.between(-0.3f, 0.3f),
                         0.5f + 0.3f * drifts(x, y));
    });
}

void drawIce(Canvas& canvas) {
    const Grid<float> frost = canvas.noise({4, 4}, 7, 0.7f);
    const Grid<float> seracs = canvas.plates({2, 7}, frost, canvas.noise({4, 4}, 4, 0.5f));
    fillGround(canvas, 0x6c98ad, 0xbfcfd6, [&](int x, int y) {
        return glm::vec2(0.65f + 0.45f * seracs(x, y) + 0.25f * frost(y, x),
                         0.5f + 0.22f * seracs(x, y) + 0.08f * frost(y, x));
    });
}

void drawForestFloor(Canvas& canvas) {
    fillRough(canvas, 0x2e2419, 0x4d3c28, 0.1f);
    const Grid<float> moss = canvas.noise({5, 5}, 4, 0.6f);
    for (int needle = 0; needle < 22'000; ++needle) {
        const glm::vec2 place = canvas.anywhere();
        const bool isMoss = Canvas::valueAt(moss, place) > canvas.between(0, 0.6f);
        canvas.draw({place, canvas.anyWay(isMoss ? 0.012f : 0.028f), isMoss ? 0.004f : 0.001f, Outline::Blade,
                     isMoss ? canvas.shade(0x35481f, 0x62762e) : canvas.shade(0x4a3622, 0x8a6a42),
                     canvas.between(0.3f, 0.55f), 0.05f, 0.03f});
    }
    for (int leaf = 0; leaf < 450; ++leaf)
        canvas.draw({canvas.anywhere(), canvas.anyWay(0.036f), 0.011f, Outline::Leaf,
                     canvas.shade(0x54391f, 0x96703c), canvas.between(0.4f, 0.65f), 0.1f, 0.05f});
    for (int twig = 0; twig < 40; ++twig)
        canvas.draw({canvas.anywhere(), canvas.anyWay(canvas.between(0.05f, 0.16f)), 0.003f, Outline::Stem,
                     canvas.shade(0x3a2d20, 0x6e5f4c), 0.55f, 0.1f, 0.12f});
}

void drawAsphalt(Canvas& canvas) {
    fillRough(canvas, 0x454546, 0x5a5958, 0.04f);
    strewStones(canvas, 30'000, 0.008f, 0x38383a, 0x7c7a76);
}

struct GroundRecipe {
    std::string_view name;
    void (*draw)(Canvas&);
    float relief; ///< Texels of height, from 0 to 1.
    float roughness;
    float grandeur = 0.2f;
    bool hasRows = false;
};

constexpr auto groundRecipes = std::to_array<GroundRecipe>({
    {"grass", drawGrass, 3, 0.85f},
    {"dry-grass", drawDryGrass, 3, 0.85f},
    {"soil", drawSoil, 12, 0.95f},
    {"ploughed", drawPloughed, 26, 0.95f, 0, true},
    {"sand", drawSand, 3.5f, 0.85f, 0.08f},
    {"gravel", drawGravel, 12, 0.8f, 0.35f},
    {"rock", drawRock, 50, 0.75f, 1},
    {"snow", drawSnow, 20, 0.55f, 0.7f},
    {"ice", drawIce, 36, 0.4f, 1},
    {"forest-floor", drawForestFloor, 6, 0.9f},
    {"asphalt", drawAsphalt, 8, 0.7f, 0.1f},
});

GroundTexture textureBy(const GroundRecipe& recipe) {
    Canvas canvas(groundSide, recipe.name.size());
    recipe.draw(canvas);
    const auto heightAt = [&](int x, int y) {
        return canvas.texels(x & (groundSide - 1), y & (groundSide - 1)).height;
    };
    double mean = 0;
    for (const Canvas::Texel& texel : canvas.texels.values())
        mean += texel.height / (groundSide * groundSide);
    const auto byte = [](float share) {
        return std::uint8_t(std::lround(std::clamp(share, 0.0f, 1.0f) * 255));
    };
    Image colour(groundSide, groundSide);
    Image relief(groundSide, groundSide);
    for (int y = 0; y < groundSide; ++y)
        for (int x = 0; x < groundSide; ++x) {
            const float height = heightAt(x, y);
            const glm::vec3 normal =
                glm::normalize(glm::vec3(heightAt(x - 1, y) - heightAt(x + 1, y),
                                         heightAt(x, y + 1) - heightAt(x, y - 1), 2 / recipe.relief));
            const float around = (heightAt(x - 4, y - 2) + heightAt(x + 4, y + 2) + heightAt(x + 2, y - 4) +
                                  heightAt(x - 2, y + 4)) /
                                 4;
            colour(x, y) = fromLinear(canvas.texels(x, y).colour);
            colour(x, y).alpha = byte(0.5f + height - float(mean));
            relief(x, y) = {byte(normal.x / 2 + 0.5f), byte(normal.y / 2 + 0.5f),
                            byte(recipe.roughness - 0.2f * (height - around)),
                            byte(1 - 3 * (around - height))};
        }
    GroundTexture texture = GroundTexture::of(std::move(colour), std::move(relief));
    texture.grandeur = recipe.grandeur;
    texture.hasRows = recipe.hasRows;
    return texture;
}

} // namespace

GroundTexture GroundTexture::of(Image colour, Image relief) {
    glm::dvec3 sum(0);
    for (const Colour texel : colour.values())
        sum += toLinear(texel);
    const glm::vec3 mean = sum / double(colour.values().size());
    return {std::move(colour), std::move(relief), mean};
}

std::vector<std::string_view> groundTextureNames() {
    std::vector<std::string_view> names(groundRecipes.size());
    std::ranges::transform(groundRecipes, names.begin(), &GroundRecipe::name);
    return names;
}

SharedGroundTexture builtInGroundTexture(std::string_view name) {
    static std::array<std::pair<std::once_flag, SharedGroundTexture>, groundRecipes.size()> made;
    const auto* recipe = std::ranges::find(groundRecipes, name, &GroundRecipe::name);
    if (recipe == groundRecipes.end())
        return nullptr;
    auto& entry = made[recipe - groundRecipes.begin()];
    std::call_once(entry.first,
                   [&] { entry.second = std::make_shared<const GroundTexture>(textureBy(*recipe)); });
    return entry.second;
}

SharedGroundTexture placeholderGroundTexture() {
    static const SharedGroundTexture chequers = [] {
        constexpr int side = 64;
        Image colour(side, side);
        for (int at = 0; at < side * side; ++at)
            colour.values()[at] =
                Colour::fromHex((at % side < side / 2) == (at / side < side / 2) ? 0xff3cc8 : 0x30202c, 128);
        GroundTexture texture = GroundTexture::of(std::move(colour), Image(side, side, {128, 128, 255, 255}));
        texture.hasRows = true;
        return std::make_shared<const GroundTexture>(std::move(texture));
    }();
    return chequers;
}

} // namespace tilth
