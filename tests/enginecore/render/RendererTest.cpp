#include "enginecore/Fixtures.h"
#include "render/HeadlessRenderer.h"
#include "render/OrbitCamera.h"
#include "scene/Primitives.h"
#include "terrain/PerlinLayer.h"

namespace tilth::test {
namespace {

constexpr Colour pureRed = Colour::fromHex(0xff0000);

bool isRedGround(Colour pixel) {
    return pixel.red > pixel.blue + 15;
}

View mapViewOf(const DrawList& list, glm::ivec2 size) {
    OrbitCamera orbit;
    orbit.setMap(true);
    orbit.frame(list.outline(false), double(size.x) / size.y);
    return {orbit.camera(list.bounds()), size};
}

} // namespace

TEST(OrbitCamera, ZoomKeepsThePointUnderThePointer) {
    const Box box{{-50, 0, -50}, {50, 20, 50}};
    for (const bool map : {false, true}) {
        OrbitCamera orbit;
        orbit.setMap(map);
        orbit.frame({box.min, box.max, box.corner(1), box.corner(4)}, 1.5);
        const glm::dvec2 pointer(0.4, -0.3);
        const Ray ray = orbit.camera(box).rayThrough(pointer, 1.5);
        const glm::dvec3 anchor = ray.at(*hitLevel(ray, 5));
        orbit.zoom(0.3, anchor);
        EXPECT_LT(glm::distance(*orbit.camera(box).project(anchor, 1.5), pointer), 1e-9);
    }
}

TEST(OrbitCamera, ClimbsOutOfAHillsideAndLooksOverAWall) {
    // South of the middle, it rises at 30 degrees.
    Grid<float> heights(41, 41);
    const GridShape shape = groundFrom(heights)->shape();
    for (int row = 21; row < 41; ++row)
        std::ranges::fill(heights.row(row), float(-shape.north(row) * std::tan(glm::radians(30.0))));
    const double distance = 16 * shape.cellDepth();
    const auto lookingNorthAt = [&](glm::dvec3 target) {
        Camera view{.rotation = rotationFromDegrees({-5, 0, 0})};
        view.eye = target - view.forward() * distance;
        OrbitCamera orbit;
        orbit.adopt(view, distance);
        return orbit;
    };
    const auto pitchOf = [](const OrbitCamera& orbit) {
        return degreesFromRotation(orbit.camera({}).rotation).x;
    };
    const auto hillside = groundFrom(heights);
    OrbitCamera orbit = lookingNorthAt({});
    ASSERT_TRUE(orbit.isUnder(*hillside));
    orbit.climbOutOf(*hillside);
    EXPECT_NEAR(pitchOf(orbit), -30.5, 0.45);
    EXPECT_LT(glm::length(orbit.target()), 1e-9);

    orbit = lookingNorthAt({0, -3 * distance, 0});
    orbit.climbOutOf(*hillside);
    EXPECT_FALSE(orbit.isUnder(*hillside));
    EXPECT_NEAR(pitchOf(orbit), -5, 1e-6);

    // A wall that is as high as it is far.
    heights = Grid<float>(41, 41);
    std::ranges::fill(heights.row(28), float(8 * shape.cellDepth()));
    orbit = lookingNorthAt({});
    orbit.lookOver(*groundFrom(heights), shape.cellDepth());
    EXPECT_NEAR(pitchOf(orbit), -45.05, 0.06);
}

TEST(Renderer, AMapIsNorthUpAndLeavesVoidsOut) {
    Grid<float> heights(41, 41);
    heights.paste(Grid<float>(20, 20, 1), {0, 0, 20, 20}, 21, 0);
    heights.paste(Grid<float>(20, 20, NAN), {0, 0, 20, 20}, 0, 21);
    const DrawList list{groundFrom(heights),
                        ColourRamp({{Colour::fromHex(0x00ff00), 0.5}, {pureRed, 1}}, {})};
    const Image image = must(must(HeadlessRenderer::create())->draw(list, mapViewOf(list, {100, 100}))).image;
    EXPECT_TRUE(isRedGround(image(75, 25)));
    EXPECT_GT(image(25, 25).green, 200);
    EXPECT_GT(image(75, 75).green, 200);
    EXPECT_EQ(image(25, 75), image(0, 0));
}

TEST(Renderer, AContourStaysOneEvenLineFromCloseBy) {
    // The plane rises a metre for each metre east, and a pixel is a thousandth of a cell.
    Grid<float> heights(21, 21);
    for (int index = 0; float& height : heights.values())
        height = float(index++ % 21) - 10.3f;
    DrawList list{groundFrom(heights), ColourRamp({{pureRed, 1}}, {})};
    list.overlays.contours = true;
    const View view{{{0.3, 50, 0.4}, rotationFromDegrees({-90, 0, 0}), 40, 0.1}, {100, 100}};
    const Image image = must(must(HeadlessRenderer::create())->draw(list, view)).image;
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x)
            if (const double away = std::abs(x - 49.5); away < 1 || away > 2) {
                ASSERT_EQ(image(x, y).red < 0.8 * image(0, y).red, away < 1) << x << ", " << y;
            }
}

