#include "enginecore/GeoFixtures.h"
#include "exporters/TerrainMesh.h"
#include "io/RasterWriter.h"

#include <map>

namespace tilth::test {
namespace {

template <class T>
std::vector<T> valuesIn(std::string_view bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
    return values;
}

} // namespace

class Export : public ImportTest {
protected:
    /// 129 x 129 samples, 2 m apart, that rise 0.1 m per metre east and 0.2 per metre north, from 100 m.
    void importPlane(double steepness = 1) {
        import({"--dem", RasterFile{gridOf(129, 129,
                                           [=](int x, int y) {
                                               return 100 + steepness * (0.2 * x + 0.4 * (128 - y));
                                           }),
                                    std::array<double, 6>{500'000, 2, 0, 5e6, 0, -2}, "EPSG:32633"}
                             .write(scratch / "plane.tif")});
    }
    Json exportAs(const std::string& name, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"export", scene, scratch / name});
        return succeed(flags);
    }
};

TEST_F(Export, UnityGetsSouthFirstLevelsThatItsFormulaTurnsBack) {
    importPlane();
    const Json numbers = exportAs("h.raw", {"--for", "unity"})["numbers"];
    const auto levels = valuesIn<std::uint16_t>(scratch.read("h.raw"));
    ASSERT_EQ(levels.size(), 129U * 129);
    const auto heightAt = [&](size_t index) {
        return double(numbers["position_y_m"]) +
               levels[index] / 65536.0 * double(numbers["terrain_height_m"]);
    };
    EXPECT_NEAR(heightAt(0), 100, 1e-3);
    EXPECT_NEAR(heightAt(128), 125.6, 1e-3);
    EXPECT_NEAR(heightAt(levels.size() - 1), 176.8, 1e-4);
    EXPECT_EQ(Json::parse(scratch.read("h.raw.json"))["terrain_width_m"], 256);
    EXPECT_THAT(refusal({"export", scene, scratch / "h.png", "--for", "unity"}), HasSubstr(".raw"));
    EXPECT_THAT(refusal({"export", scene, scratch / "h.raw", "--for", "unity", "--size", "1000x1000"}),
                HasSubstr("1025"));
    import({"--dem", scratch / "h.raw"});
    EXPECT_NEAR(exportedHeights().bands[0](128, 0), 176.8, 1e-3);
}

TEST_F(Export, UnrealGodotAndGazeboGetLegalFilesAndTheirNumbers) {
    importPlane();
    const Json unreal = exportAs("u.png", {"--for", "unreal", "--range", "0:4207"});
    EXPECT_EQ(GdalRaster(scratch / "u.png").bands[0].whole(), (Window{0, 0, 127, 127}));
    EXPECT_EQ(unreal["numbers"]["z_scale"], 821.6796875);
    EXPECT_NEAR(unreal["numbers"]["x_scale"], 25'600.0 / 126, 1e-9);

    exportAs("g.exr", {"--for", "godot"});
    for (const char channel :
         {'R', 'G', 'B'}) // An entry of the channel list: its name, and 2 for 32-bit floats.
        EXPECT_NE(scratch.read("g.exr").find(std::string{channel, 0, 2, 0, 0, 0}), std::string::npos);
    EXPECT_THAT(refusal({"export", scene, scratch / "g.png", "--for", "godot"}), HasSubstr(".exr"));

    exportAs("a&b.png", {"--for", "gazebo"});
    EXPECT_THAT(
        scratch.read("a&b.sdf"),
        testing::ContainsRegex("<collision.*<pose>0 0 100 0 0 0</pose>.*<uri>a&amp;b.png</uri>.*<size>256 "
                               "256 76.8.*<visual.*<pos>0 0 100</pos>"));
    EXPECT_EQ(exportAs("ogre2.png", {"--for", "gazebo", "--size", "128"})["columns"], 128);
}

TEST_F(Export, NormalsSlopesAndSplatsFollowTheirFormulas) {
    importPlane();
    exportAs("s.tif", {"--map", "slope"});
    EXPECT_THAT(GdalRaster(scratch / "s.tif").bands[0].values(),
                testing::Each(testing::DoubleNear(glm::degrees(std::atan(std::hypot(0.1, 0.2))), 1e-3)));
    exportAs("n.png", {"--map", "normal"});
    exportAs("dx.png", {"--map", "normal", "--for", "unreal"});
    const glm::dvec3 normal = glm::normalize(glm::dvec3(-0.1, -0.2, 1));
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(GdalRaster(scratch / "n.png").bands[axis](0, 128), 127.5 * (1 + normal[axis]), 0.51);
    EXPECT_NEAR(GdalRaster(scratch / "dx.png").bands[1](9, 9), 127.5 * (1 - normal.y), 0.51);

    const Json files = exportAs("splat.png", {"--map", "splat"})["files"];
    ASSERT_EQ(files.size(), 5U);
    Grid<double> sum(129, 129);
    for (const std::string file : files)
        std::ranges::transform(sum.values(), GdalRaster(file).bands[0].values(), sum.values().begin(),
                               std::plus());
    EXPECT_EQ(sum, Grid<double>(129, 129, 255));
    EXPECT_EQ(GdalRaster(files[0]).bands[0](0, 128), 255);
}

TEST_F(Export, GdalReadsBackPngsOfManyBandsExactly) {
    Random random(1);
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(701, 803)}) {
        const Grid<std::uint16_t> grey =
            Grid<int>(size.x, size.y).map([&](int) { return std::uint16_t(random.next()); });
        must(writePng(scratch / "grey.png", grey, {}));
        EXPECT_TRUE(GdalRaster(scratch / "grey.png").bands[0] ==
                    grey.map([](double level) { return level; }));
        for (const bool opaque : {false, true}) {
            const Image image = grey.map([&](std::uint16_t level) {
                return Colour::fromHex(level * 251, opaque ? 255 : level % 200);
            });
            must(writePng(scratch / "image.png", image, {}));
            const GdalRaster read(scratch / "image.png");
            ASSERT_EQ(read.bands.size(), opaque ? 3U : 4U);
            const std::array channels{&Colour::red, &Colour::green, &Colour::blue, &Colour::alpha};
            for (size_t band = 0; band < read.bands.size(); ++band)
                EXPECT_TRUE(read.bands[band] ==
                            image.map([&](Colour colour) { return double(colour.*channels[band]); }));
        }
    }
}

