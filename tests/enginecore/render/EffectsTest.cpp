#include "drawing/LandTiles.h"
#include "drawing/SceneView.h"
#include "enginecore/physics/RunFixture.h"
#include "evaluation/GroundProducts.h"
#include "exporters/Film.h"
#include "io/RasterWriter.h"
#include "project/SavedCamera.h"
#include "render/HeadlessRenderer.h"
#include "scene/Walker.h"

#include <set>

namespace tilth::test {
namespace {

class Effects : public RunFixture {
protected:
    static constexpr std::string_view night =
        R"(<sun hour="0" lights-map="true"/><camera position="0,20,0" rotation="-90,0,0" ortho-height="20"/><entity shape="box" size="30,1,30" position="0,-0.5,0"/>)";

    Picture draw(double seconds = 0, bool allowsShaders = false) {
        view = must(viewOf(query.about(saved()), {.allowsShaders = allowsShaders}));
        const SavedCamera& lens = *view.project.only<SavedCamera>();
        camera = lens.camera(lens.place.matrix());
        return must(renderer->draw(view.at({seconds}), {camera, {200, 200}}));
    }
    Colour at(const Picture& picture, glm::dvec3 place) const {
        const glm::dvec2 screen = camera.project(place, 1).value();
        return picture.image(int(100 + 100 * screen.x), int(100 - 100 * screen.y));
    }

