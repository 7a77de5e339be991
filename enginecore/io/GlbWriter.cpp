#include "io/GlbWriter.h"

#include "io/RasterWriter.h"

#include <nlohmann/json.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <map>

namespace tilth {

namespace {

class GlbWriter {
public:
    using Json = nlohmann::json;

    explicit GlbWriter(const Job& job) : job_(job.silent()) {}

    Result<> addShape(const GltfScene::Shape& shape) {
        auto [geometry, isNew] = primitives_.try_emplace(shape.mesh.get());
        if (isNew)
            geometry->second = addGeometry(shape);
        Json primitives = Json::array();
        for (size_t surface = 0; surface < shape.surfaces.size(); ++surface)
            if (Json primitive = geometry->second[surface]; !primitive.is_null()) {
                TILTH_TRY(primitive["material"], addMaterial(shape.surfaces[surface].material, shape));
                primitives.push_back(std::move(primitive));
            }
        push("meshes", {{"name", shape.name}, {"primitives", primitives}});
        return job_.proceed();
    }

    void addItem(const GltfScene::Item& item) {
        const glm::dquat turn = item.rotation;
        Json node{{"name", item.name}};
        if (item.translation != glm::dvec3(0))
            node["translation"] = listOf(item.translation);
        if (turn != glm::dquat(1, 0, 0, 0))
            node["rotation"] = {turn.x, turn.y, turn.z, turn.w};
        if (item.scale != glm::dvec3(1))
            node["scale"] = listOf(item.scale);
        if (item.shape >= 0)
            node["mesh"] = item.shape;
        if (item.lens)
            node["camera"] = addCamera(item.name, *item.lens);
        if (item.glow)
            node["extensions"][lights]["light"] = addLight(item.name, *item.glow);
        const size_t index = push("nodes", std::move(node));
        (item.parent < 0 ? document_["scenes"][0]["nodes"] : document_["nodes"][item.parent]["children"])
            .push_back(index);
    }

    Result<std::string> finish() {
        if (!binary_.empty())
            push("buffers", {{"byteLength", binary_.size()}});
        std::string text = document_.dump(-1, ' ', false, Json::error_handler_t::replace);
        text.append(-text.size() % 4, ' ');
        const size_t total = 12 + 8 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
        if (total > UINT32_MAX)
            return fail("a GLB file holds at most 4 GB; allow a larger --error");
        const auto word = [](size_t number) {
            const auto bytes = std::bit_cast<std::array<char, 4>>(std::uint32_t(number));
            return std::string(bytes.begin(), bytes.end());
        };
        std::string bytes = "glTF" + word(2) + word(total) + word(text.size()) + "JSON" + text;
        if (!binary_.empty())
            bytes.append(word(binary_.size())).append("BIN\0", 4).append(binary_);
        return bytes;
    }

private:
    // glTF's numbers for these are OpenGL's.
    enum {
        UnsignedInt = 5125,
        Float = 5126,
        Linear = 9729,
        Mipmapped = 9987,
        Repeat = 10497,
        ClampToEdge = 33071,
        VertexData = 34962,
        IndexData = 34963
    };
    static constexpr const char* lights = "KHR_lights_punctual";

    static Json listOf(glm::dvec3 vector) { return {vector.x, vector.y, vector.z}; }

    size_t push(const char* list, Json entry) {
        document_[list].push_back(std::move(entry));
        return document_[list].size() - 1;
    }
    size_t pushOnce(const char* list, const Json& entry) {
        const auto [known, isNew] = indices_.try_emplace(list + entry.dump());
        return isNew ? known->second = push(list, entry) : known->second;
    }

    template <class T>
    size_t addView(std::span<const T> values, int target = 0) {
        Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", values.size_bytes()}};
        if (target != 0)
            view["target"] = target;
        binary_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
        binary_.append(-binary_.size() % 4, '\0');
        return push("bufferViews", std::move(view));
    }

    template <class Get>
    size_t addAttribute(const Mesh& mesh, Get get) {
        using Vector = decltype(get(Vertex{}));
        std::vector<Vector> values(mesh.vertices.size());
        std::ranges::transform(mesh.vertices, values.begin(), get);
        return push("accessors", {{"bufferView", addView<Vector>(values, VertexData)},
                                  {"componentType", Float},
                                  {"count", values.size()},
                                  {"type", fmt::format("VEC{}", Vector::length())}});
    }

