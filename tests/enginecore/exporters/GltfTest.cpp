#include "enginecore/terrain/LandFixture.h"
#include "io/ModelReader.h"
#include "io/RasterWriter.h"
#include "scene/Pose.h"
#include "spatial/Box.h"

#include <cstring>

namespace tilth::test {
namespace {

/// Builds a .gltf file round a square that is 2 m wide and faces +Z.
class GltfTest : public LandTest {
protected:
    Json gltf{{"asset", {{"version", "2.0"}}}, {"scenes", {{{"nodes", {0}}}}}, {"nodes", {{{"mesh", 0}}}}};
    std::string bytes;

    GltfTest() {
        primitive() = {{"attributes",
                        {{"POSITION", add<float>("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0})},
                         {"TEXCOORD_0", add<float>("VEC2", {0, 1, 1, 1, 1, 0, 0, 0})}}},
                       {"indices", add<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3})}};
    }

    Json& primitive() { return gltf["meshes"][0]["primitives"][0]; }

    template <class T>
    int add(const std::string& type, const std::vector<T>& values) {
        const size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
        gltf["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", values.size() * sizeof(T)}});
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        bytes.append(-bytes.size() % 4, '\0');
        gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                     {"componentType", sizeof(T) == 4 ? 5126 : 5123},
                                     {"count", values.size() / components},
                                     {"type", type}});
        return int(gltf["accessors"].size()) - 1;
    }

    /// Red on the left, and on the right green with an alpha of 0.4.
    Json& paint() {
        Image picture(8, 2, Colour{200, 0, 0});
        for (int x = 4; x < 8; ++x)
            picture(x, 0) = picture(x, 1) = {0, 200, 0, 102};
        scratch.write("paint.png", must(encodePng(picture, {})));
        gltf.update({{"images", {{{"uri", "paint.png"}}}}, {"textures", {{{"source", 0}}}}});
        primitive()["material"] = 0;
        return gltf["materials"][0] = {
                   {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}}}};
    }

    void animate(int node, const char* path, const char* interpolation, int values) {
        const size_t sampler = gltf.value("/animations/0/samplers"_json_pointer, Json::array()).size();
        const int times = add<float>("SCALAR", {0, 2});
        gltf["animations"][0]["channels"].push_back(
            {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
        gltf["animations"][0]["samplers"].push_back(
            {{"input", times}, {"output", values}, {"interpolation", interpolation}});
    }

    std::string save() {
        scratch.write("model.bin", bytes);
        gltf["buffers"] = {{{"uri", "model.bin"}, {"byteLength", bytes.size()}}};
        return scratch.write("model.gltf", gltf.dump());
    }

    void stage(const std::string& model) {
        scratch.write("scene.xml",
                      R"(<scene version="1"><camera name="front"><position z="4"/></camera></scene>)");
        tilth("add entity --name m --set model=" + model);
    }
    std::string exportedAgain(const std::string& model) {
        stage(model);
        tilth("export " + scratch / "again.glb");
        return scratch / "again.glb";
    }

    /// The left and the right half, each as red, green, or neither. An export must look the same.
    std::string halves() {
        std::array<std::vector<Grid<double>>, 2> pictures;
        for (size_t trip = 0; const std::string& model : {save(), exportedAgain(save())}) {
            stage(model);
            tilth(fmt::format("render {} --view front --size 64x64", scratch / "o.png"));
            pictures[trip++] = GdalRaster(scratch / "o.png").bands;
        }
        EXPECT_EQ(pictures[0], pictures[1]);
        const auto nameAt = [&](int x) {
            const double red = pictures[0][0](x, 32);
            const double green = pictures[0][1](x, 32);
            return red > 1.8 * green                   ? "red"
                   : green > 1.8 * red                 ? "green"
                   : red < 0.8 * pictures[0][0](1, 32) ? "tinged"
                                                       : "clear";
        };
        return fmt::format("{} {}", nameAt(22), nameAt(42));
    }

    static Box boxOf(const std::string& model, double seconds = -1) {
        const Asset asset = must(readModel(model, "", {}, {})).asset;
        Box box;
        for (const Vertex& vertex :
             posedMesh(asset, seconds < 0 ? Pose::atRest(asset)
                                          : Pose::during(asset, asset.clips.at(0), seconds, false))
                 .vertices)
            box.add(vertex.position);
        return box;
    }
    /// In the file, and in an export of it.
    void expectBox(const std::string& model, glm::vec3 least, glm::vec3 most, double seconds = -1) {
        for (const std::string& file : {model, exportedAgain(model)}) {
            const Box box = boxOf(file, seconds);
            EXPECT_LT(glm::distance(box.min, least) + glm::distance(box.max, most), 1e-3)
                << file << ": " << box.min.x << " to " << box.max.x;
        }
    }
    Json jsonOf(const std::string& glb) const {
        const std::string all = scratch.read(glb);
        std::uint32_t length = 0;
        std::memcpy(&length, &all[12], sizeof length);
        return Json::parse(all.substr(20, length));
    }
};

TEST_F(GltfTest, AlphaFollowsItsModeAndCutoff) {
    Json& material = paint();
    EXPECT_EQ(halves(), "red green");
    material["alphaMode"] = "MASK";
    EXPECT_EQ(halves(), "red clear");
    material["alphaCutoff"] = 0.3;
    EXPECT_EQ(halves(), "red green");
    material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.5};
    EXPECT_EQ(halves(), "red clear");
    material["pbrMetallicRoughness"].erase("baseColorFactor");
    material["alphaMode"] = "BLEND";
    EXPECT_EQ(halves(), "red tinged");
}

