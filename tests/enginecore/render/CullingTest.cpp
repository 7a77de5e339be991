#include "enginecore/GeoFixtures.h"
#include "render/HeadlessRenderer.h"
#include "render/QualityGovernor.h"
#include "render/TerrainLod.h"
#include "terrain/PerlinLayer.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

namespace tilth::test {
namespace {

std::shared_ptr<const Model> ballModel() {
    constexpr int steps = 24;
    Mesh mesh;
    for (int row = 0; row <= steps; ++row)
        for (int column = 0; column < steps; ++column) {
            const float up = glm::radians(180.0f) * (row + 0.1f) / (steps + 0.2f);
            const float round = glm::radians(360.0f) * column / steps;
            const glm::vec3 out(std::sin(up) * std::cos(round), std::cos(up), std::sin(up) * std::sin(round));
            mesh.vertices.push_back({out, out});
            const std::uint32_t here = row * steps + column;
            const std::uint32_t next = row * steps + (column + 1) % steps;
            if (row < steps)
                mesh.indices.insert(mesh.indices.end(),
                                    {here, next, next + steps, here, next + steps, here + steps});
        }
    return std::make_shared<const Model>(std::move(mesh));
}

Object ballAt(const std::shared_ptr<const Model>& ball, glm::vec3 place, float radius) {
    return {ball, glm::scale(glm::translate(glm::mat4(1), place), glm::vec3(radius)),
            Colour::fromHex(0xff2020)};
}

SharedGround ruggedGround(int columns, int rows) {
    ResultCache cache;
    const TerrainRecipe recipe{{columns, rows}, {PerlinLayer{.scale = 170, .height = 45}}};
    return std::make_shared<const Ground>(recipe.terrain.shape(),
                                          must(paintHeights(recipe, recipe.terrain.shape(), cache, {})));
}

} // namespace

TEST(Culling, ChangesNoPixelAndSparesMostObjects) {
    Random random(50);
    DrawList list{ruggedGround(600, 513)};
    list.daylight.towardsSun = glm::normalize(glm::dvec3(-0.8, 0.3, 0.3));
    list.daylight.onGround = std::make_shared<const GroundLight>(
        must(GroundLight::of(*list.ground, list.daylight.towardsSun, std::nullopt, {})));
    const auto ball = ballModel();
    std::vector<Object> objects;
    for (int index = 0; index < 1200; ++index) {
        const Point place{random.between(-330, 330), random.between(-280, 280)};
        objects.push_back(
            ballAt(ball, toWorld(place, list.ground->heightNear(place) + 1), float(random.between(0.5, 4))));
        objects.back().leastPixelsPerMetre = index % 9 == 0 ? 1 : 0;
    }
    list.objects = {std::make_shared<const Objects>(std::move(objects))};

    const auto renderer = must(HeadlessRenderer::create());
    int inFrustum = 0;
    int drawn = 0;
    for (int trial = 0; trial < 14; ++trial) {
        const Point place{random.between(-400, 400), random.between(-330, 330)};
        const double height = list.ground->heightNear(place) + (trial == 0 ? -4 : random.between(2, 30));
        const double inwards = glm::degrees(std::atan2(place.x, -place.y));
        const Camera camera{
            toWorld(place, height),
            rotationFromDegrees({random.between(-15, 5), inwards + random.between(-40, 40), 0}), 50,
            trial == 1 ? 90.0 : 0.0};
        View view{camera, {240, 150}, 1, {.samples = 1, .shadowSide = 512}};
        const Picture culled = must(renderer->draw(list, view));
        view.culls = false;
        const Picture whole = must(renderer->draw(list, view));
        ASSERT_TRUE(culled.image == whole.image) << trial;
        EXPECT_EQ(whole.statistics.objectsDrawn, 1200);
        EXPECT_LT(culled.statistics.trianglesDrawn, whole.statistics.trianglesDrawn);
        drawn += culled.statistics.objectsDrawn;
        inFrustum += int(
            list.objects[0]->world().within(Frustum(camera.viewProjection(view.aspect(), 0.1, 1e4))).size());
    }
    EXPECT_LT(drawn, inFrustum / 2); // The rest were behind hills.
}

TEST(Culling, AnObjectOutOfSightStillCastsItsShadow) {
    DrawList list{groundFrom(Grid<float>(201, 201))};
    list.daylight.towardsSun = glm::normalize(glm::dvec3(-1, 1, 0));
    const View view{{{0, 30, 0}, rotationFromDegrees({-89.9, 0, 0})}, {100, 100}};
    const auto renderer = must(HeadlessRenderer::create());
    const Colour sunny = must(renderer->draw(list, view)).image(50, 50);
    list.objects = {std::make_shared<const Objects>(std::vector{ballAt(ballModel(), {-40, 40, 0}, 3)})};
    const Picture shaded = must(renderer->draw(list, view));
    EXPECT_EQ(shaded.statistics.objectsDrawn, 0);
    EXPECT_LT(shaded.image(50, 50).red, sunny.red - 40);
    EXPECT_NEAR(shaded.image(50, 5).red, sunny.red, 25);
}

TEST(Objects, FarOnesAreSimplerAndWhatIsDrawnIsWhatIsPicked) {
    const auto ball = ballModel();
    ASSERT_GE(ball->levels().size(), 3U);
    DrawList list;
    std::vector objects{ballAt(ball, {0, 0, -10}, 1), ballAt(ball, {0.9f, 0, -14}, 1),
                        ballAt(ball, {-90, 20, -400}, 1)};
    objects.back().leastPixelsPerMetre = 9;
    list.objects = {std::make_shared<const Objects>(objects)};
    const auto renderer = must(HeadlessRenderer::create());
    const View view{{}, {160, 100}, 1, {.cellPixels = 0.1, .samples = 1}};
    const Picture picture = must(renderer->draw(list, view));
    int differing = 0;
    std::map<std::uint32_t, int> picked;
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 160; ++x) {
            const auto hit = list.objects[0]->pick(
                view, view.camera.rayThrough({(x + 0.5) / 80 - 1, 1 - (y + 0.5) / 50}, view.aspect()));
            differing += hit.has_value() != (picture.image(x, y).red > picture.image(x, y).green + 10);
            picked[hit ? hit->object : 9] += 1;
        }
    EXPECT_LT(differing, 8);
    EXPECT_NEAR(picked[2], 3.14 * 81, 25);
    EXPECT_GT(picked[0], picked[1]);
    EXPECT_LT(must(renderer->draw(list, {{{0, 0, 300}}, {160, 100}})).statistics.trianglesDrawn,
              picture.statistics.trianglesDrawn / 3);
}

