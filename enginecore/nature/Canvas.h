#pragma once

#include "base/Grid.h"
#include "base/Random.h"

namespace tilth {

/// A square picture with heights, on which the higher mark wins. Places run from 0 to 1, and all wraps round.
class Canvas {
public:
    struct Texel {
        glm::vec3 colour{}; ///< In linear light.
        float height = -INFINITY;
    };
    enum class Outline { Stem, Blade, Leaf, Stone };
    struct Mark {
        glm::vec2 from;
        glm::vec2 along;
        float half; ///< Of its greatest width.
        Outline outline;
        glm::vec3 colour;
        float height = 0;
        float rise = 0;  ///< Along it.
        float bulge = 0; ///< Across it.
    };

    Canvas(int side, std::uint64_t seed) : texels(side, side), random_(seed) {}

    Grid<Texel> texels;

    void draw(const Mark& mark);
    /// Smooth, and mostly between -1 and 1. `cells` is how many waves the first octave has.
    Grid<float> noise(glm::ivec2 cells, int octaves, float persistence);
    /// Plates that each lie at a height and tilt of their own, with cracks between.
    Grid<float> plates(glm::ivec2 cells, const Grid<float>& shiftEast, const Grid<float>& shiftSouth);
    float between(float low, float high) { return float(random_.between(low, high)); }
    glm::vec2 anywhere() { return {between(0, 1), between(0, 1)}; }
    /// Of this length, at an angle from straight up.
    static glm::vec2 heading(float radians, float length) {
        return glm::vec2(std::sin(radians), -std::cos(radians)) * length;
    }
    glm::vec2 anyWay(float length) { return heading(between(0, 6.2832f), length); }
    /// Somewhere between two sRGB colours.
    glm::vec3 shade(std::uint32_t first, std::uint32_t second) { return mixed(first, second, between(0, 1)); }
    static glm::vec3 mixed(std::uint32_t first, std::uint32_t second, float share);
    static float valueAt(const Grid<float>& values, glm::vec2 place);

private:
    Random random_;
};

} // namespace tilth
