#include "enginecore/GeoFixtures.h"
#include "terrain/GroundLight.h"
#include "terrain/Profile.h"
#include "terrain/Sun.h"

namespace tilth::test {

TEST(Sun, StandsWhereTheAlmanacSays) {
    const auto elevation = [](const Sun& sun) { return glm::degrees(std::asin(sun.direction().y)); };
    EXPECT_NEAR(elevation({6, 21, 12, 50}), 90 - 50 + 23.44, 0.1);
    EXPECT_NEAR(elevation({12, 21, 12, 50}), 90 - 50 - 23.44, 0.1);
    EXPECT_GT((Sun{6, 21, 12, 50}.direction().z), 0);  // South.
    EXPECT_LT((Sun{6, 21, 12, -40}.direction().z), 0); // North.
    EXPECT_LT(glm::distance(Sun{3, 21, 6, 50}.direction(), {1, 0, 0}), 0.02);
    EXPECT_FALSE(Settings(Sun{2, 30}).validate());
}

TEST(GroundLight, ATowersShadowIsAsLongAsTheSunIsLow) {
    // A block 10 m high in the middle; at 26.6 degrees its shadow is 20 m long.
    const SharedGround ground = groundFrom(gridOf(
        101, 101, [](int x, int y) { return std::max(std::abs(x - 50), std::abs(y - 50)) <= 8 ? 10 : 0; }));
    for (const glm::ivec2 from : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        const GroundLight light =
            must(GroundLight::of(*ground, glm::normalize(glm::dvec3(from.x, 0.5, from.y)), std::nullopt, {}));
        const auto at = [&](int steps) { return light.sunAndSky(50 - from.x * steps, 50 - from.y * steps); };
        EXPECT_EQ(at(8 + 17).x, 0);
        EXPECT_EQ(at(8 + 21).x, 255);
        EXPECT_EQ(at(-12).x, 255);
        EXPECT_EQ(at(0).x, 255);
        EXPECT_LT(at(10).y, 200); // At its foot it hides much of the sky.
        EXPECT_EQ(at(0).y, 255);
    }
}

TEST(GroundLight, FollowsItsFormulaAndTurnsWithTheLand) {
    Random random(5);
    const Grid<float> heights = randomHeights(301, 110, random);
    const Grid<float> turned = gridOf(110, 301, [&](int x, int y) { return heights(y, x); });
    const glm::dvec3 sun = glm::normalize(glm::dvec3(1, 0.6, -0.4));
    const auto light = must(GroundLight::of(*groundFrom(heights), sun, std::nullopt, {})).sunAndSky;
    const auto other =
        must(GroundLight::of(*groundFrom(turned), {sun.z, sun.y, sun.x}, std::nullopt, {})).sunAndSky;
    for (int y = 0; y < heights.rows(); ++y)
        for (int x = 0; x < heights.columns(); ++x) {
            double open = 1;
            for (const glm::ivec2 way : {glm::ivec2(1, 0), {1, 1}, {0, 1}, {-1, 1}}) {
                double bend = 0;
                for (const glm::ivec2 step : {3 * way, 12 * way, 45 * way})
                    if (std::min(x, 300 - x) >= std::abs(step.x) && std::min(y, 109 - y) >= step.y)
                        bend +=
                            std::max((heights(x + step.x, y + step.y) + heights(x - step.x, y - step.y)) / 2 -
                                         heights(x, y),
                                     0.0f) /
                            glm::length(glm::dvec2(step));
                open -= 0.25 * bend / (0.5 + bend);
            }
            ASSERT_NEAR(light(x, y).y, 255 * open - 0.5, 0.51) << x << ',' << y;
            ASSERT_EQ(light(x, y).x, other(y, x).x) << x << ',' << y;
        }
}

TEST(Profile, IsExactOverARidge) {
    // It rises 3 m in 4, to 15 m in the middle.
    const SharedGround ground =
        groundFrom(gridOf(41, 41, [](int x, int) { return 15 - 0.75 * std::abs(x - 20); }));
    const Profile profile = Profile::between(*ground, {-20, -15}, {20, 15});
    EXPECT_NEAR(profile.mapLength, 50, 1e-9);
    EXPECT_NEAR(profile.surfaceLength, 2 * std::hypot(25, 15), 1e-9);
    EXPECT_NEAR(profile.climb, 15, 1e-9);
    EXPECT_NEAR(Profile::between(*ground, {0, 0}, {90, 0}).surfaceLength, 25, 1e-9);
}

} // namespace tilth::test