TEST_F(Export, AConstantTerrainHasNoNanAnywhere) {
    import({"--dem",
            RasterFile{Grid<float>(9, 9, 42), std::array<double, 6>{500'000, 2, 0, 5e6, 0, -2}, "EPSG:32633"}
                .write(scratch / "flat.tif")});
    for (const auto& [name, map, value] : {std::tuple{"a.tif", "height", 42},
                                           {"a.asc", "height", 42},
                                           {"a.png", "height", 0},
                                           {"b.tif", "slope", 0},
                                           {"b.png", "normal", 128}}) {
        exportAs(name, {"--map", map});
        EXPECT_EQ(GdalRaster(scratch / name).bands[0], Grid<double>(9, 9, value)) << name;
    }
    EXPECT_GT(exportAs("a.raw", {"--for", "unity"})["numbers"]["terrain_height_m"], 0);
    EXPECT_EQ(exportAs("a.obj")["triangles"], 2);
    EXPECT_THAT(scratch.read("a.obj"), testing::Not(HasSubstr("nan")));
    EXPECT_EQ(import({"--dem", scratch / "a.png"})["terrain"]["max_m"], 42);
}

TEST_F(Export, TilesAreCutsOfTheWholeAndOneTileAloneHasTheSameBytes) {
    succeed({"new", scene, "--size", "301x201", "--set", "noise.scale=70"});
    for (const char* map : {"height", "normal", "colour"}) {
        exportAs("whole.png", {"--map", map});
        exportAs("t.png", {"--map", map, "--tiles", "3x2"});
        const TiledGrid<double> whole(GdalRaster(scratch / "whole.png").bands[0]);
        for (int tile = 0; tile < 6; ++tile)
            EXPECT_EQ(GdalRaster(scratch / fmt::format("t_x{}_y{}.png", tile % 3, tile / 3)).bands[0],
                      whole.read({tile % 3 * 100, tile / 3 * 100, 101, 101}))
                << map;
    }
    exportAs("all.r16", {"--tiles", "3x2", "--range", "-100:100"});
    EXPECT_EQ(
        exportAs("one.r16", {"--tiles", "3x2", "--range", "-100:100", "--only-tile", "2,1"})["files"].size(),
        2U);
    EXPECT_TRUE(scratch.read("one_x2_y1.r16") == scratch.read("all_x2_y1.r16"));
    exportAs("t.tif", {"--tiles", "3x2"});
    EXPECT_EQ(GdalRaster(scratch / "t_x1_y1.tif").transform,
              (std::array<double, 6>{-50.5, 1, 0, 0.5, 0, -1}));

    // The largest export there is, of which only one small tile is ever evaluated.
    exportAs("vast.r16",
             {"--size", "131073", "--tiles", "512x512", "--range", "-100:100", "--only-tile", "511,511"});
    EXPECT_EQ(scratch.read("vast_x511_y511.r16").size(), 2U * 257 * 257);
    EXPECT_THAT(refusal({"export", scene, scratch / "x.r16", "--size", "131074", "--tiles", "64x64"}),
                HasSubstr("131,073"));
    EXPECT_THAT(refusal({"export", scene, scratch / "x.r16", "--size", "20000"}), HasSubstr("16,385"));
    EXPECT_THAT(refusal({"export", scene, scratch / "x.r16", "--tiles", "2x2", "--only-tile", "2,0"}),
                HasSubstr("--only-tile"));
    EXPECT_THAT(warningsOf(exportAs("cut.png", {"--range", "0:1"})), HasSubstr("cut off"));
}

TEST_F(Export, AGlbIsWellFormedAndFacesUp) {
    importPlane();
    exportAs("t.glb");
    const std::string bytes = scratch.read("t.glb");
    const auto words = valuesIn<std::uint32_t>(bytes);
    ASSERT_EQ(words[2], bytes.size());
    const Json gltf = Json::parse(bytes.substr(20, words[3]));
    const auto view = [&](int index) {
        return std::string_view(bytes).substr(28 + words[3] +
                                                  gltf["bufferViews"][index].value("byteOffset", size_t(0)),
                                              gltf["bufferViews"][index]["byteLength"]);
    };
    const auto positions = valuesIn<glm::vec3>(view(0));
    const auto uvs = valuesIn<glm::vec2>(view(2));
    const auto indices = valuesIn<std::uint32_t>(view(3));
    ASSERT_EQ(indices.size(), 6U);
    EXPECT_GT(glm::cross(positions[indices[1]] - positions[indices[0]],
                         positions[indices[2]] - positions[indices[0]])
                  .y,
              0);
    for (size_t index = 0; index < positions.size(); ++index) {
        EXPECT_NEAR(positions[index].y, 138.4 + 0.1 * positions[index].x - 0.2 * positions[index].z, 1e-3);
        EXPECT_NEAR(uvs[index].y, positions[index].z < 0 ? 0 : 1, 0.002);
    }
    EXPECT_EQ(GdalRaster(scratch.write("texture.png", view(4))).bands.size(), 3U);
}

TEST_F(Export, AnStlIsClosedAndHasTheVolumeOfTheGround) {
    succeed({"new", scene, "--size", "60x41", "--set", "noise.scale=25", "--set", "noise.height=4"});
    exportAs("t.stl", {"--error", "0.1"});
    const std::string bytes = scratch.read("t.stl");
    std::map<std::array<float, 6>, int> edges;
    double volume = 0;
    float floor = INFINITY;
    for (size_t at = 84; at < bytes.size(); at += 50) {
        const auto corners = valuesIn<glm::vec3>(std::string_view(bytes).substr(at + 12, 36));
        volume +=
            glm::dot(glm::dvec3(corners[0]), glm::cross(glm::dvec3(corners[1]), glm::dvec3(corners[2]))) / 6;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 a = corners[corner];
            const glm::vec3 b = corners[(corner + 1) % 3];
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
            floor = std::min(floor, a.z);
        }
    }
    for (const auto& [edge, count] : edges)
        ASSERT_TRUE(count == 1 && edges.contains({edge[3], edge[4], edge[5], edge[0], edge[1], edge[2]}));
    double mean = 0;
    for (const GdalRaster heights = exportedHeights(); const double height : heights.bands[0].values())
        mean += height / (60 * 41);
    EXPECT_NEAR(volume / (59 * 40), mean - floor, 0.1);
}

TEST(TerrainMesh, StaysWithinTheErrorAtEverySampleAndLeavesVoidsOpen) {
    Grid<float> heights =
        gridOf(47, 33, [](int x, int y) { return 5 * std::sin(x / 6.0) * std::cos(y / 4.0); });
    heights.paste(Grid<float>(9, 7, NAN), {0, 0, 9, 7}, 20, 10);
    const SharedGround ground = groundFrom(heights);
    const GridShape& shape = ground->shape();
    const Mesh full = must(meshTerrain(ground->surface(), shape, 0, shape, {}));
    const Mesh mesh = must(meshTerrain(ground->surface(), shape, 0.25, shape, {}));
    EXPECT_LT(mesh.triangles(), full.triangles() / 3);
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x) {
            std::optional<double> hit;
            for (size_t at = 0; at < mesh.indices.size() && !hit; at += 3)
                hit = hitTriangle({toWorld(shape.pointAt(x, y), 100), {0, -1, 0}},
                                  mesh.vertices[mesh.indices[at]].position,
                                  mesh.vertices[mesh.indices[at + 1]].position,
                                  mesh.vertices[mesh.indices[at + 2]].position);
            const float expected = ground->surface()(x, y);
            ASSERT_EQ(hit.has_value(), !std::isnan(expected));
            ASSERT_TRUE(!hit || std::abs(100 - *hit - expected) <= 0.25);
        }
}

} // namespace tilth::test