TEST_F(GltfTest, PicturesFollowTheirSetTransformAndSampler) {
    paint();
    const Json::json_pointer texture("/materials/0/pbrMetallicRoughness/baseColorTexture");
    gltf[texture]["extensions"]["KHR_texture_transform"]["offset"] = {0.5, 0};
    EXPECT_EQ(halves(), "green red");
    gltf["textures"][0]["sampler"] = 0;
    gltf["samplers"][0]["wrapS"] = 33071;
    EXPECT_EQ(halves(), "green green");
    // A quarter turn makes U of V, which is 0.5 along the middle.
    gltf[texture]["extensions"]["KHR_texture_transform"] = {{"offset", {-0.25, 0}},
                                                            {"rotation", std::numbers::pi / 2}};
    EXPECT_EQ(halves(), "red red");
    primitive()["attributes"]["TEXCOORD_2"] = add<float>("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    gltf[texture] = {{"index", 0}, {"texCoord", 2}};
    EXPECT_EQ(halves(), "green red");
}

TEST_F(GltfTest, BacksShowOnlyIfDoubleSidedAndMirrorsKeepTheFront) {
    paint();
    gltf["nodes"][0]["scale"] = {-1, 1, 1};
    EXPECT_EQ(halves(), "green red");
    gltf["nodes"][0]["scale"] = {-1, 1, -1};
    EXPECT_EQ(halves(), "clear clear");
    gltf["materials"][0]["doubleSided"] = true;
    EXPECT_EQ(halves(), "green red");
}

TEST_F(GltfTest, StepAndCubicKeysMoveTheRightOneOfTwoNamesakes) {
    gltf["nodes"] = {{{"name", "twin"}, {"children", {1}}}, {{"name", "twin"}, {"mesh", 0}}};
    animate(1, "translation", "STEP", add<float>("VEC3", {1, 0, 0, 5, 0, 0}));
    expectBox(save(), {0, -1, 0}, {2, 1, 0}, 1.9);
    gltf.erase("animations");
    // From 0 at a speed of 3 to 4 at rest: Hermite's basis at a quarter gives 0.15625 x 4 + 0.140625 x 2 x 3.
    animate(1, "translation", "CUBICSPLINE",
            add<float>("VEC3", {9, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 0, 9, 0, 0}));
    expectBox(save(), {0.46875, -1, 0}, {2.46875, 1, 0}, 0.5);
}

TEST_F(GltfTest, SkinsMorphsAndTheirClipsSurviveAnExport) {
    gltf["nodes"] = {{{"children", {1, 2, 3}}}, {{"mesh", 0}, {"skin", 0}}, Json::object(), Json::object()};
    gltf["skins"] = {{{"joints", {2, 3}}}};
    primitive()["attributes"]["JOINTS_0"] =
        add<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    primitive()["attributes"]["WEIGHTS_0"] =
        add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0});
    primitive()["targets"] = {{{"POSITION", add<float>("VEC3", {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0})}}};
    gltf["meshes"][0]["extras"]["targetNames"] = {"bulge"};
    animate(3, "translation", "LINEAR", add<float>("VEC3", {0, 0, 0, 0, 8, 0}));
    animate(1, "weights", "LINEAR", add<float>("SCALAR", {0, 1}));
    expectBox(save(), {-1, -1, 0}, {1, 3, 1}, 1);
    EXPECT_EQ(jsonOf("again.glb")["meshes"][0]["extras"]["targetNames"][0], "bulge");
}

