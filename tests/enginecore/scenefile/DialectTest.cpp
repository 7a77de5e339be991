#include "base/Parallel.h"
#include "enginecore/Fixtures.h"
#include "io/ModelReader.h"
#include "io/RasterWriter.h"
#include "scene/Pose.h"

#include <gtest/gtest.h>

namespace tilth::test {

namespace {

const std::string testModels = "/usr/share/assimp/models/";

class Dialect : public CommandTest {
protected:
    void writeFarm() {
        std::filesystem::create_directory(scratch / "data");
        std::filesystem::copy_file(testModels + "MD2/sydney.md2", scratch / "data/farmer.md2");
        std::filesystem::copy_file(testModels + "MD2/sydney.bmp", scratch / "data/sydney.bmp");
        std::filesystem::copy_file(testModels + "3DS/fels.3ds", scratch / "data/oak.3ds");
        scratch.write("engine.xml", "<engine3d><display xres='160' yres='120' bpp='32' "
                                    "fullscreen='off'/><resource path='./data'/></engine3d>");
        scratch.write(
            "data/farmer.xml",
            "<model><geometry><mesh file='farmer.md2' type='md2'>\n<animation start='0' end='39' "
            "length='4000'/>\n<animation start='40' end='45' length='600'/></mesh></geometry></model>");
        std::string sky = "<model><geometry><skybox distance='500'>";
        for (const char* side : {"top", "bottom", "left", "right", "front", "back"}) {
            must(writePng(scratch / fmt::format("data/{}.png", side),
                          Image(4, 4, side == std::string("front") ? Colour{200, 0, 0} : Colour{0, 0, 200}),
                          {}));
            sky += fmt::format("<image side='{0}' file='{0}.png'/>", side);
        }
        scratch.write("evening.xml", sky + "</skybox></geometry></model>");
        scratch.write("scene.xml", R"(<?xml version="1.0"?>
<scene>
  <sky><include file="evening.xml"/></sky>
  <camera name="overview"><position x="0" y="10" z="90"/></camera>
  <entity name="farmer"><include file="farmer.xml"/><position z="-15"/><animation index="1" state="loop"/></entity>
  <entity name="oak"><model><geometry><mesh file="oak.3ds" type="3ds" scale="1.5" lod="2"/></geometry></model><position x="12" z="-8"/></entity>
</scene>)");
    }