    Query query{Project()};
    SceneView view;
    Camera camera;
    std::unique_ptr<HeadlessRenderer> renderer = must(HeadlessRenderer::create());
};

} // namespace

TEST_F(Effects, ALampsShadowFallsWhereSimilarTrianglesSayAndASpotKeepsToItsCone) {
    for (const glm::dvec3 way :
         {glm::dvec3(1, 0, 0), glm::dvec3(0, 0, -1), glm::dvec3(-1, 0, 0), glm::dvec3(0, 0, 1)}) {
        write(fmt::format(
            R"({}<light position="0,4,0" range="40" shadows="true"/><entity shape="box" size="1,0.02,1" position="{},2,{}"/>)",
            night, 2 * way.x, 2 * way.z));
        const Picture lit = draw();
        for (const auto& [distance, isDark] :
             {std::pair{2.75, false}, {3.25, true}, {4.75, true}, {5.25, false}})
            EXPECT_EQ(at(lit, way * distance).red < 60, isDark) << way.x << way.z << ' ' << distance;
    }
    write(fmt::format(
        R"({}<light type="spot" position="0,4,0" rotation="-90,0,0" range="40" cone="90" softness="0" shadows="true"/>)",
        night));
    const Picture spot = draw();
    EXPECT_GT(at(spot, {3.7, 0, 0}).red, 100);
    EXPECT_LT(at(spot, {0, 0, 4.2}).red, 60);
}

TEST_F(Effects, AMirrorShowsWhatStandsBeforeItAndNothingBehind) {
    write(
        R"(<camera position="1,0.5,6"/><entity shape="box" size="8,8,0.1" position="0,0,-0.05"><material mirror="true" diffuse="#ffffff"/></entity>
        <entity shape="sphere" size="0.6" position="-1,1,3"><material emission="#ff0000" diffuse="#000000"/></entity>
        <entity shape="box" size="7,7,0.5" position="0,0,-1"><material emission="#00ff00" diffuse="#000000"/></entity>)");
    const Picture seen = draw();
    EXPECT_GT(at(seen, {-1, 1, -3}).red, at(seen, {-1, 1, -3}).blue + 120);
    EXPECT_GE(at(seen, {1.5, 1, -3}).blue, at(seen, {1.5, 1, -3}).green); // The sky.
}

TEST_F(Effects, FromAfarThinSnowShowsNoLatticeOfItsTiles) {
    // 452 m are in view. The larger copy of a picture is 11.3 tiles wide, which is then 10 pixels.
    write(R"(<terrain columns="33" rows="33" cell="40"/><ground-material source="grass"/>
        <ground-material source="snow" tile-size="2"><mask type="height" min="50" max="900" softness="200"/></ground-material>
        <camera position="0,500,0" rotation="-90,0,0" field-of-view="48.646"/>)");
    const Image seen = draw().image;
    const auto differenceOver = [&](int pixels) {
        double sum = 0;
        for (int y = 0; y < seen.rows(); ++y)
            for (int x = 0; x < 180; ++x)
                sum += std::abs(seen(x, y).blue - seen(x + pixels, y).blue);
        return sum;
    };
    EXPECT_GT(differenceOver(10), 0.7 * differenceOver(15));
}

TEST_F(Effects, WhatAPictureLeavesOutIsSaid) {
    const auto warningsWith = [&](int count, std::string_view each) {
        std::string all(night);
        for (int index = 0; index < count; ++index)
            all += fmt::format(fmt::runtime(each), index - 4);
        write(all + R"(<light position="900,1,0" range="5"/>)");
        Warnings warnings;
        Filming filming(query.about(saved()), {}, {.size = {32, 32}}, "camera");
        for (const double seconds : {0, 1})
            must(filming.at(seconds, {}, warnings));
        return warnings;
    };
    const auto says = [](const char* text) { return testing::ElementsAre(HasSubstr(text)); };
    constexpr std::string_view lamp = R"(<light position="{},1,0" range="5"/>)";
    EXPECT_THAT(warningsWith(8, lamp), testing::IsEmpty());
    EXPECT_THAT(warningsWith(9, lamp), says("over 8 lamps"));
    constexpr std::string_view mirror =
        R"(<entity shape="box" size="0.9,0.1,0.9" position="{},1,0"><material mirror="true"/></entity>)";
    EXPECT_THAT(warningsWith(2, mirror), testing::IsEmpty());
    EXPECT_THAT(warningsWith(3, mirror), says("over 2 mirrors"));
    // Rain starts 2,500 drops a second, and each lasts 2.4 s.
    EXPECT_THAT(warningsWith(1, R"(<emitter preset="rain" rate="16"/>)"), testing::IsEmpty());
    EXPECT_THAT(warningsWith(1, R"(<emitter preset="rain" rate="17"/>)"), says("it counts as 16.7"));
}

TEST_F(Effects, AShaderWaitsToBeAllowedReloadsAndSurvivesAnError) {
    const auto writeShader = [&](std::string_view last) {
        scratch.write("glow.glsl", fmt::format("uniform vec3 tone = vec3(1.0, 0.0, 0.0);\nuniform float gain "
                                               "= 1.0; // 0 4\nvoid surface(inout Surface s) {{\n{}\n}}\n",
                                               last));
    };
    writeShader("s.colour = vec3(0); s.emission = tone * gain * step(0.0, s.local.x);");
    write(fmt::format(
        R"({}<entity shape="box" size="6"><material shader="glow.glsl" shader-values="tone=#0000ff"/></entity>)",
        night));
    EXPECT_LT(at(draw(), {1, 3, 0}).blue, 90);
    EXPECT_THAT(view.warnings, testing::ElementsAre(HasSubstr("--allow-shaders")));
    const Picture good = draw(0, true);
    EXPECT_GT(at(good, {1, 3, 0}).blue, 220);
    EXPECT_LT(at(good, {-1, 3, 0}).blue, 90);
    writeShader("s.colour = missing;");
    const Picture broken = draw(0, true);
    EXPECT_THAT(broken.statistics.problems,
                testing::ElementsAre(AllOf(HasSubstr("glow.glsl, line 4"), HasSubstr("missing"))));
    EXPECT_TRUE(broken.image == good.image);
    EXPECT_THAT(refusal({"render", scene, scratch / "view.png", "--size", "32x32", "--allow-shaders"}),
                HasSubstr("line 4"));
}

TEST_F(Effects, ParticlesPlayAFlipBookAndKeepOffWhatTheyHit) {
    Image sheet(16, 8, Colour{255, 0, 0});
    sheet.paste(Image(8, 8, Colour{0, 0, 255}), {0, 0, 8, 8}, 8, 0);
    scratch.write("book.png", must(encodePng(sheet, {})));
    write(
        R"(<camera position="0,3,14"/><emitter preset="smoke" picture="book.png" frame-columns="2" size="0.5"/>)");
    const Picture smoke = draw();
    EXPECT_GT(at(smoke, {0, 1.4, 0}).red, at(smoke, {0, 1.4, 0}).blue + 60);
    EXPECT_GT(at(smoke, {0, 4.3, 0}).blue, at(smoke, {0, 4.3, 0}).red + 60);
    for (const std::string_view collision : {"sink", "vanish", "bounce"}) {
        writeOnPlain(fmt::format(
            R"(<camera/><emitter preset="rain" position="0,12,0" spread="0.2" collision="{}"/><entity shape="box" size="9,0.2,9" position="0,4,0"/>)",
            collision));
        draw(3);
        const std::vector<Sprite> drops = view.at({3}).sprites;
        EXPECT_EQ(std::ranges::any_of(drops, [](const Sprite& drop) { return drop.position.y < 4; }),
                  collision == "sink");
        EXPECT_EQ(std::ranges::any_of(drops, [](const Sprite& drop) { return drop.streak.y > 0; }),
                  collision == "bounce");
    }
}

TEST_F(Effects, EndlessLandIsTheNoiseOfALargerTerrainWithNoSeam) {
    const auto land = [&](int samples, std::string_view more) {
        write(fmt::format(
            R"(<camera/><terrain columns="{0}" rows="{0}" cell="2"><perlin scale="90" height="9"/><ridged scale="70" height="4"/><white-noise grain="2" height="0.1"/>{1}</terrain><endless-land reach="400"/>)",
            samples, more));
        draw();
        return view.ground();
    };
    const SharedGround larger = land(257, "");
    const SharedGround home = land(65, R"(<stamp east="60" north="0" radius="30" height="20"/>)");
    const EndlessLand& endless = view.endless->land();
    for (int north = -200; north <= 200; north += 8) {
        EXPECT_NEAR(endless.heightAt({-150, north}), larger->heightAt({-150, north}).value(), 1e-3);
        EXPECT_NEAR(endless.heightAt({64.001, north / 4}), home->heightAt({64, north / 4}).value(), 1e-2);
    }
    std::set<size_t> counts;
    for (const double east : {1280.0, 128'000.0})
        counts.insert(view.endless->around({east, 5, 0})->all().size());
    EXPECT_EQ(counts.size(), 1);
    const Surroundings around{.ground = home.get(),
                              .beyond = [&](Point place) { return endless.heightAt(place); }};
    Walker walker({-60, 0, 0}, 1.8, around);
    walker.advance({-4, 0}, 20, around);
    EXPECT_LT(walker.feet().x, -100);
    EXPECT_NEAR(walker.feet().y, endless.heightAt(toMap(walker.feet())), 0.05);
}

} // namespace tilth::test
