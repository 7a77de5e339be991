#include "enginecore/Fixtures.h"
#include "terrain/ColourBands.h"
#include "terrain/Voids.h"

namespace tilth::test {
namespace {

std::optional<double> hitEveryTriangle(const Ground& ground, const Ray& ray) {
    std::optional<double> nearest;
    const auto corner = [&](int x, int y) {
        return toWorld(ground.shape().pointAt(x, y), ground.surface()(x, y));
    };
    for (int y = 0; y + 1 < ground.shape().rows; ++y)
        for (int x = 0; x + 1 < ground.shape().columns; ++x)
            for (const glm::dvec3 third : {corner(x + 1, y), corner(x, y + 1)})
                if (const auto hit = hitTriangle(ray, corner(x, y), corner(x + 1, y + 1), third))
                    nearest = std::min(*hit, nearest.value_or(INFINITY));
    return nearest;
}

} // namespace

TEST(Ground, CellsSplitFromNorthWestToSouthEast) {
    Grid<float> heights(2, 2);
    heights(1, 0) = 8; // North-east.
    const SharedGround ground = groundFrom(heights, 2);
    EXPECT_EQ(ground->heightAt({1, 1}), 8);
    EXPECT_EQ(ground->heightAt({0, 0}), 0);
    EXPECT_EQ(ground->heightAt({0.5, 0.5}), 4);
    EXPECT_EQ(ground->heightAt({-0.5, -0.5}), 0);
    EXPECT_FALSE(ground->heightAt({1.01, 0}));
}

TEST(Ground, RaysEqualBruteForceAndLandOnTheQueriedHeight) {
    Random random(5);
    int hits = 0;
    for (int terrain = 0; terrain < 12; ++terrain) {
        Grid<float> heights = randomHeights(2 + random.below(36), 2 + random.below(36), random);
        if (terrain % 3 == 0)
            heights.paste(Grid<float>(40, 40, NAN), Window{0, 0, heights.columns() / 2, heights.rows() / 2},
                          0, 0);
        const SharedGround ground = groundFrom(heights, 1.5);
        for (int trial = 0; trial < 80; ++trial) {
            Ray ray{{random.between(-30, 30), random.between(-8, 20), random.between(-30, 30)}};
            ray.direction =
                glm::dvec3{random.between(-9, 9), random.between(-3, 3), random.between(-9, 9)} - ray.origin;
            if (trial % 4 == 0) // Straight down on a sample.
                ray = {toWorld(ground->shape().pointAt(random.below(heights.columns()),
                                                       random.below(heights.rows())),
                               30),
                       {0, -1, 0}};
            const auto expected = hitEveryTriangle(*ground, ray);
            const auto found = ground->hit(ray);
            if (trial % 4 == 0 && ground->voids() > 0)
                continue; // The very edge of a void belongs to either side.
            ASSERT_EQ(found.has_value(), expected.has_value()) << terrain << " " << trial;
            if (!found)
                continue;
            ++hits;
            EXPECT_NEAR(*found, *expected, 1e-7);
            EXPECT_NEAR(ray.at(*found).y, ground->heightAt(toMap(ray.at(*found))).value_or(NAN), 1e-6);
        }
    }
    EXPECT_GT(hits, 400);
}

TEST(Ground, ReachesOneCellIntoAVoid) {
    Grid<float> heights(9, 3, NAN);
    heights.paste(Grid<float>(3, 3, 7), {0, 0, 3, 3}, 0, 0);
    const SharedGround ground = groundFrom(heights);
    EXPECT_EQ(ground->voids(), 18);
    EXPECT_EQ(ground->heightAt({-1.1, 0.2}), 7);
    EXPECT_FALSE(ground->heightAt({-0.9, 0.2}));
}

TEST(Voids, FillingKeepsKnownHeightsAndMakesNoSpikes) {
    Random random(6);
    Grid<float> heights = randomHeights(70, 41, random).map([](float height) { return 1500 + height; });
    heights.paste(Grid<float>(50, 30, NAN), {0, 0, 50, 30}, 20, 3);
    const Grid<float> filled = fillVoids(heights);
    for (size_t index = 0; index < filled.values().size(); ++index) {
        const float known = heights.values()[index];
        EXPECT_NEAR(filled.values()[index], std::isnan(known) ? 1500 : known, std::isnan(known) ? 5 : 0);
    }
}

TEST(ColourBands, AHeightOnABoundBelongsToTheBandAbove) {
    const auto grey = [](int level) { return Colour::fromHex(0x010101 * level); };
    const ColourRamp ramp({{grey(4), 0.8}, {grey(1), 0.3}, {grey(5), 1}, {grey(3), 0.7}, {grey(2), 0.45}},
                          {});
    for (const auto& [fraction, band] : {std::pair{0.0, 1},
                                         {0.24, 1},
                                         {0.3, 2},
                                         {0.32, 2},
                                         {0.62, 3},
                                         {0.72, 4},
                                         {0.8, 5},
                                         {0.92, 5},
                                         {1.0, 5}})
        EXPECT_EQ(ramp.colourAt(fraction), grey(band)) << fraction;
}

TEST(ColourBands, BlendingMixesInLinearLightAroundEachBound) {
    const ColourRamp ramp({{Colour::fromHex(0), 0.5}, {Colour::fromHex(0xffffff), 1}}, {.blend = 1});
    EXPECT_EQ(ramp.colourAt(0.25).red, 0);
    EXPECT_EQ(ramp.colourAt(0.5).red, 188); // Half the light, in sRGB.
    EXPECT_EQ(ramp.colourAt(0.75).red, 255);
}

} // namespace tilth::test
