#include "io/MeshWriter.h"

#include <nlohmann/json.hpp>

namespace tilth {
namespace {

template <class T>
void appendBytes(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void padToFour(std::string& bytes, char filler) {
    bytes.append(-bytes.size() % 4, filler);
}

} // namespace

Result<std::string> encodeGlb(const Mesh& mesh, std::string_view name, std::string_view texturePng) {
    using nlohmann::json;
    // glTF's numbers for these are OpenGL's.
    enum {
        UnsignedInt = 5125,
        Float = 5126,
        Linear = 9729,
        Mipmapped = 9987,
        ClampToEdge = 33071,
        VertexData = 34962,
        IndexData = 34963
    };

    std::string binary;
    json views;
    json accessors;
    const auto endView = [&](size_t start) -> json& {
        views.push_back({{"buffer", 0}, {"byteOffset", start}, {"byteLength", binary.size() - start}});
        return views.back();
    };
    const auto addAttribute = [&](auto member, const char* type) {
        const size_t start = binary.size();
        for (const Vertex& vertex : mesh.vertices)
            appendBytes(binary, vertex.*member);
        endView(start)["target"] = VertexData;
        accessors.push_back({{"bufferView", views.size() - 1},
                             {"componentType", Float},
                             {"count", mesh.vertices.size()},
                             {"type", type}});
    };
    addAttribute(&Vertex::position, "VEC3");
    addAttribute(&Vertex::normal, "VEC3");
    addAttribute(&Vertex::uv, "VEC2");
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::ranges::minmax(
            mesh.vertices, {}, [&](const Vertex& vertex) { return vertex.position[axis]; });
        accessors[0]["min"][axis] = low.position[axis];
        accessors[0]["max"][axis] = high.position[axis];
    }
    size_t start = binary.size();
    binary.append(reinterpret_cast<const char*>(mesh.indices.data()), std::span(mesh.indices).size_bytes());
    endView(start)["target"] = IndexData;
    accessors.push_back({{"bufferView", 3},
                         {"componentType", UnsignedInt},
                         {"count", mesh.indices.size()},
                         {"type", "SCALAR"}});
    start = binary.size();
    binary += texturePng;
    endView(start);
    padToFour(binary, '\0');

    json document{{"asset", {{"version", "2.0"}, {"generator", "Tilth"}}},
                  {"scene", 0},
                  {"accessors", accessors},
                  {"bufferViews", views}};
    document["scenes"][0]["nodes"][0] = 0;
    document["nodes"][0] = {{"name", name}, {"mesh", 0}};
    document["meshes"][0]["name"] = name;
    document["meshes"][0]["primitives"][0] = {
        {"attributes", {{"POSITION", 0}, {"NORMAL", 1}, {"TEXCOORD_0", 2}}}, {"indices", 3}, {"material", 0}};
    document["materials"][0] = {
        {"name", name},
        {"pbrMetallicRoughness",
         {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}, {"roughnessFactor", 1}}}};
    document["textures"][0] = {{"source", 0}, {"sampler", 0}};
    document["samplers"][0] = {
        {"magFilter", Linear}, {"minFilter", Mipmapped}, {"wrapS", ClampToEdge}, {"wrapT", ClampToEdge}};
    document["images"][0] = {{"bufferView", 4}, {"mimeType", "image/png"}};
    document["buffers"][0]["byteLength"] = binary.size();
    std::string text = document.dump();
    padToFour(text, ' ');

    const size_t total = 12 + 8 + text.size() + 8 + binary.size();
    if (total > UINT32_MAX)
        return fail("a GLB file holds at most 4 GB; allow a larger --error");
    std::string bytes = "glTF";
    appendBytes(bytes, std::array{std::uint32_t(2), std::uint32_t(total), std::uint32_t(text.size())});
    bytes.append("JSON").append(text);
    appendBytes(bytes, std::uint32_t(binary.size()));
    bytes.append("BIN\0", 4).append(binary);
    return bytes;
}

std::string encodeObj(const Mesh& mesh, std::string_view name, std::string_view materialFile) {
    std::string text = fmt::format("mtllib {0}\no {1}\n", materialFile, name);
    const auto out = std::back_inserter(text);
    for (const Vertex& v : mesh.vertices)
        fmt::format_to(out, "v {} {} {}\nvt {} {}\nvn {:.5f} {:.5f} {:.5f}\n", v.position.x, v.position.y,
                       v.position.z, v.uv.x, 1 - v.uv.y, v.normal.x, v.normal.y, v.normal.z);
    fmt::format_to(out, "usemtl {}\n", name);
    for (size_t at = 0; at < mesh.indices.size(); at += 3)
        fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.indices[at] + 1,
                       mesh.indices[at + 1] + 1, mesh.indices[at + 2] + 1);
    return text;
}

std::string objMaterial(std::string_view name, std::string_view textureFile) {
    return fmt::format("newmtl {}\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd {}\n", name, textureFile);
}

std::string encodeStl(const Mesh& mesh) {
    std::string bytes = fmt::format("{:80}", "Tilth terrain; metres; Z up");
    appendBytes(bytes, std::uint32_t(mesh.triangles()));
    for (size_t at = 0; at < mesh.indices.size(); at += 3) {
        std::array<glm::vec3, 3> corners{};
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 position = mesh.vertices[mesh.indices[at + corner]].position;
            corners[corner] = {position.x, -position.z, position.y};
        }
        appendBytes(bytes, glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])));
        appendBytes(bytes, corners);
        appendBytes(bytes, std::uint16_t(0));
    }
    return bytes;
}

} // namespace tilth