TEST_F(GltfTest, EveryMapAndExtensionOfAMaterialIsKept) {
    Json& material = paint();
    material["pbrMetallicRoughness"].update(
        {{"metallicRoughnessTexture", {{"index", 0}}}, {"metallicFactor", 0.75}, {"roughnessFactor", 0.25}});
    material.update(
        {{"normalTexture", {{"index", 0}, {"scale", 0.5}}},
         {"occlusionTexture", {{"index", 0}, {"strength", 0.5}}},
         {"emissiveTexture", {{"index", 0}}},
         {"emissiveFactor", {1, 0.5, 0}},
         {"name", "brass"},
         {"extensions",
          {{"KHR_materials_clearcoat", {{"clearcoatFactor", 0.5}, {"clearcoatTexture", {{"index", 0}}}}},
           {"KHR_materials_emissive_strength", {{"emissiveStrength", 4}}}}}});
    const Json given = material.flatten();
    const Json written = jsonOf(exportedAgain(save()));
    for (const auto& [place, value] : given.items())
        EXPECT_EQ(written["materials"][0].value(Json::json_pointer(place), Json()), value) << place;
    EXPECT_THAT(warningsOf(tilth("info")), HasSubstr("KHR_materials_clearcoat is kept for exports"));
}

TEST_F(GltfTest, QuantisedSparseAndInstancedMeshesHaveTheirSize) {
    const int positions = primitive()["attributes"]["POSITION"] =
        add<std::uint16_t>("VEC3", {0, 0, 0, 65535, 0, 0, 65535, 13107, 0, 0, 13107, 0});
    gltf["accessors"][positions]["normalized"] = true;
    expectBox(save(), {0, 0, 0}, {1, 0.2, 0});
    gltf["accessors"][positions]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", add<std::uint16_t>("SCALAR", {3})}, {"componentType", 5123}}},
        {"values", {{"bufferView", add<std::uint16_t>("VEC3", {0, 65535, 0})}}}};
    gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", add<float>("VEC3", {0, 0, 0, 4, 0, 0})},
        {"SCALE", add<float>("VEC3", {1, 1, 1, 2, 2, 2})}};
    expectBox(save(), {0, 0, 0}, {6, 2, 0});
}

TEST_F(GltfTest, WhatCannotBeReadIsNamed) {
    gltf["accessors"][0]["count"] = 4000;
    EXPECT_THAT(messageOf(readModel(save(), "", {}, {})), HasSubstr("points outside the file"));
    gltf["extensionsUsed"] = gltf["extensionsRequired"] = {"EXT_meshopt_compression"};
    EXPECT_THAT(messageOf(readModel(save(), "", {}, {})),
                HasSubstr("needs the extension EXT_meshopt_compression"));
}

TEST_F(GltfTest, DracoGivesTheSameShapeAsThePlainFile) {
    const Box packed = boxOf("/usr/share/assimp/models/glTF2/draco/2CylinderEngine.gltf");
    const Box plain = boxOf("/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    EXPECT_LT(glm::distance(packed.min, plain.min) + glm::distance(packed.max, plain.max),
              1e-3 * glm::length(plain.size()));
}

