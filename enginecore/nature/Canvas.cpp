#include "nature/Canvas.h"
#include <tuple>

namespace tilth {
namespace {

float widthOf(Canvas::Outline outline, float share) {
    switch (outline) {
    case Canvas::Outline::Blade:
        return 1 - share * share * share;
    case Canvas::Outline::Leaf:
        return std::min(5.2f * share * (1 - share) * (1.2f - 0.7f * share), 1.0f);
    case Canvas::Outline::Stone:
        return 2 * std::sqrt(share * (1 - share));
    case Canvas::Outline::Stem:
        break;
    }
    return 1;
}

int wrapped(int index, int count) {
    return (index % count + count) % count;
}

} // namespace

void Canvas::draw(const Mark& mark) {
    const int side = texels.columns();
    const glm::vec2 from = mark.from * float(side);
    const glm::vec2 along = mark.along * float(side);
    const float half = std::max(mark.half * float(side), 0.6f);
    const float perLength = 1 / glm::length(along);
    const glm::ivec2 first = glm::floor(glm::min(from, from + along) - half);
    const glm::ivec2 last = glm::ceil(glm::max(from, from + along) + half);
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x) {
            const glm::vec2 offset = glm::vec2(x, y) - from;
            const float across = (offset.x * along.y - offset.y * along.x) * perLength / half;
            const float share = glm::dot(offset, along) * perLength * perLength;
            if (std::abs(across) >= 1 || share < 0 || share > 1)
                continue;
            const float width = widthOf(mark.outline, share);
            if (std::abs(across) >= width)
                continue;
            const float dome = std::sqrt(width * width - across * across);
            const float height = mark.height + mark.rise * share + mark.bulge * dome;
            if (Texel& texel = texels(wrapped(x, side), wrapped(y, side)); height > texel.height)
                texel = {mark.colour * (0.8f + 0.2f * dome + 0.12f * across + 0.12f * share), height};
        }
}

Grid<float> Canvas::noise(glm::ivec2 cells, int octaves, float persistence) {
    const int side = texels.columns();
    Grid<float> sum(side, side);
    float amplitude = 0.75f;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, amplitude *= persistence) {
        const Grid<float> lattice = Grid<float>(cells.x, cells.y).map([&](float) { return between(-1, 1); });
        const glm::vec2 shift = anywhere(); // So that no two lattices line up.
        const auto placeOf = [&](int texel, int axis) {
            const float place = float(texel * cells[axis]) / float(side) + shift[axis];
            return std::make_tuple(int(place) % cells[axis], (int(place) + 1) % cells[axis],
                                   glm::smoothstep(0.0f, 1.0f, glm::fract(place)));
        };
        Grid<float> across(side, cells.y);
        for (int x = 0; x < side; ++x) {
            const auto [west, east, share] = placeOf(x, 0);
            for (int y = 0; y < cells.y; ++y)
                across(x, y) = glm::mix(lattice(west, y), lattice(east, y), share);
        }
        for (int y = 0; y < side; ++y) {
            const auto [north, south, share] = placeOf(y, 1);
            for (int x = 0; x < side; ++x)
                sum(x, y) += amplitude * glm::mix(across(x, north), across(x, south), share);
        }
    }
    return sum;
}

Grid<float> Canvas::plates(glm::ivec2 cells, const Grid<float>& shiftEast, const Grid<float>& shiftSouth) {
    struct Plate {
        glm::vec2 middle;
        glm::vec2 tilt;
        float height;
    };
    const Grid<Plate> all = Grid<int>(cells.x, cells.y).map([&](int) {
        return Plate{anywhere(), anyWay(0.8f), between(-0.4f, 0.4f)};
    });
    const int side = texels.columns();
    Grid<float> heights(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = glm::vec2(x * cells.x, y * cells.y) / float(side) +
                                    0.3f * glm::vec2(shiftEast(x, y), shiftSouth(x, y));
            const glm::ivec2 home = glm::floor(place);
            glm::vec2 nearest(9); // The two least distances, squared.
            for (int index = 0; index < 9; ++index) {
                const glm::ivec2 cell = home + glm::ivec2(index % 3, index / 3) - 1;
                const Plate& plate = all(wrapped(cell.x, cells.x), wrapped(cell.y, cells.y));
                const glm::vec2 offset = place - glm::vec2(cell) - plate.middle;
                const float distance = glm::dot(offset, offset);
                if (distance < nearest.x)
                    heights(x, y) = plate.height + glm::dot(offset, plate.tilt);
                nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
            }
            heights(x, y) =
                glm::mix(-0.3f, heights(x, y), glm::smoothstep(0.0f, 0.07f, nearest.y - nearest.x));
        }
    return heights;
}

glm::vec3 Canvas::mixed(std::uint32_t first, std::uint32_t second, float share) {
    return glm::mix(toLinear(Colour::fromHex(first)), toLinear(Colour::fromHex(second)),
                    std::clamp(share, 0.0f, 1.0f));
}

float Canvas::valueAt(const Grid<float>& values, glm::vec2 place) {
    return values.clamped(int(place.x * float(values.columns())), int(place.y * float(values.rows())));
}

} // namespace tilth
