#include "enginecore/terrain/LandFixture.h"

namespace tilth::test {

namespace {
class Resolution : public LandTest {};
} // namespace

TEST_F(Resolution, MoreSamplesShowTheSameLand) {
    for (const char* preset : {"island", "mountains", "canyon"}) {
        std::filesystem::remove(scene);
        tilth(fmt::format("new --preset {}", preset));
        const Grid<double> own = exported();
        for (const int size : {1009, 2049})
            EXPECT_LT(meanDifference(own, exported(fmt::format("--size {}", size))), 0.002 * reliefOf(own))
                << preset << size;
    }
}

TEST_F(Resolution, AnExportIsTheResizedTerrain) {
    tilth("new --preset island --size 65 --cell 16");
    tilth("add layer-group --name works");
    tilth("add mask --parent works --set type=curvature --set min=-100 --set max=0 --set scale=200");
    tilth("add spline --parent works");
    tilth("add terrace --name steps");
    tilth("add mask --parent steps --set type=wear");
    tilth("add mask --parent steps --name gentle --set type=slope");
    tilth("add snow");
    const Grid<double> fine = exported("--size 601");
    tilth("resize --size 601");
    EXPECT_LT(meanDifference(fine, exported()), 1e-5);

    tilth("add smooth --set radius=6");
    const Grid<double> smooth = exported();
    tilth("set terrain.samples=65");
    EXPECT_LT(meanDifference(smooth, exported("--size 601")), 1e-5);
    EXPECT_GT(meanDifference(smooth, exported()), 0.05);
}

TEST_F(Resolution, ErodedTilesAreCutFromOneWorld) {
    tilth("new --preset mountains");
    const Grid<double> whole = exported("--size 1201");
    for (const glm::ivec2 tile : {glm::ivec2(0, 1), {2, 2}}) {
        tilth(fmt::format("export {} --size 1201 --tiles 3x3 --only-tile {},{}", scratch / "t.tif", tile.x,
                          tile.y));
        Grid<double> part(401, 401);
        part.paste(whole, {400 * tile.x, 400 * tile.y, 401, 401}, 0, 0);
        EXPECT_TRUE(GdalRaster(scratch / fmt::format("t_x{}_y{}.tif", tile.x, tile.y)).bands[0] == part);
    }
    // Of a world that would take 17 GB whole.
    for (const char* tile : {"70,9", "71,9"})
        EXPECT_THAT(tilth(fmt::format("export {} --size 65537 --tiles 256x256 --only-tile {}",
                                      scratch / "v.png", tile))["warnings"]
                        .dump(),
                    testing::Not(HasSubstr("cut off")));
    const Grid<double> west = GdalRaster(scratch / "v_x70_y9.png").bands[0];
    const Grid<double> east = GdalRaster(scratch / "v_x71_y9.png").bands[0];
    for (int y = 0; y < 257; ++y)
        ASSERT_EQ(west(256, y), east(0, y));
    EXPECT_GT(reliefOf(west), 0);
}

TEST_F(Resolution, SizeAndSamplesAreSetApart) {
    tilth("new --size 403x389 --cell 10");
    const Grid<double> before = exported();
    tilth("set terrain.samples=100");
    const Json coarse = tilth("info")["terrain"];
    EXPECT_EQ(coarse["columns"], 100);
    EXPECT_NEAR(coarse["width_m"], 4020, 1e-9);
    EXPECT_NEAR(coarse["depth_m"], 3880, 1e-9);
    tilth("set terrain.samples=403");
    EXPECT_LT(meanDifference(before, exported()), 1e-6);
    tilth("set terrain.size=201");
    EXPECT_NEAR(tilth("info")["terrain"]["cell_m"], 0.5, 1e-12);
    EXPECT_THAT(scratch.read("scene.xml"), testing::Not(HasSubstr("samples=")));
}

TEST_F(Resolution, StrokesAreAsFineAsTheTerrainWas) {
    tilth("new --size 33 --cell 8 --set noise.height=0");
    tilth("brush raise --at -64,0 --radius 40 --strength 5");
    tilth("add mask --parent sculpt --name painted --set type=painted");
    tilth("brush paint --on painted --at 0,0 --radius 900 --strength 1");
    tilth("resize --size 257");
    tilth("brush raise --at 61,0 --radius 2 --strength 3");
    tilth("brush erase --on painted --at -61,0 --radius 2 --strength 1");
    const Grid<double> fine = exported();
    EXPECT_NEAR(fine(64, 128), 5, 1e-5);
    EXPECT_NEAR(fine(67, 128), 0, 1e-5);
    EXPECT_NEAR(fine(189, 128), 3, 1e-5);
    EXPECT_EQ(fine(192, 128), 0);
    tilth("resize --size 9");
    tilth("resize --size 257");
    EXPECT_TRUE(exported() == fine);
}

TEST_F(Resolution, EachCapIsSaidWhenItBites) {
    tilth("new --preset island --size 65 --cell 16");
    const auto warnings = [&](const std::string& flags) {
        return tilth(fmt::format("export {} {}", scratch / "a.tif", flags))["warnings"].dump();
    };
    EXPECT_EQ(warnings("--size 257"), "[]");
    EXPECT_EQ(warnings("--size 257 --map flow"), "[]");
    EXPECT_THAT(warnings("--size 257 --map colour"), HasSubstr("on 65 x 65 samples"));
    tilth("set erosion.method=classic");
    EXPECT_EQ(warnings(""), "[]");
    EXPECT_THAT(warnings("--size 257"), HasSubstr("erosion is worked out on 65 x 65 samples"));
    tilth("add rain --parent erosion");
    EXPECT_THAT(warnings(""), HasSubstr("rain has no effect"));

    EXPECT_THAT(refusal({"resize", scene, "--size", "50000"}), HasSubstr("10 GB"));
    EXPECT_THAT(refusal({"set", scene, "terrain.samples=50000"}), HasSubstr("10 GB"));
    EXPECT_THAT(refusal({"export", scene, scratch / "a.r16", "--size", "50000"}), HasSubstr("10 GB"));
}

TEST_F(Resolution, AddedDetailAveragesBackToTheModel) {
    tilth("new --preset mountains --size 257 --cell 20");
    const Grid<double> model = exported();
    std::filesystem::remove(scene);
    tilth("new --dem " + scratch / "land.tif");
    const Grid<double> plain = exported("--size 1025");
    tilth("set elevation.detail=1");
    EXPECT_THAT(tilth("info")["warnings"].dump(), HasSubstr("at most 5 m apart"));
    const Grid<double> fine = exported("--size 1025");
    double worst = 0;
    for (int y = 1; y < 256; ++y)
        for (int x = 1; x < 256; ++x)
            worst = std::max(worst, std::abs(meanOver({4 * x - 2, 4 * y - 2, 4, 4},
                                                      [&](int east, int south) {
                                                          return meanOf(fine, {east, south, 2, 2});
                                                      }) -
                                             model(x, y)));
    EXPECT_LT(worst, 0.002 * reliefOf(model));
    EXPECT_GT(meanDifference(plain, fine), 0.5);
}

} // namespace tilth::test
