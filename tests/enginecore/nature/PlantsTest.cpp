#include "drawing/SceneView.h"
#include "enginecore/terrain/LandFixture.h"
#include "operations/Brush.h"
#include "project/Names.h"
#include "render/HeadlessRenderer.h"
#include "scenefile/SceneFile.h"

namespace tilth::test {
namespace {

class Plants : public LandTest {
protected:
    Query opened() const {
        Warnings none;
        return Query(must(loadScene(scene, none)));
    }
    std::vector<Plant> plantsOf(size_t stand) const {
        std::vector<Plant> all;
        const SceneView view = must(viewOf(opened()));
        for (const auto& tile : view.drawList.stands.at(stand).planting->tiles())
            all.insert(all.end(), tile->plants.begin(), tile->plants.end());
        return all;
    }
    static std::ptrdiff_t countNear(const std::vector<Plant>& plants, Point place, double radius) {
        return std::ranges::count_if(
            plants, [&](const Plant& plant) { return glm::distance(toMap(plant.position), place) < radius; });
    }
};

} // namespace

TEST_F(Plants, SpeciesMixByWeightAndThereIsNoCapAt400000) {
    tilth("new --size 257 --cell 4");
    tilth("add scatter --name wood --set density=5000 --set spacing=0.5");
    tilth("add species --parent wood --set weight=3");
    const std::vector<Plant> wood = plantsOf(0);
    EXPECT_NEAR(double(wood.size()), 5000 * 1.024 * 102.4, 500);
    EXPECT_NEAR(double(std::ranges::count_if(wood, [](const Plant& plant) { return plant.form() >= 3; })) /
                    double(wood.size()),
                0.75, 0.005);
}

TEST_F(Plants, TheyKeepClearOfWaterAndOfEachOther) {
    tilth("new --size 129 --cell 2");
    tilth("add water --set level=-12");
    tilth("add rivers --set min-area=0.3");
    tilth("add scatter --name trees --set density=60");
    tilth("add scatter --name bushes --set density=2000 --set spacing=1 --set clearance=4");
    const Grid<double> water = exported("--map water");
    const std::vector<Plant> trees = plantsOf(0);
    const std::vector<Plant> bushes = plantsOf(1);
    ASSERT_GT(bushes.size(), 2000);
    for (const Plant& bush : bushes) {
        ASSERT_EQ(countNear(trees, toMap(bush.position), 3.999), 0);
        const double level =
            water(int(std::lround(bush.position.x / 2)) + 64, int(std::lround(bush.position.z / 2)) + 64);
        ASSERT_FALSE(level > -9999);
    }
}

TEST_F(Plants, PaintBringsThemInAndOutAndADabRedoesOnlyItsTiles) {
    tilth("new --size 1025");
    tilth("add scatter --name wood --set density=400");
    const Query query = opened();
    const SceneView before = must(viewOf(query));
    BrushStroke stroke = must(BrushStroke::begin(query.project, must(findByName(query.project, "wood"))->id,
                                                 {Brush::Mode::Erase, 30, 1}, before.ground()));
    stroke.moveTo({64, 64});
    const SceneView after = must(viewOf(query.about(must(stroke.project()))));
    const Planting& thinned = *after.drawList.stands[0].planting;
    EXPECT_EQ(countNear(thinned.grow({{0, 0}, {128, 128}}), {64, 64}, 14), 0);
    int redone = 0;
    for (size_t tile = 0; tile < thinned.tiles().size(); ++tile)
        redone += int(thinned.tiles()[tile] != before.drawList.stands[0].planting->tiles()[tile]);
    EXPECT_LE(redone, 16);

    tilth("brush paint --on wood --at 100,0 --radius 40 --strength 1");
    const std::vector<Plant> grove = plantsOf(0);
    EXPECT_EQ(countNear(grove, {100, 0}, 42), std::ssize(grove));
    EXPECT_NEAR(double(countNear(grove, {100, 0}, 20)), 50, 8);
}

TEST_F(Plants, APictureIsTheSameInPartsAndWithoutCullingAndWindMovesIt) {
    tilth("new --size 129 --cell 2 --set noise.height=5");
    tilth("add ground-material");
    tilth("add scatter --set density=100");
    tilth("add scatter --set model=grass --set density=20000 --set spacing=0.1 --set range=15");
    const SceneView shown = must(viewOf(opened()));
    const auto renderer = must(HeadlessRenderer::create());
    View view{{toWorld({3, 0}, shown.ground()->heightNear({3, 0}) + 1.7)}, {2200, 100}};
    view.camera.fieldOfView = 5;
    const Image still = must(renderer->draw(shown.at({}), view)).image;
    EXPECT_FALSE(must(renderer->draw(shown.at({1}), view)).image == still);
    view.culls = false;
    EXPECT_TRUE(must(renderer->draw(shown.at({}), view)).image == still);

    // The middle of that picture is drawn in one part, and its right end lay across two.
    view.size.x = 2040;
    const Image narrow = must(renderer->draw(shown.at({}), view)).image;
    EXPECT_LT(meanOver({1900, 0, 140, 100},
                       [&](int x, int y) { return std::abs(narrow(x, y).green - still(x + 80, y).green); }),
              3);
}

} // namespace tilth::test
