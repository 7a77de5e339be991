#include "enginecore/GeoFixtures.h"
#include "evaluation/GroundProducts.h"
#include "nature/Planting.h"
#include "nature/Scatter.h"
#include "operations/Brush.h"
#include "project/Edits.h"
#include "project/History.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"
#include "support/HeapGrowth.h"
#include "terrain/Filters.h"
#include "terrain/Mask.h"
#include "terrain/PerlinKernel.h"

#include <gtest/gtest.h>

#include <numbers>

namespace tilth::test {

namespace {

class Layers : public ImportTest {
protected:
    Grid<double> heights() { return exportedHeights().bands[0]; }
    Project opened() {
        Warnings warnings;
        return must(loadScene(scene, warnings));
    }
};

Project stroked(const Project& project, const SharedGround& ground, const Brush& brush,
                const std::vector<Point>& path) {
    BrushStroke stroke = must(BrushStroke::begin(project, Id::None, brush, ground));
    for (const Point place : path)
        stroke.moveTo(place);
    return must(stroke.project());
}

} // namespace

TEST_F(Layers, EachWorksWithItsDefaultsAndHidingRestoresTheBytes) {
    succeed({"new", scene, "--size", "300x129", "--cell", "4"});
    const Grid<double> plain = heights();
    for (const LayerKind& layer : layerKinds()) {
        const std::string name(layer.kind->name);
        if (name == "pads") // Footings make it.
            continue;
        succeed({"add", scene, name, "--name", "it"});
        const Grid<double> changed = heights();
        EXPECT_EQ(changed == plain, name == "elevation" || name == "sculpt" || name == "layer-group") << name;
        EXPECT_TRUE(must(groundOf(Query(opened())))->samples().read(plain.whole()).map([](float height) {
            return double(height);
        }) == changed)
            << name;
        succeed({"set", scene, "it.hidden=true"});
        EXPECT_TRUE(heights() == plain) << name;
        succeed({"remove", scene, "it"});
    }
}

TEST_F(Layers, BlendsAndMasksFollowTheirFormulas) {
    succeed({"new", scene, "--size", "65", "--cell", "8"});
    const Grid<double> a = heights();
    succeed({"add", scene, "perlin", "--name", "b", "--set", "seed=9", "--set", "blend=replace"});
    const Grid<double> b = heights();
    const double x = a(20, 31);
    const double y = b(20, 31);
    for (const auto& [mode, result] : {std::pair{"add", x + y},
                                       {"subtract", x - y},
                                       {"multiply", x * y},
                                       {"min", std::min(x, y)},
                                       {"max", std::max(x, y)}}) {
        succeed({"set", scene, std::string("b.blend=") + mode, "b.strength=0.25"});
        EXPECT_NEAR(heights()(20, 31), std::lerp(x, result, 0.25), 1e-3) << mode;
    }

    succeed({"set", scene, "b.blend=replace", "b.strength=1"});
    succeed({"add", scene, "mask", "--parent", "b", "--set", "type=height", "--set", "max=1000", "--set",
             "softness=0"});
    succeed({"add", scene, "mask", "--parent", "b", "--set", "type=polygon", "--set",
             "outline=POLYGON((1 -300,300 -300,300 300,1 300,1 -300))", "--set", "softness=0"});
    EXPECT_TRUE(heights().map([](double height) { return float(height); }) ==
                gridOf(65, 65, [&](int column, int row) {
                    return column > 32 && a(column, row) >= 0 ? b(column, row) : a(column, row);
                }));

    for (const std::string_view type : Mask::kind().find("type")->choices) {
        succeed({"set", scene, fmt::format("mask.type={}", type)});
        EXPECT_EQ(succeed({"info", scene})["terrain"]["voids"], 0) << type;
    }
    succeed({"set", scene, "mask.type=painted"});
    succeed({"brush", scene, "paint", "--on", "mask", "--at", "80,0", "--strength", "1"});
    EXPECT_EQ(heights()(42, 32), b(42, 32));
    EXPECT_EQ(heights()(52, 32), a(52, 32));
}

TEST(PointNoise, MatchesTheGridKernel) {
    const std::vector<double> xs{-3.25, 0.5, 17.125};
    std::vector<float> onGrid(3);
    std::vector<float> atPoints(3);
    perlinGrid({.seed = 4}, xs, std::vector{2.375}, onGrid);
    perlinPoints({.seed = 4}, Fold::None, 0, 2, std::vector<float>(xs.begin(), xs.end()),
                 std::vector(3, 0.375f), atPoints);
    EXPECT_THAT(atPoints, testing::Pointwise(testing::FloatNear(1e-5f), onGrid));
}

TEST_F(Layers, AHillAndADitchOutliveANewSeed) {
    succeed({"new", scene, "--size", "257", "--set", "noise.height=3"});
    succeed({"brush", scene, "raise", "--at", "-60,60", "--strength", "20"});
    succeed({"add", scene, "spline", "--set", "type=ditch", "--set", "points=-100,-50 100,-50", "--set",
             "grade=0"});
    succeed({"set", scene, "noise.seed=8"});
    const Grid<double> both = heights();
    succeed({"set", scene, "sculpt.hidden=true", "spline.hidden=true"});
    const Grid<double> bare = heights();
    EXPECT_NEAR(both(68, 68) - bare(68, 68), 20, 1e-4);
    EXPECT_LE(both(128, 178), bare(128, 178) - 1.99);
}

TEST_F(Layers, SplinesKeepTheirGradeAndCountTheirEarth) {
    succeed({"new", scene, "--size", "513", "--cell", "0.5", "--set", "noise.height=0"});
    succeed({"add", scene, "spline", "--set", "type=ditch", "--set", "points=-100,0 100,0", "--set",
             "grade=0", "--set", "width=4", "--set", "bank=45"});
    const double ends = std::numbers::pi * 2 * (4 + 8 + 16) / 3; // Together, a cone's frustum.
    EXPECT_NEAR(succeed({"info", scene})["splines"][0]["cut_m3"], 200 * 2 * 6 + ends, 5);

    succeed({"set", scene, "noise.height=40", "noise.scale=150", "spline.type=road", "spline.grade=6"});
    const Grid<double> road = heights();
    for (int x = 60; x < 450; ++x)
        ASSERT_LE(std::abs(road(x + 1, 256) - road(x, 256)), 0.0301);
    EXPECT_NEAR(road(200, 253), road(200, 259), 1e-4);
}

TEST_F(Layers, ScatterKeepsItsSpacingAndFollowsTheGround) {
    succeed({"new", scene, "--size", "101", "--cell", "2"});
    const Scatter wood{.density = 100, .spacing = 6};
    const auto plant = [&] {
        const SharedGround ground = must(groundOf(Query(opened())));
        Grid<float> eastern(101, 101);
        eastern.paste(Grid<float>(50, 101, 1), {0, 0, 50, 101}, 51, 0);
        OpenGround open{ground->shape(), eastern, {101, 101, 1}};
        open.summarise();
        return must(Planting::of(wood, {{}}, {ground, std::make_shared<const OpenGround>(open)}, nullptr, {}))
            .grow(ground->shape().extent());
    };
    const auto before = plant();
    EXPECT_NEAR(double(before.size()), 200, 12);
    succeed({"set", scene, "noise.seed=2"});
    const auto after = plant();
    const SharedGround ground = must(groundOf(Query(opened())));
    ASSERT_EQ(after.size(), before.size());
    for (size_t index = 0; index < after.size(); ++index) {
        const Point place = toMap(after[index].position);
        ASSERT_EQ(place, toMap(before[index].position));
        ASSERT_NEAR(after[index].position.y, ground->heightNear(place), 1e-3);
        for (size_t other = 0; other < index; ++other)
            ASSERT_GE(glm::distance(place, toMap(after[other].position)), 5.999);
    }
    const int bare = succeed({"export", scene, scratch / "all.glb"})["triangles"];
    succeed({"add", scene, "scatter"});
    EXPECT_GT(succeed({"export", scene, scratch / "all.glb"})["triangles"], bare + 5000);
}

TEST(Brushes, SmallStrokesCostOnlyTheirTiles) {
    History history(must(setFromText(must(loadPreset("plain")),
                                     {"terrain.columns=4097", "terrain.rows=4097", "noise.octaves=2"})));
    const Project first = history.current();
    const Query query{Project()};
    query.evaluator().setBudget(size_t(1) << 30);
    const auto groundNow = [&] {
        return must(groundOf(query.about(history.current()).on({4097, 4097, 4096, 4096})));
    };
    const SharedGround flat = groundNow();
    const HeapGrowth heap;
    Random random(1);
    for (int stroke = 0; stroke < 200; ++stroke) {
        const Point place(random.between(-2000, 2000), random.between(-2000, 2000));
        history.commit(stroked(history.current(), flat, {.radius = 20}, {place, place + 25.0}), "stroke");
    }
    EXPECT_LT(heap.bytes(), 64 << 20);
    EXPECT_LE(heap.bytes(), 1.1 * double(history.bytes())) << "the budget rests on this estimate";

    const SharedGround before = groundNow();
    history.commit(stroked(history.current(), before, {.radius = 20, .strength = 900}, {{100, 100}}),
                   "stroke");
    const SharedGround after = groundNow();
    int repainted = 0;
    for (int tile = 0; tile < after->samples().tileCount(); ++tile)
        repainted += after->samples().tile(tile) != before->samples().tile(tile);
    EXPECT_THAT(repainted, AllOf(testing::Ge(1), testing::Le(4))); // Of 289.
    EXPECT_NEAR(after->hit({{0, 700, -100}, {1, 0, 0}}).value(), 94, 3);
    while (history.canUndo())
        history.undo();
    EXPECT_TRUE(history.current().isSameVersion(first));
}

TEST(Brushes, ReachWhatTheyAimFor) {
    Project high =
        must(setFromText(must(addNode(must(loadPreset("plain")), {.settings = ClampLayer{1500, 1500, 0}})),
                         {"terrain.columns=65", "terrain.rows=65"}));
    const SharedGround plateau = must(groundOf(Query(high)));
    for (int dab = 0; dab < 100; ++dab)
        high = stroked(high, plateau, {.strength = 0.01}, {{0, 0}});
    EXPECT_NEAR(must(groundOf(Query(high)))->heightNear({0, 0}), 1501, 0.001);

    using enum Brush::Mode;
    const Project hills = must(setFromText(must(loadPreset("plain")),
                                           {"terrain.columns=257", "terrain.rows=257", "noise.scale=60"}));
    const SharedGround ground = must(groundOf(Query(hills)));
    const auto after = [&](const Brush& brush, const std::vector<Point>& path) {
        return must(groundOf(Query(stroked(hills, ground, brush, path))));
    };
    EXPECT_NEAR(after({Set, 20, 1, 7}, {{5, 5}})->heightNear({8, 3}), 7, 1e-4);
    EXPECT_NEAR(after({Flatten, 20, 1}, {{5, 5}, {50, 5}})->heightNear({40, 3}), ground->heightNear({5, 5}),
                1e-4);
    EXPECT_NEAR(after({Ramp, 10}, {{-50, 0}, {0, 90}, {50, 0}})->heightNear({0, 2}),
                (ground->heightNear({-50, 0}) + ground->heightNear({50, 0})) / 2, 1e-4);
    const auto roughness = [](const Ground& land) {
        double sum = 0;
        for (int x = -9; x < 9; ++x)
            sum += std::abs(land.heightNear({x - 1, 0}) + land.heightNear({x + 1, 0}) -
                            2 * land.heightNear({x, 0}));
        return sum;
    };
    EXPECT_LT(roughness(*after({Smooth, 12}, {{-20, 0}, {20, 0}})), roughness(*ground) / 2);
}

TEST_F(Layers, ACoastFlattensTheShoreAndLeavesTheShorelineAndTheRest) {
    succeed({"new", scene, "--size", "129", "--cell", "8"});
    const Grid<double> before = heights();
    succeed({"add", scene, "coast", "--set", "level=1", "--set", "reach=6"});
    const Grid<double> after = heights();
    std::map<double, double> changed;
    for (size_t at = 0; at < before.values().size(); ++at)
        changed[before.values()[at] - 1] = after.values()[at] - 1;
    ASSERT_TRUE(changed.begin()->first < -6 && changed.rbegin()->first > 6);
    double lower = -INFINITY;
    for (const auto& [was, is] : changed) {
        EXPECT_GE(is, std::exchange(lower, is) - 1e-5) << "it makes no hollows";
        if (std::abs(was) >= 6 || (was >= 0 && was <= 6 * 0.7)) {
            EXPECT_NEAR(is, std::abs(was) >= 6 ? was : 0.2 * was, 1e-4);
        }
    }
}

} // namespace tilth::test
