#include "base/Text.h"
#include "enginecore/GeoFixtures.h"
#include "evaluation/GroundProducts.h"
#include "scenefile/SceneFile.h"
#include "sensors/RadioLinks.h"
#include "support/GdalViewshed.h"

#include <gtest/gtest.h>

#include <numbers>

namespace tilth::test {

namespace {

/// Across 1 km of level ground with ridges, given by their column and height.
Link linkOver(const std::map<int, float>& ridges, std::optional<WeightMap> canopy = {}) {
    const RadioGround land{
        {.antenna = 30},
        groundFrom(gridOf(101, 3, [&](int x, int) { return ridges.contains(x) ? ridges.at(x) : 0; }), 10),
        std::move(canopy)};
    return land.link(std::vector{Gateway{-500, 0, 30}}, {500, 0});
}

class Links : public ImportTest {};
class LinksSample : public SampleDataTest {};

} // namespace

TEST(Radio, MatchesThePublishedValues) {
    EXPECT_NEAR(knifeEdgeLoss(0), 6.03, 0.005);
    EXPECT_NEAR(knifeEdgeLoss(1), 13.93, 0.005);
    EXPECT_NEAR(fresnelRadius(500, 500, Radio{}.wavelength()), 9.29, 0.005);
    EXPECT_NEAR(linkOver({}).pathLoss, 91.22, 0.005);
    EXPECT_NEAR(linkOver({}).margins.x, 14 + 3 - 91.22 - 20 + 142.5, 0.005);
    EXPECT_NEAR(linkOver({}).margins.y, 14 + 3 - 91.22 - 20 + 137, 0.005);

    const float edge = 30 + 9.29f / std::numbers::sqrt2_v<float> - 0.015f; // v = 1, with the earth's bulge.
    const Link ridge = linkOver({{50, edge}});
    EXPECT_NEAR(ridge.pathLoss, 91.22 + 13.93 + (1 - std::exp(-13.93 / 6)) * 10.02, 0.02);
    EXPECT_EQ(ridge.lineOfSight(), false);
    EXPECT_GT(linkOver({{50, edge}, {80, 45}}).pathLoss, ridge.pathLoss + 3);
    EXPECT_EQ(linkOver({}, WeightMap{makeFloatBlob(std::vector(4, 40.0f)), 2, 2, 100, 100}).lineOfSight(),
              false);
}

TEST(Radio, AVoidIsNeverClear) {
    EXPECT_EQ(linkOver({{50, NAN}, {51, NAN}, {52, NAN}}).lineOfSight(), std::nullopt);
    const Grid<Sight> seen = viewshed(Heights(gridOf(21, 21, [](int x, int) { return x == 14 ? NAN : 0; })),
                                      {21, 21, 20, 20}, {10, 10}, 2, 1, INFINITY);
    EXPECT_THAT(std::vector({seen(3, 3), seen(13, 12), seen(19, 12)}),
                testing::ElementsAre(Sight::Seen, Sight::Seen, Sight::Unknown));
}

TEST_F(Links, ObjectsObstructAndTheMastAndThePlannerHonourAMargin) {
    succeed({"new", scene, "--size", "65", "--cell", "30", "--set", "noise.height=0"});
    succeed({"add", scene, "sensor", "--name", "<b>&", "--set", "east=800"});
    EXPECT_EQ(succeed({"links", scene, "--gateway", "0,0"})["links"][0]["line_of_sight"], true);
    succeed({"add", scene, "entity", "--set", "shape=box", "--set", "size=10,30,10", "--set",
             "position=100,0,0"});
    const Json blocked = succeed({"links", scene})["links"][0];
    EXPECT_EQ(blocked["line_of_sight"], false);

    const Json raised = succeed({"links", scene, "--margin", "30"});
    EXPECT_GE(raised["links"][0]["margin_db"], 30);
    EXPECT_LT(succeed({"links", scene, "--mast",
                       formatNumber(double(raised["gateway"]["mast_m"]) - 0.1)})["links"][0]["margin_db"],
              30);
    succeed({"export", scene, scratch / "plan.html"});
    EXPECT_THAT(scratch.read("plan.html"), AllOf(HasSubstr("<td class=text>&#60;b&#62;&#38;<td>800.0"),
                                                 testing::Not(HasSubstr("http"))));

    succeed({"plan", scene, "--count", "9", "--min-margin", "38"});
    const Json planned = succeed({"links", scene});
    for (const Json& link : planned["links"])
        EXPECT_GE(link["margin_db"], 38);
}

TEST_F(LinksSample, TheViewshedAgreesWithGdals) {
    import({"--dem", sample("dem/N44W072.hgt")});
    Warnings warnings;
    const SharedGround ground = must(groundOf(Query(must(loadScene(scene, warnings)))));
    const GridShape& shape = ground->shape();
    const GdalViewshed gdal(ground->filled().read(shape.whole()), shape.cellWidth());
    const glm::ivec2 eye(shape.columns / 2, shape.rows / 2);
    const Grid<Sight> ours = viewshed(ground->filled(), shape, eye, 900, 2, INFINITY);
    const double share = GdalViewshed::agreement(*gdal.from(eye, 900, 2), ours);
    fmt::print("agreement {:.5f}\n", share);
    EXPECT_GE(share, 0.97);
    EXPECT_GT(std::ranges::count(ours.values(), Sight::Seen), ours.values().size() / 10);
}

} // namespace tilth::test
