#include "GltfMeshes.h"

#include "base/Text.h"

#include <numeric>

namespace tilth {

namespace {

using Attributes = std::map<std::string, int>;

/// Calls `visit(vertex, value)`, if there is such an attribute.
template <class T, class Visit>
bool readAttribute(const GltfSource& source, const Attributes& attributes, const std::string& name,
                   size_t vertices, Visit visit) {
    if (!attributes.contains(name))
        return false;
    const std::vector<T> values = source.read<T>(attributes.at(name));
    for (size_t vertex = 0; vertex < vertices; ++vertex)
        visit(vertex, values.at(vertex));
    return true;
}

std::vector<std::uint32_t> trianglesOf(std::vector<std::uint32_t> given, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        given.resize(given.size() / 3 * 3);
        return given;
    }
    std::vector<std::uint32_t> indices;
    for (size_t at = 0; at + 2 < given.size(); ++at)
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            indices.insert(indices.end(), {given[at], given[at + 1 + at % 2], given[at + 2 - at % 2]});
        else if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            indices.insert(indices.end(), {given[at + 1], given[at + 2], given[0]});
    return indices;
}

/// The file's sets of coordinates that become the vertices' two. The material's maps are renumbered to match.
std::array<int, 2> chooseUvSets(GltfSource& source, Material& material) {
    std::set<int> used;
    material.forEachMap([&](const TextureMap& map) {
        if (map.texture)
            used.insert(map.mapping.uvSet);
    });
    if (used.size() > 2)
        source.warn(
            "a material uses more than two sets of texture coordinates, and the first stands for the others");
    for (int set = 0; used.size() < 2; ++set)
        used.insert(set);
    const std::array sets{*used.begin(), *std::next(used.begin())};
    material.forEachMap(
        [&](TextureMap& map) { map.mapping.uvSet = int(map.texture && map.mapping.uvSet == sets[1]); });
    return sets;
}

/// The four strongest.
void readInfluences(GltfSource& source, const Attributes& attributes, Asset::Part& part) {
    const size_t count = part.mesh.vertices.size();
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        part.influences.resize(count);
        const auto bones = source.read<glm::vec4>(attributes.at(fmt::format("JOINTS_{}", set)));
        readAttribute<glm::vec4>(
            source, attributes, fmt::format("WEIGHTS_{}", set), count, [&](size_t vertex, glm::vec4 weights) {
                Asset::Influence& on = part.influences[vertex];
                for (int slot = 0; slot < 4; ++slot) {
                    const auto weakest =
                        int(std::min_element(&on.weights[0], &on.weights[0] + 4) - &on.weights[0]);
                    if (weights[slot] > 0 && on.weights[weakest] > 0)
                        source.warn("some vertices follow more than four bones, and keep the strongest four");
                    if (weights[slot] > on.weights[weakest]) {
                        on.bones[weakest] = int(bones.at(vertex)[slot]);
                        on.weights[weakest] = weights[slot];
                    }
                }
            });
    }
}

void readTargets(const GltfSource& source, const tinygltf::Mesh& mesh, const tinygltf::Primitive& primitive,
                 Asset::Part& part) {
    for (const Attributes& attributes : primitive.targets) {
        std::vector<Asset::Offset>& target = part.targets.emplace_back(part.mesh.vertices.size());
        for (const auto& [name, member] :
             {std::pair{"POSITION", &Asset::Offset::position}, {"NORMAL", &Asset::Offset::normal}})
            readAttribute<glm::vec3>(
                source, attributes, name, target.size(), [&](size_t vertex, glm::vec3 offset) {
                    target[vertex].*member = std::isfinite(glm::length(offset)) ? offset : glm::vec3(0);
                });
    }
    part.restWeights.assign(mesh.weights.begin(), mesh.weights.end());
    part.restWeights.resize(part.targets.size());
    if (mesh.extras.Has("targetNames"))
        for (const tinygltf::Value& name : mesh.extras.Get("targetNames").Get<tinygltf::Value::Array>())
            part.targetNames.push_back(name.Get<std::string>());
}

/// glTF shades a mesh with no normals flat, so each triangle needs vertices of its own.
void shadeFlat(Asset::Part& part) {
    const auto unshare = [&](auto& values) {
        std::remove_cvref_t<decltype(values)> own;
        for (const std::uint32_t index :
             values.empty() ? std::span<const std::uint32_t>() : part.mesh.indices)
            own.push_back(values[index]);
        values = std::move(own);
    };
    unshare(part.mesh.vertices);
    unshare(part.influences);
    std::ranges::for_each(part.targets, unshare);
    part.tangents.clear();
    std::iota(part.mesh.indices.begin(), part.mesh.indices.end(), 0);
    for (size_t first = 0; first < part.mesh.vertices.size(); first += 3) {
        Vertex* corners = &part.mesh.vertices[first];
        corners[0].normal = corners[1].normal = corners[2].normal =
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    }
}