    GdalRaster picture(const std::string& file, const std::string& time = "0") {
        succeed({"render", file, scratch / "view.png", "--view", "overview", "--size", "160x120", "--time",
                 time});
        return GdalRaster(scratch / "view.png");
    }
};

} // namespace

TEST_F(Dialect, OpensAsWrittenAndPlays) {
    writeFarm();
    const Json info = succeed({"info", scene});
    EXPECT_EQ(info["entities"][0],
              Json::parse(R"({"name":"farmer","position":[0,0,-15],"triangles":679,"clips":2})"));
    EXPECT_EQ(info["warnings"].size(), 1); // The unknown attribute.
    const GdalRaster first = picture(scene);
    EXPECT_NEAR(first.bands[0](2, 2), 200, 3);
    EXPECT_NE(picture(scene, "0.25").bands, first.bands);
    succeed({"render", scene, scratch / "view.png"});
    EXPECT_EQ(GdalRaster(scratch / "view.png").bands[0].columns(), 160);
}

TEST_F(Dialect, IncludesStayUntilTheirContentIsEdited) {
    writeFarm();
    succeed({"set", scene, "farmer.position=1,2,3"});
    const std::string saved = scratch.read("scene.xml");
    EXPECT_THAT(saved,
                AllOf(HasSubstr(R"(<include file="farmer.xml")"), HasSubstr(R"(<include file="evening.xml")"),
                      HasSubstr(R"(file="oak.3ds")"), HasSubstr(R"(lod="2")")));
    succeed({"set", scene, "farmer.position=1,2,3"});
    EXPECT_EQ(scratch.read("scene.xml"), saved);

    const std::string model = scratch.read("data/farmer.xml");
    succeed({"set", scene, "farmer.model-scale=2"});
    EXPECT_THAT(scratch.read("scene.xml"),
                AllOf(testing::Not(HasSubstr("farmer.xml")),
                      HasSubstr(R"(<animation start="40" end="45" length="600")")));
    EXPECT_EQ(scratch.read("data/farmer.xml"), model);
}

TEST_F(Dialect, WholeNodesAndScenesCanBeIncluded) {
    scratch.write("post.xml", "<entity name='post' shape='box'><position y='1'/></entity>");
    scratch.write("yard.xml", "<scene><include file='post.xml'/></scene>");
    scratch.write("scene.xml", "<scene><include file='yard.xml' note='x'/><water/></scene>");
    succeed({"set", scene, "water.level=1"});
    EXPECT_THAT(scratch.read("scene.xml"), HasSubstr(R"(<include file="yard.xml" note="x")"));
    succeed({"set", scene, "group.position=5,0,0"});
    EXPECT_THAT(scratch.read("scene.xml"), HasSubstr(R"(<include file="post.xml")"));
    EXPECT_EQ(succeed({"info", scene})["entities"][0]["position"], Json({5, 1, 0}));
}

TEST_F(Dialect, ProblemsNameTheFileAndTheLine) {
    writeFarm();
    scratch.write("data/farmer.xml",
                  "<model><geometry><mesh file='farmer.md2'>\n<animation start='0' end='9' "
                  "length='1'/>\n<animation start='40' end='900' length='600'/></mesh></geometry></model>");
    std::filesystem::rename(scratch / "data/oak.3ds", scratch / "OAK.3ds");
    EXPECT_THAT(run({"info", scene}).errors, AllOf(HasSubstr("farmer.xml, line 3: clip 1 ends at frame 900"),
                                                   HasSubstr("scene.xml, line 6: ")));
    EXPECT_EQ(succeed({"relink", scene, scratch.folder()})["relinked"], 1);

    scratch.write("evening.xml", "<model>\n<include file='dusk.xml'/></model>");
    EXPECT_THAT(refusal({"info", scene}), AllOf(HasSubstr("evening.xml, line 2"), HasSubstr("dusk.xml")));
    scratch.write("dusk.xml", "<geometry>\n\n<include file='./evening.xml'/></geometry>");
    EXPECT_THAT(refusal({"info", scene}), HasSubstr("dusk.xml, line 3: the includes form a cycle"));

    for (int level = 0; level < 25; ++level)
        scratch.write(
            fmt::format("{}.xml", level),
            fmt::format("<scene><include file='{0}.xml'/><include file='{0}.xml'/></scene>", level + 1));
    scratch.write("25.xml", "<entity/>");
    EXPECT_THAT(refusal({"info", scratch / "0.xml"}), HasSubstr("1,000,000 nodes"));
}

TEST_F(Dialect, AGatheredSceneNeedsNothingElse) {
    writeFarm();
    const Scratch elsewhere;
    const GdalRaster before = picture(scene);
    succeed({"export", scene, elsewhere / "farm.xml"});
    std::filesystem::remove_all(scratch / "data");
    EXPECT_EQ(picture(elsewhere / "farm.xml").bands, before.bands);
}

TEST_F(Dialect, AGlbHoldsTheSceneInItsPlaces) {
    succeed({"new", scene, "--preset", "empty"});
    succeed({"add", scene, "entity", "--name", "base", "--set", "shape=box", "--set", "size=2", "--set",
             "position=10,0,0", "--set", "rotation=0,90,0"});
    succeed({"add", scene, "entity", "--name", "top", "--parent", "base", "--set", "shape=box", "--set",
             "position=0,3,5"});
    succeed({"add", scene, "entity", "--name", "ghost", "--set", "shape=box", "--set", "hidden=true"});
    succeed({"add", scene, "light"});
    succeed({"add", scene, "camera"});
    EXPECT_EQ(succeed({"export", scene, scratch / "all.glb"})["triangles"], 24);
    const Asset read = must(readModel(scratch / "all.glb", {}, {}, {})).asset;
    Box box;
    for (const Vertex& vertex : posedMesh(read, Pose::atRest(read)).vertices)
        box.add(vertex.position);
    EXPECT_LT(glm::distance(box.min, glm::vec3(9, -1, -1)) + glm::distance(box.max, glm::vec3(15.5, 3.5, 1)),
              1e-4);
}

TEST(TestModels, EachLoadsOrIsRefusedByName) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(testModels))
        if (entry.is_regular_file() && std::ranges::count(modelExtensions, extensionOf(entry.path())) > 0 &&
            entry.path().string().find("/invalid/") == std::string::npos)
            files.push_back(entry.path());
    std::atomic<size_t> loaded = 0;
    parallelFor(int(files.size()), [&](int index) {
        const auto read = readModel(files[index], {}, {}, {});
        if (!read) {
            EXPECT_THAT(read.error().message, HasSubstr(files[index].filename().string()));
            return;
        }
        ++loaded;
        for (const Asset::Clip& clip : read->asset.clips)
            EXPECT_GT(posedMesh(read->asset, Pose::during(read->asset, clip, 0.3, true)).triangles(), 0)
                << files[index];
    });
    RecordProperty("loaded", fmt::format("{} of {}", loaded.load(), files.size()));
    EXPECT_GT(loaded, files.size() * 2 / 3);
}

} // namespace tilth::test
