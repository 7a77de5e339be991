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
