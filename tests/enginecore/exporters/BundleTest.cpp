#include "base/Text.h"
#include "enginecore/terrain/LandFixture.h"
#include "io/ModelReader.h"

#include <pugixml.hpp>

#include <cstring>

namespace tilth::test {
namespace {

class BundleTest : public LandTest {
protected:
    static constexpr auto awkward = "a \"b\" <&>::'); x";

    BundleTest() {
        scratch.write("scene.xml", R"(<scene version="2"/>)");
        tilth("add perlin --set height=20 --set scale=80");
        tilth("set terrain.columns=41 terrain.rows=41 terrain.cell=4");
        for (const char* line :
             {"ground-material --name turf", "water --set level=-6", "scatter --name wood --set model=cone",
              "spline --name lane --set 'points=-60,0 0,10 60,0' --set bridges=1",
              "entity --name crate --set shape=box --set mass=12 --set size=1,2,3 --set position=5,40,-7",
              "joint --set from=crate --set position=5,42,-7", "light --name lamp"})
            tilth(std::string("add ") + line);
        succeed({"add", scene, "entity", "--name", awkward, "--set", "model=figure", "--set", "clip=1"});
    }

    Json send(const std::string& engine) {
        return tilth(fmt::format("bundle {} --for {}", scratch / engine, engine));
    }
    Json manifestOf(const std::string& engine) const {
        return Json::parse(scratch.read(engine + "/manifest.json"));
    }
    template <class T>
    std::vector<T> numbersIn(const std::string& file) const {
        const std::string bytes = scratch.read(file);
        std::vector<T> numbers(bytes.size() / sizeof(T));
        std::memcpy(numbers.data(), bytes.data(), bytes.size());
        return numbers;
    }
    double heightAt(Point place) {
        return tilth(fmt::format("profile --from={},{} --to=0.1,0.1", place.x, place.y))["profile"][0][1];
    }
};

TEST_F(BundleTest, EachEngineGetsAllThatItsManifestNamesAndNoNameInItsScripts) {
    for (const std::string engine : {"blender", "godot", "unity", "unreal", "gazebo"}) {
        const Json report = send(engine);
        EXPECT_EQ(report["files"].size(), report["written"].size());
        const Json flat = manifestOf(engine).flatten();
        for (const Json& value : flat)
            if (value.is_string() && value.get<std::string>().find('/') != std::string::npos) {
                EXPECT_THAT(report["files"],
                            testing::Contains(Json(scratch / engine + '/' + value.get<std::string>())));
            }
        for (const char* part : {"/ground/materials/0/weights", "/water/flow", "/roads/mesh", "/bridges/mesh",
                                 "/plants/0/list", "/nodes/0/body/mass", "/joints/0/type"})
            EXPECT_TRUE(flat.contains(part)) << engine << part;
        for (const std::string file : report["files"])
            if (!file.ends_with(".json") && !file.ends_with(".sdf")) {
                EXPECT_EQ(must(readFile(file)).find("<&>"), std::string::npos) << file;
            }
    }
    EXPECT_EQ(tilth("bundle")["written"], Json::array());
}

TEST_F(BundleTest, PlantsStandOnTheHeightsAndAllAreThere) {
    send("blender");
    const Json manifest = manifestOf("blender");
    const Grid<double> heights = exported();
    EXPECT_TRUE(std::ranges::equal(numbersIn<float>("blender/ground/heights.r32"), heights.values()));
    tilth("export --what scatter " + scratch / "all.csv");
    const auto rows = numbersIn<float>("blender/" + manifest["plants"][0]["list"].get<std::string>());
    ASSERT_EQ(std::ssize(rows) / 9, std::ranges::count(scratch.read("all.csv"), '\n') - 1);
    for (size_t at = 0; at < rows.size(); at += size_t(9) * 7)
        EXPECT_NEAR(rows[at + 1], heightAt({rows[at], -rows[at + 2]}), 1e-3);
}

TEST_F(BundleTest, HeightmapsFollowEachImportersFormula) {
    send("unity");
    send("unreal");
    const Json unity = manifestOf("unity")["ground"]["heightmap"];
    const Json unreal = manifestOf("unreal")["ground"];
    const auto levels = numbersIn<std::uint16_t>("unity/ground/heights.raw");
    ASSERT_EQ(levels.size(), 65 * 65);
    EXPECT_NEAR(levels[16 * 65 + 8] / 65536.0 * double(unity["terrain_height_m"]) +
                    double(unity["position_y_m"]),
                heightAt({-60, -40}), 2e-3);
    const Grid<double> png = GdalRaster(scratch / "unreal/ground/heights.png").bands[0];
    EXPECT_NEAR(((png(21, 42) - 32768) / 128 * double(unreal["heightmap"]["z_scale"]) +
                 double(unreal["heightmap"]["z_location_cm"])) /
                    100,
                heightAt(Point(-80 + 160 / 6.0, 80 - 160 / 3.0)), 2e-3);
    EXPECT_EQ(png.columns(), 127);
    EXPECT_EQ(GdalRaster(scratch / "unreal" + '/' + unreal["materials"][0]["weights"].get<std::string>())
                  .bands[0]
                  .whole(),
              png.whole());
}

TEST_F(BundleTest, GazeboHasZUpAndTheBodysInertia) {
    tilth("add georeference --set crs=EPSG:32632 --set easting=500000 --set northing=0");
    send("gazebo");
    pugi::xml_document world;
    ASSERT_TRUE(world.load_file((scratch / "gazebo/world.sdf").c_str()));
    const auto text = [&](const char* path) { return world.select_node(path).node().text(); };

    const auto pose = words(text("//model[@name='crate']/pose").get());
    EXPECT_NEAR(*parseNumber(pose[1]), 7, 1e-6);
    EXPECT_NEAR(*parseNumber(pose[2]), 40, 1e-6);
    EXPECT_NEAR(text("//inertia/ixx").as_double(), 12.0 * (4 + 9) / 12, 1e-6);
    EXPECT_STREQ(text("//joint[@type='revolute']/parent").get(), "world");
    EXPECT_NEAR(text("//longitude_deg").as_double(), 9, 1e-9);
    EXPECT_TRUE(world.child("sdf").child("world").find_child_by_attribute("name", "a \"b\" <&>__'); x"));
}

TEST_F(BundleTest, SendingAgainWritesOnlyWhatChanged) {
    send("godot");
    scratch.write("godot/project.godot", "the user's own");
    tilth("set lamp.intensity=3");
    EXPECT_EQ(tilth("bundle")["written"], Json::array({scratch / "godot/manifest.json"}));
    EXPECT_EQ(scratch.read("godot/project.godot"), "the user's own");
    EXPECT_THAT(scratch.read("scene.xml"), HasSubstr("folder=\"godot\""));
    scratch.write("godot/ground/colour.png", "spoilt");
    EXPECT_THAT(warningsOf(tilth("bundle")), HasSubstr("colour.png had been changed"));
}

TEST_F(BundleTest, OnlyItsOwnFilesAreRemovedOrReplaced) {
    send("blender");
    scratch.write("blender/plants/mine.bin", "mine");
    scratch.write("blender/water/flow.png", "repainted");
    Json manifest = manifestOf("blender");
    scratch.write("outside.bin", scratch.read("blender/" + manifest["files"][0]["path"].get<std::string>()));
    for (const std::string& path : {std::string("../outside.bin"), scratch / "outside.bin"})
        manifest["files"].push_back({{"path", path}, {"digest", manifest["files"][0]["digest"]}});
    scratch.write("blender/manifest.json", manifest.dump());
    tilth("set wood.hidden=true");
    tilth("remove water");
    EXPECT_THAT(send("blender")["removed"],
                testing::Contains(Json(scratch / "blender/plants/wood_cone.bin")));
    for (const char* kept : {"blender/plants/mine.bin", "blender/water/flow.png", "outside.bin"})
        EXPECT_TRUE(std::filesystem::exists(scratch / kept)) << kept;

    std::filesystem::create_directories(scratch / "taken/roads");
    scratch.write("taken/roads/roads.glb", "mine");
    EXPECT_THAT(refusal({"bundle", scene, scratch / "taken", "--for", "unity"}),
                HasSubstr("roads.glb: Tilth did not write this file"));
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(scratch / "taken"), {}), 2);
}