TEST_F(GltfTest, FilesWithZUpStandUpright) {
    expectBox(scratch.write("post.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
} }
Objects: { Geometry: 1, "Geometry::a", "Mesh" { Vertices: *9 { a: 100,0,0,0,200,0,0,0,700
} PolygonVertexIndex: *3 { a: 0,1,-3
} } Model: 2, "Model::a", "Mesh" { Version: 232
} }
Connections: { C: "OO",2,0
C: "OO",1,2
}
)"),
              {0, 0, -2}, {1, 7, 0});

    tilth("new --force --preset hills --size 33");
    const double top = std::ranges::max(exported().values());
    tilth("export " + scratch / "land.stl");
    EXPECT_NEAR(boxOf(scratch / "land.stl").max.y, top, 1e-3);
}

TEST_F(GltfTest, MapCoordinatesKeepTheirPrecisionAndAreSaid) {
    stage(scratch.write("survey.obj", "v 612000.01 4900000.02 310\r\nv 612000.33 4900000.02 310\r\nv "
                                      "612000.01 4900000.09 312\r\nf 1 2 3\r\n"));
    tilth("set m.model-up=z");
    EXPECT_THAT(warningsOf(tilth("export " + scratch / "o.glb")),
                HasSubstr("612000, 4900000, 0 is taken as its origin"));
    const Box box = boxOf(scratch / "o.glb");
    EXPECT_LT(glm::distance(box.size(), glm::vec3(0.32, 2, 0.07)), 1e-4);
    stage(scratch.write("survey.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty "
                                      "float y\nproperty float z\nelement face 1\n"
                                      "property list uchar int vertex_indices\nend_header\n612000 4900000 "
                                      "0\n612009 4900000 0\n612000 4900009 0\n3 0 1 2\n"));
    EXPECT_THAT(warningsOf(tilth("info")), HasSubstr("rounded to 0.5 m"));
}

TEST_F(GltfTest, LightsHaveTheUnitsOfTheirTarget) {
    stage("box");
    tilth("add light --set intensity=2 --set range=15");
    for (const auto& [flags, wanted] :
         {std::pair{"", 2 * 683 * 9}, {"--for godot", 2 * 3}, {"--for unity", 2 * 9}}) {
        tilth(fmt::format("export {} {}", scratch / "o.glb", flags));
        EXPECT_NEAR(jsonOf("o.glb")["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"], wanted,
                    1e-6)
            << flags;
    }
}

TEST_F(GltfTest, InstancedScatterIsWhereItsNodesAre) {
    stage("box");
    tilth("add perlin");
    tilth("resize --size 17x17");
    tilth("add scatter --set model=cone --set density=0.3 --set size=90");
    tilth("export " + scratch / "nodes.glb");
    tilth("export --instancing " + scratch / "copies.glb");
    EXPECT_LT(jsonOf("copies.glb")["nodes"].size() * 2, jsonOf("nodes.glb")["nodes"].size());
    const Box box = boxOf(scratch / "nodes.glb");
    EXPECT_LT(glm::distance(boxOf(scratch / "copies.glb").max, box.max), 1e-3);
}

TEST_F(GltfTest, BmpVersionsFourAndFiveAreRead) {
    for (const std::uint32_t header : {108, 124}) {
        const std::uint32_t pixelsAt = 14 + header + 8;
        std::vector<std::uint32_t> numbers{
            pixelsAt + 8, 0, pixelsAt, header, 2, 2, 8 << 16 | 1, 0, 8, 0, 0, 2, 0};
        numbers.resize(3 + header / 4);
        numbers.insert(numbers.end(), {0x000000, 0xffffff, 0x0000,
                                       0x0100}); // Black and white; only the north-east is white.
        tilth(fmt::format(
            "new --force --range 0:10 --dem {}",
            scratch.write("a.bmp", "BM" + std::string(reinterpret_cast<const char*>(numbers.data()),
                                                      4 * numbers.size()))));
        const Grid<double> heights = exported();
        EXPECT_THAT(std::vector(heights.values().begin(), heights.values().end()),
                    testing::ElementsAre(0, 10, 0, 0));
    }
}

} // namespace
} // namespace tilth::test
