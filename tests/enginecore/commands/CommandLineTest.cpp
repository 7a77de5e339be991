#include "base/Text.h"
#include "enginecore/Fixtures.h"
#include "terrain/ColourBands.h"

#include <gtest/gtest.h>

namespace tilth::test {

using CommandLine = CommandTest;

TEST_F(CommandLine, NewSetAndInfoAgree) {
    succeed({"new", scene, "--size", "65x33", "--cell", "2", "--set", "noise.height=500", "--set",
             "noise.scale=40"});
    succeed({"set", scene, "terrain.min-height=-3", "terrain.max-height=7.5"});
    const Json info = succeed({"info", scene});
    EXPECT_EQ(
        info["terrain"],
        Json::parse(
            R"({"columns":65,"rows":33,"cell_m":2,"width_m":128,"depth_m":64,"min_m":-3,"max_m":7.5,"voids":0})"));
    EXPECT_EQ(info["field"]["area_ha"], 0.8192);
    EXPECT_EQ(info["sensors"], 0);
    EXPECT_EQ(info["warnings"], Json::array());
}

TEST_F(CommandLine, BadInputNamesItsKeyAndChangesNothing) {
    succeed({"new", scene});
    const std::string before = scratch.read("scene.xml");
    EXPECT_THAT(refusal({"set", scene, "noise.seed=5", "noise.octaves=0"}), HasSubstr("noise.octaves"));
    EXPECT_THAT(refusal({"set", scene, "noise.scale=nan"}), HasSubstr("noise.scale"));
    EXPECT_THAT(refusal({"set", scene, "noise.octavs=3"}), HasSubstr("octaves"));
    EXPECT_THAT(refusal({"set", scene, "nose.seed=3"}), HasSubstr("terrain/noise"));
    EXPECT_THAT(refusal({"set", scene, "seed=3"}), HasSubstr("NAME.KEY=VALUE"));
    EXPECT_THAT(refusal({"set", scene, "terrain.min-height=5", "terrain.max-height=1"}),
                HasSubstr("terrain.min-height"));
    EXPECT_THAT(refusal({"plan", scene, "--count", "100001"}), HasSubstr("100,000"));
    EXPECT_THAT(refusal({"new", scene}), HasSubstr("--force"));
    EXPECT_THAT(refusal({"new", scene, "--force", "--size", "16386x5"}), HasSubstr("16,385"));
    EXPECT_THAT(refusal({"export", scene, scratch / "out.doc"}), HasSubstr(".r16"));
    EXPECT_THAT(refusal({"info", scratch / "missing.xml"}), HasSubstr("missing.xml"));
    EXPECT_EQ(scratch.read("scene.xml"), before);
    EXPECT_EQ(scratch.fileCount(), 1);
}

TEST_F(CommandLine, WrongUsageGivesTwoAndEveryCommandHasAnExample) {
    for (const std::vector<std::string>& words :
         std::vector<std::vector<std::string>>{{},
                                               {"dance"},
                                               {"info"},
                                               {"info", scene, "--loud"},
                                               {"plan", scene},
                                               {"export", scene},
                                               {"set", scene},
                                               {"info", scene, "--threads", "0"}})
        EXPECT_EQ(run(words).status, 2) << fmt::format("{}", fmt::join(words, " "));
    for (const Command& command : commands()) {
        const Run help = run({std::string(command.name), "--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr(fmt::format("Example:\n  tilth {} ", command.name)));
    }
    EXPECT_TRUE(Json::parse(run({"info", scene, "--json"}).out).contains("error"));
}

TEST_F(CommandLine, HeightmapsSpanTheRangeAndAgreeAcrossFormatsAndThreads) {
    succeed({"new", scene, "--size", "300x200", "--set", "noise.scale=90"});
    const Json report = succeed({"export", scene, scratch / "h.png"});
    succeed({"export", scene, scratch / "one.r16", "--threads", "1"});
    succeed({"export", scene, scratch / "many.r16", "--threads", "8"});
    EXPECT_EQ(report["min_m"], succeed({"info", scene})["terrain"]["min_m"]);

    const GdalRaster png(scratch / "h.png");
    EXPECT_EQ(png.type, "UInt16");
    EXPECT_EQ(std::ranges::min(png.bands[0].values()), 0);
    EXPECT_EQ(std::ranges::max(png.bands[0].values()), 65535);
    std::string littleEndian;
    for (const double level : png.bands[0].values())
        littleEndian += {char(int(level) & 255), char(int(level) >> 8)};
    EXPECT_TRUE(scratch.read("one.r16") == littleEndian);
    EXPECT_TRUE(scratch.read("many.r16") == littleEndian);
}

TEST_F(CommandLine, TheColourMapFollowsTheHeights) {
    succeed({"new", scene, "--preset", "empty"});
    succeed({"add", scene, "perlin", "--name", "noise", "--set", "scale=20"});
    succeed({"set", scene, "terrain.columns=50", "terrain.rows=40"});
    succeed({"add", scene, "band", "--name", "high", "--set", "colour=#ff0000"});
    succeed({"add", scene, "band", "--name", "low", "--set", "colour=#0000ff", "--set", "upper=0.4"});
    succeed({"export", scene, scratch / "h.png"});
    succeed({"export", scene, scratch / "c.png", "--map", "colour"});
    const GdalRaster heights(scratch / "h.png");
    EXPECT_EQ(GdalRaster(scratch / "c.png").bands[0],
              heights.bands[0].map([](double level) { return level >= 0.4 * 65535 ? 255.0 : 0.0; }));
    succeed({"remove", scene, "low"});
    EXPECT_THAT(scratch.read("scene.xml"), testing::Not(HasSubstr("#0000ff")));
}

TEST_F(CommandLine, SensorsAreSavedAndExportedWithTheirNamesAsText) {
    succeed({"new", scene, "--size", "101x101", "--set", "terrain.min-height=500", "--set",
             "terrain.max-height=500"});
    const Json grid = succeed({"plan", scene, "--layout", "grid", "--count", "4", "--radius", "25"});
    EXPECT_NEAR(grid["coverage_percent"], 78.54, 0.01);
    EXPECT_NEAR(grid["largest_gap_m"], 35.355, 0.001);

    // Four relaxed sensors settle on the centres of the quarters.
    const Json lloyd = succeed({"plan", scene, "--layout", "lloyd", "--count", "4"});
    EXPECT_NEAR(lloyd["largest_gap_m"], 35.355, 0.2);
    EXPECT_FALSE(lloyd.contains("coverage_percent"));

    succeed({"set", scene, "S001.name==1+1", "S001.east=10", "S001.north=-20.5"});
    succeed({"export", scene, scratch / "sensors.csv"});
    EXPECT_THAT(scratch.read("sensors.csv"),
                testing::AllOf(testing::StartsWith("id,east_m,north_m,elevation_m,"),
                               HasSubstr("\n'=1+1,10.000000,-20.500000,500.000,")));
    EXPECT_EQ(succeed({"info", scene})["sensors"], 4);
}

TEST_F(CommandLine, RenderDrawsTheIslandInItsSea) {
    succeed({"new", scene, "--preset", "island", "--size", "257x257", "--cell", "4"});
    for (const char* scatter : {"trees", "palm-groves", "thickets", "loose-stones"})
        succeed({"remove", scene, scatter});
    const Json report = succeed({"render", scene, scratch / "top.png", "--size", "200x100", "--view", "top"});
    EXPECT_EQ(report["triangles_total"], 2 * 256 * 256);
    const GdalRaster picture(scratch / "top.png");
    ASSERT_EQ(picture.bands[0].columns(), 200);
    EXPECT_GT(picture.bands[2](3, 3), picture.bands[0](3, 3) + 40);
    EXPECT_GT(picture.bands[1](85, 50), picture.bands[2](85, 50));
    EXPECT_THAT(refusal({"render", scene, scratch / "x.png", "--view", "noise"}), HasSubstr("not a camera"));
}

} // namespace tilth::test