TEST(TerrainLod, PatchesTileTheGroundAndMeetOnlyWhereTheirShapesAgree) {
    Random random(51);
    const SharedGround ground = ruggedGround(1500, 900);
    for (int trial = 0; trial < 20; ++trial) {
        const View view{{{random.between(-900, 900), random.between(40, 200), random.between(-600, 600)}},
                        {1280, 720},
                        1,
                        {.cellPixels = random.between(4, 30)}};
        const TerrainLod lod(*ground, view);
        Grid<int> levels(1499 / Patch::cells + 1, 899 / Patch::cells + 1, -1);
        for (const Patch& patch : lod.select(nullptr)) {
            const Window own = Window{patch.index.x << patch.level, patch.index.y << patch.level,
                                      1 << patch.level, 1 << patch.level}
                                   .within(levels.whole());
            for (int y = own.row; y < own.endRow(); ++y)
                for (int x = own.column; x < own.endColumn(); ++x)
                    ASSERT_EQ(std::exchange(levels(x, y), patch.level), -1);
        }
        for (int y = 1; y < levels.rows(); ++y)
            for (int x = 1; x < levels.columns(); ++x)
                for (const int other : {levels(x - 1, y), levels(x, y - 1)}) {
                    // On a seam the finer side must have finished its morph, and the coarser not have begun.
                    const glm::vec3 seam =
                        toWorld(ground->shape().pointAt(x * Patch::cells, y * Patch::cells), 0);
                    const double distance = lod.distanceTo({seam, seam});
                    const auto [fine, coarse] = std::minmax({levels(x, y), other});
                    ASSERT_TRUE(fine >= 0 &&
                                (fine == coarse ||
                                 (coarse == fine + 1 && distance >= lod.morphRange(fine).max - 1e-3 &&
                                  distance <= lod.morphRange(coarse).min)));
                }
    }
}

