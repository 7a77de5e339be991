#include "enginecore/terrain/LandFixture.h"
#include "evaluation/GroundMaterials.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/MaterialFolder.h"
#include "operations/Brush.h"
#include "project/Names.h"
#include "scenefile/SceneFile.h"

namespace tilth::test {
namespace {

using testing::HasSubstr;

class Materials : public LandTest {
protected:
    Grid<double> weights(const std::string& name) {
        return GdalRaster(scratch / ("w_" + name + ".png")).bands[0];
    }
    Json exportWeights() { return tilth("export --map weights " + scratch / "w.png"); }
    void writePicture(const std::string& name, int colour) {
        RasterFile{gridOf(8, 8, [&](int, int) { return colour; }), {}, "", {}, "Byte", "PNG"}.writeRgb(scratch / name);
    }
};

} // namespace

TEST(GroundTextures, EachRepeatsWithoutASeam) {
    for (const std::string_view name : groundTextureNames()) {
        const Image& image = builtInGroundTexture(name)->colour;
        const int side = image.columns();
        const auto stepAt = [&](int line) {
            double sum = 0;
            for (int along = 0; along < side; ++along)
                sum += std::abs(image(line, along).green - image((line + 1) % side, along).green) +
                       std::abs(image(along, line).green - image(along, (line + 1) % side).green);
            return sum;
        };
        double roughest = 0;
        for (int line = 0; line + 1 < side; ++line)
            roughest = std::max(roughest, stepAt(line));
        EXPECT_LT(stepAt(side - 1), 1.1 * roughest) << name;
    }
}

TEST_F(Materials, RulesPaintAndRoadsAddUpTo255) {
    tilth("new --size 129 --cell 2");
    tilth("add ground-material --name grass");
    tilth("add ground-material --name sand --set source=sand");
    tilth("add ground-material --name rock --set source=rock");
    tilth("add mask --parent rock --set type=polygon --set softness=9 --set 'outline=POLYGON((0 -200,200 "
          "-200,200 200,0 200))'");
    exportWeights();
    EXPECT_EQ(weights("2_sand")(10, 10), 255) << "with no mask it covers all that lies under it";

    tilth("brush paint --on sand --at 60,60 --radius 20 --strength 1");
    tilth("brush paint --on grass --at 66,60 --radius 6 --strength 1");
    tilth("brush erase --on rock --at 60,-60 --radius 20 --strength 1");
    tilth("add spline --set 'points=-200,0 200,0'");
    EXPECT_EQ(exportWeights()["files"].size(), 4);
    const std::array all{weights("1_grass"), weights("2_sand"), weights("3_rock"), weights("4_asphalt")};
    for (size_t at = 0; at < all[0].values().size(); ++at)
        ASSERT_EQ(all[0].values()[at] + all[1].values()[at] + all[2].values()[at] + all[3].values()[at], 255);
    EXPECT_EQ(all[0](10, 10), 255) << "after its first stroke the sand lies only there";
    EXPECT_EQ(all[1](91, 34), 255) << "paint lies over later rules";
    EXPECT_EQ(all[0](97, 34), 255) << "and over earlier strokes";
    EXPECT_EQ(all[0](94, 94), 255);
    EXPECT_EQ(all[2](120, 10), 255);
    EXPECT_EQ(all[3](100, 64), 255);

    tilth("set grass.hidden=true");
    EXPECT_THAT(exportWeights()["warnings"].dump(), HasSubstr("_0_bands.png"));
    EXPECT_EQ(weights("0_bands")(10, 10), 255);
}

TEST_F(Materials, ADabWeighsOnlyItsTilesAgain) {
    tilth("new --size 1025");
    tilth("add ground-material --name grass");
    tilth("add ground-material --name sand --set source=sand --set painted-only=true");
    Warnings none;
    const Query query(must(loadScene(scene, none)));
    const auto before = must(groundMaterialsOf(query)).weights;
    BrushStroke stroke = must(BrushStroke::begin(query.project, must(findByName(query.project, "sand"))->id,
                                                 {Brush::Mode::Paint}, must(groundOf(query))));
    stroke.moveTo({64, 64});
    const auto after = must(groundMaterialsOf(query.about(must(stroke.project())))).weights;
    EXPECT_NEAR(after->shareAt(1, {64, 64}), 0.5, 0.01);
    int redone = 0;
    for (size_t tile = 0; tile < after->tiles().values().size(); ++tile)
        redone += int(after->tiles().values()[tile] != before->tiles().values()[tile]);
    EXPECT_LE(redone, 16);
}

TEST_F(Materials, FoldersAreReadByTheirNamesAndBadOnesAreNamed) {
    std::filesystem::create_directories(scratch / "haven/textures");
    writePicture("haven/textures/rough_wood_diff_1k.png", 0xc08040);
    writePicture("haven/textures/rough_wood_nor_dx_1k.png", 0x8060ff);
    writePicture("haven/textures/rough_wood_arm_1k.png", 0xf03000);
    const MaterialFolder haven = must(MaterialFolder::read(scratch / "haven", {}));
    EXPECT_EQ(haven.texture->colour(5, 5), (Colour{0xc0, 0x80, 0x40, 128}));
    EXPECT_EQ(haven.texture->relief(5, 5), (Colour{0x80, 0x9f, 0x30, 0xf0}));

    std::filesystem::create_directory(scratch / "Ground037");
    writePicture("Ground037/Ground037_1K-PNG_Color.png", 0x2060a0);
    writePicture("Ground037/Ground037.png", 0xffffff);
    scratch.write("Ground037/Ground037_1K-PNG_Roughness.png", "not a picture");
    tilth("new --size 33");
    EXPECT_THAT(
        tilth("add ground-material --name own --set source=" + scratch / "Ground037")["warnings"].dump(),
        HasSubstr("Roughness.png"));
    EXPECT_EQ(exported("--map colour")(3, 3), 0x20);
    tilth("export " + scratch / "gathered.xml");
    EXPECT_TRUE(std::filesystem::exists(scratch / "gathered.data/Ground037/Ground037_1K-PNG_Color.png"));

    std::filesystem::remove_all(scratch / "Ground037");
    EXPECT_THAT(tilth("export --map colour " + scratch / "c.png")["warnings"].dump(),
                AllOf(HasSubstr("Ground037"), HasSubstr("placeholder")));
    tilth("set own.tile-size=3");
    EXPECT_THAT(scratch.read("scene.xml"), HasSubstr("source=\"Ground037\""));
}

TEST_F(Materials, AMaskComesBackAsItWentOut) {
    tilth("new --size 200x150 --cell 3");
    tilth("add ground-material --name rock");
    tilth("add mask --name steep --parent rock --set min=10 --set max=90");
    const Grid<double> rule = exported("--map mask:steep");
    tilth("export --map mask:steep " + scratch / "steep.png");
    tilth("add tint --name tint");
    tilth("add mask --name read --parent tint --image " + scratch / "steep.png");
    EXPECT_LT(meanDifference(rule, exported("--map mask:read")), 1e-4);
    EXPECT_GT(reliefOf(rule), 0.99);
    EXPECT_THAT(refusal({"export", scene, scratch / "m.png", "--map", "mask:terrain"}), HasSubstr("no mask"));
}

TEST_F(Materials, BrushesHaveFalloffSpacingAndAPicture) {
    tilth("new --size 129 --set noise.height=0");
    tilth("brush raise --at -40,40 --at 40,40 --radius 10 --strength 1 --falloff 0 --spacing 4");
    RasterFile{
        gridOf(16, 16, [](int x, int y) { return x < 8 && y < 8 ? 0xffffff : 0; }), {}, "", {}, "Byte", "PNG"}
        .writeRgb(scratch / "corner.png");
    tilth("brush raise --at 0,-30 --radius 20 --strength 2 --alpha " + scratch / "corner.png");
    const Grid<double> heights = exported();
    EXPECT_EQ(heights(73, 24), 1);
    EXPECT_EQ(heights(84, 24), 0);
    EXPECT_EQ(heights(56, 86), 2);
    EXPECT_EQ(heights(72, 86) + heights(56, 102), 0);
}

TEST_F(Materials, ABandInMetresStaysWhenAPeakIsRaised) {
    tilth("new --size 65 --cell 8");
    tilth("set bands.blend=0 bands.rock-slope=90 valley.unit=metres valley.height=-10 valley.colour=#ff0000");
    tilth("add stamp --set radius=40 --set height=400");
    const Grid<double> heights = exported();
    const Grid<double> red = exported("--map colour");
    for (size_t at = 0; at < red.values().size(); ++at)
        ASSERT_EQ(red.values()[at] == 255, heights.values()[at] < -10);
}

TEST_F(Materials, FlowInSixteenBitsCanBeSeenAndReadBack) {
    tilth("new --size 129 --cell 4");
    const Grid<double> flow = exported("--map flow");
    tilth("export --map flow " + scratch / "flow.png");
    const Grid<double> levels = GdalRaster(scratch / "flow.png").bands[0];
    EXPECT_GT(meanOf(levels, levels.whole()), 0.25 * 65535);
    EXPECT_NEAR(std::ranges::min(flow.values()) + std::pow(1 + reliefOf(flow), levels(40, 50) / 65535) - 1,
                flow(40, 50), 1e-3 * flow(40, 50));
}

} // namespace tilth::test