/// The way in which U grows at each vertex, and to which side of that the picture's top lies.
std::vector<glm::vec4> tangentsOf(const Mesh& mesh) {
    std::vector<glm::mat2x3> sums(mesh.vertices.size(), glm::mat2x3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span corners(&mesh.indices[first], 3);
        const Vertex& a = mesh.vertices[corners[0]];
        const Vertex& b = mesh.vertices[corners[1]];
        const Vertex& c = mesh.vertices[corners[2]];
        if (const glm::mat2 uvs(b.uv - a.uv, c.uv - a.uv); std::isnormal(glm::determinant(uvs)))
            for (const std::uint32_t corner : corners)
                sums[corner] +=
                    glm::mat2x3(b.position - a.position, c.position - a.position) * glm::inverse(uvs);
    }
    std::vector<glm::vec4> tangents(sums.size());
    std::ranges::transform(sums, mesh.vertices, tangents.begin(),
                           [](const glm::mat2x3& sum, const Vertex& vertex) {
                               return glm::vec4(sum[0] - vertex.normal * glm::dot(vertex.normal, sum[0]),
                                                -glm::dot(glm::cross(vertex.normal, sum[0]), sum[1]));
                           });
    return tangents;
}

} // namespace

Result<Asset::Part> partOf(GltfSource& source, const tinygltf::Mesh& mesh,
                           const tinygltf::Primitive& primitive) {
    const Attributes& attributes = primitive.attributes;
    if (!attributes.contains("POSITION") || primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        source.warn("its points and lines are left out");
        return Asset::Part{};
    }
    if (primitive.extensions.contains("KHR_draco_mesh_compression") &&
        source.model.accessors.at(attributes.at("POSITION")).bufferView < 0)
        return fail("the Draco data of mesh '{}' is damaged", asPlainText(mesh.name));
    Asset::Part part{.material = source.material(primitive.material)};
    std::vector<Vertex>& vertices = part.mesh.vertices;
    for (const glm::vec3 position : source.read<glm::vec3>(attributes.at("POSITION"))) {
        if (!std::isfinite(glm::length(position)))
            return fail("a vertex lies at infinity, or is not a number");
        vertices.push_back({position});
    }
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    part.mesh.indices =
        trianglesOf(primitive.indices < 0 ? indices : source.readIndices(primitive.indices), primitive.mode);
    if (std::ranges::any_of(part.mesh.indices, [&](std::uint32_t index) { return index >= vertices.size(); }))
        return fail("a triangle of mesh '{}' names a vertex that is not there", asPlainText(mesh.name));

    const std::array<int, 2> sets = chooseUvSets(source, part.material);
    for (const int set : {0, 1})
        readAttribute<glm::vec2>(
            source, attributes, fmt::format("TEXCOORD_{}", sets[set]), vertices.size(),
            [&](size_t at, glm::vec2 uv) { (set == 0 ? vertices[at].uv : vertices[at].secondUv) = uv; });
    readAttribute<glm::vec4>(
        source, attributes, "COLOR_0", vertices.size(), [&](size_t at, glm::vec4 colour) {
            vertices[at].colour = fromLinear(colour);
            vertices[at].colour.alpha = std::uint8_t(std::lround(255 * std::clamp(colour.a, 0.0f, 1.0f)));
        });
    readAttribute<glm::vec4>(source, attributes, "TANGENT", vertices.size(),
                             [&](size_t, glm::vec4 tangent) { part.tangents.push_back(tangent); });
    readInfluences(source, attributes, part);
    readTargets(source, mesh, primitive, part);
    if (!readAttribute<glm::vec3>(source, attributes, "NORMAL", vertices.size(),
                                  [&](size_t at, glm::vec3 normal) { vertices[at].normal = normal; }))
        shadeFlat(part);
    for (Vertex& vertex : vertices)
        if (vertex.normal = glm::normalize(vertex.normal); !std::isfinite(glm::length(vertex.normal)))
            vertex.normal = {0, 1, 0};
    // These two extensions are invalid with neither tangents nor a normal map.
    if (const std::string& extensions = part.material.extensions;
        part.tangents.empty() && !part.material.normalMap.texture &&
        (extensions.find("clearcoatNormal") != std::string::npos ||
         extensions.find("anisotropy") != std::string::npos))
        part.tangents = tangentsOf(part.mesh);
    return part;
}

} // namespace tilth