    /// A primitive for each surface, or null for an empty one.
    Json addGeometry(const GltfScene::Shape& shape) {
        const Mesh& mesh = *shape.mesh;
        Json attributes{
            {"POSITION", addAttribute(mesh, [](const Vertex& vertex) { return vertex.position; })}};
        Json& positions = document_["accessors"].back();
        for (int axis = 0; axis < 3; ++axis) {
            const auto [low, high] = std::ranges::minmax(
                mesh.vertices, {}, [&](const Vertex& vertex) { return vertex.position[axis]; });
            positions["min"][axis] = low.position[axis];
            positions["max"][axis] = high.position[axis];
        }
        attributes["NORMAL"] = addAttribute(mesh, [](const Vertex& vertex) {
            return glm::length(vertex.normal) > 1e-6f ? glm::normalize(vertex.normal) : glm::vec3(0, 1, 0);
        });
        attributes["TEXCOORD_0"] = addAttribute(mesh, [](const Vertex& vertex) { return vertex.uv; });
        if (std::ranges::any_of(mesh.vertices,
                                [](const Vertex& vertex) { return vertex.colour != Vertex{}.colour; }))
            attributes["COLOR_0"] =
                addAttribute(mesh, [](const Vertex& vertex) { return toLinear(vertex.colour); });

        Json primitives;
        size_t first = 0;
        for (const Surface& surface : shape.surfaces) {
            primitives.emplace_back();
            if (surface.indexCount == 0)
                continue;
            const size_t view =
                addView(std::span(mesh.indices).subspan(first, surface.indexCount), IndexData);
            primitives.back() = {{"attributes", attributes},
                                 {"indices", push("accessors", {{"bufferView", view},
                                                                {"componentType", UnsignedInt},
                                                                {"count", surface.indexCount},
                                                                {"type", "SCALAR"}})}};
            first += surface.indexCount;
        }
        return primitives;
    }

    Result<size_t> addTexture(const Texture& texture, int wrap) {
        const auto [image, isNew] = images_.try_emplace(&texture);
        if (isNew) {
            TILTH_TRY(const std::string bytes,
                      texture.encoded.empty() ? encodePng(texture.image, job_) : texture.encoded);
            image->second =
                push("images", {{"bufferView", addView<char>(bytes)},
                                {"mimeType", bytes.starts_with("\xff\xd8") ? "image/jpeg" : "image/png"}});
        }
        const size_t sampler = pushOnce(
            "samplers", {{"magFilter", Linear}, {"minFilter", Mipmapped}, {"wrapS", wrap}, {"wrapT", wrap}});
        return pushOnce("textures", {{"source", image->second}, {"sampler", sampler}});
    }

    Result<size_t> addMaterial(const Material& material, const GltfScene::Shape& shape) {
        const glm::vec3 colour = glm::clamp(material.diffuse, 0.f, 1.f);
        // The roughness whose highlight is as wide as Blinn and Phong's.
        const double roughness = material.specular == glm::vec3(0)
                                     ? 1
                                     : std::pow(2 / (std::max(material.shininess, 0.f) + 2), 0.25);
        Json surface{{"baseColorFactor", {colour.r, colour.g, colour.b, material.opacity}},
                     {"metallicFactor", 0},
                     {"roughnessFactor", roughness}};
        if (material.texture) {
            TILTH_TRY(surface["baseColorTexture"]["index"],
                      addTexture(*material.texture, shape.isGround ? ClampToEdge : Repeat));
        }
        return pushOnce("materials",
                        {{"name", shape.name},
                         {"pbrMetallicRoughness", surface},
                         {"emissiveFactor", listOf(glm::clamp(material.emission, 0.f, 1.f))},
                         {"doubleSided", !shape.isGround},
                         {"alphaMode", material.opacity < 1                             ? "BLEND"
                                       : material.texture && material.texture->hasHoles ? "MASK"
                                                                                        : "OPAQUE"}});
    }

    size_t addCamera(const std::string& name, const GltfScene::Lens& lens) {
        const double half = lens.orthoHeight / 2;
        if (half > 0)
            return push("cameras",
                        {{"name", name},
                         {"type", "orthographic"},
                         {"orthographic", {{"xmag", half}, {"ymag", half}, {"znear", 0}, {"zfar", 1e5}}}});
        return push("cameras", {{"name", name},
                                {"type", "perspective"},
                                {"perspective",
                                 {{"yfov", glm::radians(lens.fieldOfView)}, {"znear", 0.1}, {"zfar", 1e5}}}});
    }

    size_t addLight(const std::string& name, const GltfScene::Glow& glow) {
        document_["extensionsUsed"] = Json::array({lights});
        Json& all = document_["extensions"][lights]["lights"];
        all.push_back({{"name", name},
                       {"type", glow.range > 0 ? "point" : "directional"},
                       {"color", listOf(glow.colour)},
                       {"intensity", glow.intensity}});
        if (glow.range > 0)
            all.back()["range"] = glow.range;
        return all.size() - 1;
    }

    Job job_;
    Json document_{{"asset", {{"version", "2.0"}, {"generator", "Tilth"}}}, {"scene", 0}};
    std::string binary_;
    std::map<const Mesh*, Json> primitives_;
    std::map<const Texture*, size_t> images_;
    std::map<std::string, size_t> indices_;
};

} // namespace

Result<std::string> encodeGlb(const GltfScene& scene, const Job& job) {
    GlbWriter writer(job);
    for (const GltfScene::Shape& shape : scene.shapes)
        TILTH_CHECK(writer.addShape(shape));
    for (const GltfScene::Item& item : scene.items)
        writer.addItem(item);
    return writer.finish();
}

} // namespace tilth
