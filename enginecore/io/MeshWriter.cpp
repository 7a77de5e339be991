#include "io/MeshWriter.h"

#include <array>

namespace tilth {
namespace {

template <class T>
void appendBytes(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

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
    std::string bytes = fmt::format("{:80}", stlHeader);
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
