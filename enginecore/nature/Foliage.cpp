#include "nature/Foliage.h"

#include "nature/Canvas.h"
#include "nature/GroundTexture.h"

#include <mutex>

namespace tilth {
namespace {

using Form = Canvas::Outline;

/// Calls `visit(place, angle, share)` at even steps along a twig, which it draws.
template <class Visit>
void alongTwig(Canvas& canvas, glm::vec2 from, float angle, float length, int steps, Visit visit) {
    canvas.draw({from, Canvas::heading(angle, length), 0.002f + 0.005f * length, Form::Blade,
                 canvas.shade(0x463826, 0x5c4a32)});
    for (int step = 1; step <= steps; ++step) {
        const float share = float(step) / float(steps);
        visit(from + Canvas::heading(angle, length * share), angle, share);
    }
}

/// To the left or to the right.
float anyTurn(Canvas& canvas, float least, float most) {
    const float side = canvas.between(0, 1) < 0.5f ? -1 : 1;
    return side * canvas.between(least, most);
}

void drawLeafySpray(Canvas& canvas, float leaf, int leaves, std::uint32_t dark, std::uint32_t light) {
    alongTwig(canvas, {0.5f, 0.99f}, 0, 0.68f, 6, [&](glm::vec2 fork, float, float up) {
        for (const float side : {-1.0f, 1.0f}) {
            const float length = canvas.between(0.27f, 0.4f) * (1.1f - 0.55f * up * up);
            alongTwig(canvas, fork, side * (1.15f - 0.85f * up * up + canvas.between(-0.15f, 0.15f)), length,
                      leaves, [&](glm::vec2 stalk, float angle, float) {
                          const float size = leaf * canvas.between(0.75f, 1.1f);
                          canvas.draw({stalk, Canvas::heading(angle + anyTurn(canvas, 0.3f, 1.2f), size),
                                       0.3f * leaf, Form::Leaf, canvas.shade(dark, light),
                                       canvas.between(0.1f, 1)});
                      });
        }
    });
}

void drawNeedles(Canvas& canvas, glm::vec2 from, float angle, float length, float needle, std::uint32_t dark,
                 std::uint32_t light) {
    alongTwig(canvas, from, angle, length, int(length * 190) + 1, [&](glm::vec2 base, float, float out) {
        canvas.draw({base, Canvas::heading(angle + anyTurn(canvas, 0.2f, 1), needle), 0.004f, Form::Blade,
                     Canvas::mixed(dark, light, out * out * canvas.between(0.2f, 1.2f)),
                     canvas.between(0.1f, 1)});
    });
}

void drawPineSpray(Canvas& canvas) {
    alongTwig(canvas, {0.5f, 0.99f}, 0, 0.6f, 5, [&](glm::vec2 fork, float, float up) {
        for (const float side : {-1.0f, 1.0f})
            drawNeedles(canvas, fork, side * (1.05f - 0.85f * up * up + canvas.between(-0.15f, 0.15f)),
                        0.42f - 0.13f * up, 0.085f, 0x33502e, 0x668446);
    });
}

void drawSpruceBough(Canvas& canvas) {
    alongTwig(canvas, {0.5f, 0.99f}, 0, 0.9f, 17, [&](glm::vec2 fork, float, float up) {
        for (const float side : {-1.0f, 1.0f}) {
            const float length =
                canvas.between(0.36f, 0.5f) * std::min(0.3f + 2.5f * up, 1.8f * (1.02f - up)) * 0.9f;
            drawNeedles(canvas, fork, side * canvas.between(0.8f, 1.1f), length, 0.042f, 0x27432a, 0x547543);
        }
    });
}

void drawFrond(Canvas& canvas) {
    alongTwig(canvas, {0.5f, 0.99f}, 0, 0.88f, 36, [&](glm::vec2 base, float, float up) {
        for (const float side : {-1.0f, 1.0f})
            if (up > 0.1f)
                canvas.draw(
                    {base,
                     Canvas::heading(side * (1.4f - 0.4f * up * up), 0.48f * std::sin(0.4f + 2.3f * up)),
                     0.011f, Form::Blade, canvas.shade(0x42652a, 0x7a963a), 1});
    });
}

/// Blades that bend outwards, darker towards their roots. Those with ears stand straight.
void drawSward(Canvas& canvas, int blades, bool hasEars, std::uint32_t dark, std::uint32_t light) {
    constexpr int joints = 5;
    for (int blade = 0; blade < blades; ++blade) {
        glm::vec2 place(canvas.between(0.2f, 0.8f), 0.995f);
        const float lean = (place.x - 0.5f + canvas.between(-0.5f, 0.5f)) * (hasEars ? 0.18f : 0.5f);
        const float length = hasEars ? canvas.between(0.55f, 0.84f)
                                     : canvas.between(0.25f, 1) * (1 - 1.5f * std::abs(place.x - 0.5f));
        const glm::vec3 colour = canvas.shade(dark, light);
        const float depth = canvas.between(0, 1);
        for (int joint = 0; joint < joints; ++joint) {
            const glm::vec2 step = Canvas::heading(lean * (0.3f + 0.35f * float(joint)), length / joints);
            canvas.draw({place, step * 1.03f, hasEars ? 0.0035f : 0.0075f - 0.001f * float(joint),
                         joint == joints - 1 && !hasEars ? Form::Blade : Form::Stem,
                         colour * (0.55f + 0.14f * float(joint)), depth});
            place += step;
        }
        if (hasEars)
            canvas.draw({place, Canvas::heading(3 * lean, 0.12f), 0.012f, Form::Leaf, colour * 1.15f, depth});
    }
}

void drawBark(Canvas& canvas, bool isBirch) {
    const Grid<float> grain = canvas.noise(isBirch ? glm::ivec2(3, 14) : glm::ivec2(14, 3), 5, 0.7f);
    std::ranges::transform(grain.values(), canvas.texels.values().begin(), [&](float value) {
        return Canvas::Texel{isBirch ? Canvas::mixed(0x35312c, 0xd5d1c6, 2.6f + 4 * value)
                                     : Canvas::mixed(0x2f281f, 0x756755, 1.7f * std::abs(value)),
                             0};
    });
}

Texture drawnFoliage(Foliage foliage) {
    if (foliage == Foliage::Stone)
        return {builtInGroundTexture("rock")->colour.map(
            [](Colour texel) { return Colour{texel.red, texel.green, texel.blue}; })};
    Canvas canvas(256, std::uint64_t(foliage));
    switch (foliage) {
    case Foliage::Oak:
        drawLeafySpray(canvas, 0.095f, 9, 0x344a22, 0x657e38);
        break;
    case Foliage::Birch:
        drawLeafySpray(canvas, 0.068f, 10, 0x47632d, 0x7f9745);
        break;
    case Foliage::Pine:
        drawPineSpray(canvas);
        break;
    case Foliage::Spruce:
        drawSpruceBough(canvas);
        break;
    case Foliage::Frond:
        drawFrond(canvas);
        break;
    case Foliage::Grass:
        drawSward(canvas, 42, false, 0x48622f, 0x8b9650);
        break;
    case Foliage::Wheat:
        drawSward(canvas, 44, true, 0x937c46, 0xc2aa70);
        break;
    case Foliage::Maize:
        canvas.draw({{0.5f, 0.99f}, {0, -0.98f}, 0.48f, Form::Leaf, canvas.shade(0x52802f, 0x5c8a34)});
        canvas.draw({{0.5f, 0.99f}, {0, -0.9f}, 0.035f, Form::Blade, canvas.shade(0x93ad5c, 0x9db566), 1});
        break;
    default:
        drawBark(canvas, foliage == Foliage::BirchBark);
    }
    // What is clear has the mean colour, or filtering would give each leaf a dark rim.
    glm::vec4 sum(0);
    for (const Canvas::Texel& texel : canvas.texels.values())
        sum += std::isfinite(texel.height) ? glm::vec4(texel.colour, 1) : glm::vec4(0);
    Colour clear = fromLinear(glm::vec3(sum) / sum.w);
    clear.alpha = 0;
    return {canvas.texels.map([&](const Canvas::Texel& texel) {
                return std::isfinite(texel.height) ? fromLinear(texel.colour) : clear;
            }),
            {},
            foliage < Foliage::Bark};
}

} // namespace

SharedTexture pictureOf(Foliage foliage) {
    static std::array<std::pair<std::once_flag, SharedTexture>, size_t(Foliage::Stone) + 1> drawn;
    auto& entry = drawn[size_t(foliage)];
    std::call_once(entry.first,
                   [&] { entry.second = std::make_shared<const Texture>(drawnFoliage(foliage)); });
    return entry.second;
}

} // namespace tilth