TEST(QualityGovernor, SettlesWhereAPictureIsQuickEnough) {
    const auto settled = [](bool software, double secondsAtFull) {
        QualityGovernor governor(software);
        for (int frame = 0; frame < 100; ++frame) {
            const Quality quality = governor.whileMoving();
            governor.note(secondsAtFull * quality.resolution * quality.resolution *
                          (quality.samples > 1 ? 1 : 0.4));
        }
        return governor.whileMoving();
    };
    EXPECT_EQ(settled(true, 0.005), Quality{});
    EXPECT_EQ(settled(false, 0.4).resolution, 0.45);
}

using Render = ImportTest;

TEST_F(Render, TrianglesFollowThePictureAndNotTheTerrain) {
    const auto trianglesAt = [&](const char* size) {
        succeed({"new", scene, "--force", "--size", size});
        return double(succeed({"render", scene, scratch / "a.png"})["triangles_drawn"]);
    };
    EXPECT_LE(trianglesAt("8193x8193"), std::min(2 * trianglesAt("1025x1025"), 1e6));
    // Wider than the largest texture of most drivers.
    EXPECT_GT(trianglesAt("16385x257"), 0);
}

TEST_F(Render, OverlaysShowWhatTheirLegendsSay) {
    // 22.5 degrees, facing east.
    import(
        {"--dem", RasterFile{gridOf(101, 101, [](int x, int) { return -x * std::tan(glm::radians(22.5)); }),
                             std::array<double, 6>{500, 1, 0, 500, 0, -1}}
                      .write(scratch / "a.tif")});
    const auto mapWith = [&](const char* overlay) {
        succeed(
            {"render", scene, scratch / "a.png", "--view", "top", "--size", "334x334", "--overlay", overlay});
        return GdalRaster(scratch / "a.png");
    };
    for (const auto& [overlay, expected] : {std::pair{"slope", glm::ivec3(0x21, 0x91, 0x8c)},
                                            {"aspect", {0x4f, 0x8f, 0xd0}},
                                            {"hillshade", glm::ivec3(118)}}) {
        const GdalRaster map = mapWith(overlay);
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(map.bands[channel](150, 150), expected[channel], 2) << overlay;
    }
    const auto linesAcross = [](const GdalRaster& map) {
        int lines = 0;
        for (int x = 22; x < 312; ++x)
            lines +=
                std::abs(map.bands[0](x, 150) - 118) > 6 && std::abs(map.bands[0](x - 1, 150) - 118) <= 6;
        return lines;
    };
    EXPECT_EQ(linesAcross(mapWith("hillshade,contours")), 20); // Every 2 m of 41.4.
    EXPECT_EQ(linesAcross(mapWith("hillshade,grid")), 9);
    EXPECT_GT(linesAcross(mapWith("hillshade,wireframe")), 40);
    EXPECT_THAT(refusal({"render", scene, scratch / "a.png", "--overlay", "slope,aspect"}),
                HasSubstr("only one"));
    EXPECT_NEAR(succeed({"profile", scene, "--from", "-50,0", "--to", "50,0"})["descent_m"], 41.42, 0.01);
}

} // namespace tilth::test