TEST_F(BundleTest, Terrain3dsLimitsAndWhatIsLeftOutAreSaid) {
    EXPECT_THAT(warningsOf(send("godot")), testing::Not(HasSubstr("Terrain3D")));
    tilth("set terrain.cell=0.2");
    tilth("add emitter --name smoke");
    EXPECT_THAT(warningsOf(send("godot")),
                AllOf(HasSubstr("0.25 to 100 m"), HasSubstr("without particles: smoke")));
}

TEST_F(BundleTest, ARoadsMeshLiesOnItAndCountsItsLength) {
    tilth("set lane.bridges= 'lane.points=-60,0 60,0' 'lane.widths=4 12'");
    tilth("export --what roads " + scratch / "roads.glb");
    const Mesh mesh = must(readModel(scratch / "roads.glb", "", {}, {})).asset.parts.at(0).mesh;
    for (size_t at = 0; at < mesh.vertices.size(); at += 13) {
        const Vertex& vertex = mesh.vertices[at];
        const double width = 4 + 8 * glm::smoothstep(-60.0f, 60.0f, vertex.position.x);
        EXPECT_NEAR(vertex.position.y, heightAt(toMap(vertex.position)) + 0.04, 1e-3);
        EXPECT_NEAR(vertex.position.z, (vertex.uv.x - 0.5) * width, 1e-3);
        EXPECT_NEAR(vertex.uv.y * 8, vertex.position.x + 60, 1e-3);
        EXPECT_GT(vertex.normal.y, 0.8);
    }
}

} // namespace
} // namespace tilth::test