TEST(Renderer, DrawsTheGroundThatRaysHitWithoutCracks) {
    ResultCache cache;
    const TerrainRecipe recipe{{1000, 777}, {PerlinLayer{.octaves = 8, .scale = 150, .height = 25}}};
    const DrawList list{
        std::make_shared<const Ground>(recipe.terrain.shape(),
                                       must(paintHeights(recipe, recipe.terrain.shape(), cache, {}))),
        ColourRamp({{pureRed, 1}}, {})};
    const auto renderer = must(HeadlessRenderer::create());
    Random random(13);
    for (int trial = 0; trial < 6; ++trial) {
        const Camera camera{{random.between(-400, 400), random.between(50, 90), random.between(-300, 300)},
                            rotationFromDegrees({random.between(-35, -10), random.between(0, 360), 0})};
        const View view{camera, {320, 200}, 1, {.cellPixels = 12, .samples = 1}};
        const Image image = must(renderer->draw(list, view)).image;
        const auto hitsAt = [&](int x, int y) {
            return list.ground
                ->hit(camera.rayThrough({(x + 0.5) / 160 - 1, 1 - (y + 0.5) / 100}, view.aspect()))
                .has_value();
        };
        // Reduced detail may move the skyline a little, but nothing further in may differ.
        constexpr int slack = 3;
        for (int y = 0; y < image.rows(); ++y)
            for (int x = 0; x < image.columns(); ++x)
                if (const bool drawn = isRedGround(image(x, y)); drawn != hitsAt(x, y)) {
                    ASSERT_TRUE(hitsAt(x, y - slack) == drawn || hitsAt(x, y + slack) == drawn ||
                                hitsAt(x - slack, y) == drawn || hitsAt(x + slack, y) == drawn)
                        << trial << ": " << x << ", " << y;
                }
    }
}

TEST(Renderer, UploadsOnlyThePagesThatChanged) {
    Random random(14);
    DrawList list{groundFrom(randomHeights(1025, 1025, random))};
    const View view = mapViewOf(list, {1200, 1200});
    const auto renderer = must(HeadlessRenderer::create());
    EXPECT_EQ(must(renderer->draw(list, view)).statistics.pagesUploaded, 64);
    EXPECT_EQ(must(renderer->draw(list, view)).statistics.pagesUploaded, 0);
    Heights edited = list.ground->samples();
    edited.setTile(0, Grid<float>(256, 256, 1));
    list.ground = std::make_shared<const Ground>(list.ground->shape(), edited);
    EXPECT_EQ(must(renderer->draw(list, view)).statistics.pagesUploaded,
              9); // Its four, and those that border on it.
}

TEST(Renderer, WhatIsCutOutCastsNoShadow) {
    const auto renderer = must(HeadlessRenderer::create());
    const auto pictureUnder = [&](std::optional<std::uint8_t> alpha) {
        DrawList list{groundFrom(Grid<float>(41, 41))};
        const auto leaves = std::make_shared<const Texture>(
            Texture{Image(2, 2, Colour{0, 255, 0, alpha.value_or(0)}), {}, true});
        list.add(std::make_shared<const Objects>(std::vector<Object>{
            {.model = std::make_shared<const Model>(boxMesh()),
             .transform = glm::scale(glm::translate(glm::mat4(1), {-8, 7, 4.5}), glm::vec3(alpha ? 6 : 0.01)),
             .material = std::make_shared<const Material>(Material{.colourMap = {leaves}})}}));
        return must(renderer->draw(list, {{{0, 12, 0.1}, rotationFromDegrees({-89, 0, 0})}, {32, 32}}))
            .image(16, 16);
    };
    EXPECT_NEAR(pictureUnder(0).red, pictureUnder(std::nullopt).red, 1);
    EXPECT_LT(pictureUnder(255).red, pictureUnder(0).red - 20);
}

} // namespace tilth::test
