#include "io/GlbWriter.h"

#include "base/Text.h"
#include "io/RasterWriter.h"

#include <cstring>
#include <sstream>
#include <tiny_gltf.h>

namespace tilth {
namespace {

namespace gltf = tinygltf;

std::vector<double> listOf(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

template <class T>
int push(std::vector<T>& list, T entry) {
    list.push_back(std::move(entry));
    return int(list.size()) - 1;
}

template <class T>
int pushOnce(std::vector<T>& list, T entry) {
    const auto known = std::ranges::find(list, entry);
    return known != list.end() ? int(known - list.begin()) : push(list, std::move(entry));
}

class GlbWriter {
public:
    explicit GlbWriter(const Job& job) : job_(job.silent()) {
        model_.asset.generator = "Tilth";
        model_.defaultScene = push(model_.scenes, {});
    }

    Result<> addShape(const GltfScene::Shape& shape) {
        auto [geometry, isNew] = primitives_.try_emplace(shape.mesh.get());
        if (isNew)
            geometry->second = addGeometry(shape);
        gltf::Mesh& mesh = model_.meshes.emplace_back();
        mesh.name = asPlainText(shape.name);
        for (size_t surface = 0; surface < shape.surfaces.size(); ++surface)
            if (shape.surfaces[surface].indexCount > 0) {
                TILTH_TRY(mesh.primitives.emplace_back(geometry->second[surface]).material,
                          addMaterial(shape.surfaces[surface].material, shape));
            }
        return job_.proceed();
    }

    void addItem(const GltfScene::Item& item) {
        gltf::Node node;
        node.name = item.name;
        node.mesh = item.shape;
        if (item.translation != glm::dvec3(0))
            node.translation = listOf(item.translation);
        if (const glm::dquat turn = item.rotation; turn != glm::dquat(1, 0, 0, 0))
            node.rotation = {turn.x, turn.y, turn.z, turn.w};
        if (item.scale != glm::dvec3(1))
            node.scale = listOf(item.scale);
        if (item.lens) {
            node.camera = int(model_.cameras.size());
            gltf::Camera& camera = model_.cameras.emplace_back();
            camera.name = item.name;
            camera.type = item.lens->orthoHeight > 0 ? "orthographic" : "perspective";
            camera.orthographic.xmag = camera.orthographic.ymag = item.lens->orthoHeight / 2;
            camera.perspective.yfov = glm::radians(item.lens->fieldOfView);
            camera.perspective.znear = 0.1;
            camera.perspective.zfar = camera.orthographic.zfar = 1e5;
        }
        if (item.glow) {
            node.extensions["KHR_lights_punctual"] =
                gltf::Value(gltf::Value::Object{{"light", gltf::Value(int(model_.lights.size()))}});
            gltf::Light& light = model_.lights.emplace_back();
            light.name = item.name;
            light.type = item.glow->range > 0 ? "point" : "directional";
            light.color = listOf(item.glow->colour);
            light.intensity = item.glow->intensity;
            light.range = item.glow->range;
        }
        const int index = push(model_.nodes, std::move(node));
        (item.parent < 0 ? model_.scenes[0].nodes : model_.nodes[item.parent].children).push_back(index);
    }

    Result<std::string> finish() {
        gltf::TinyGLTF library;
        library.SetImageWriter(nullptr, nullptr); // The images are encoded already.
        std::ostringstream bytes;
        if (!library.WriteGltfSceneToStream(&model_, bytes, false, true) || bytes.view().size() > UINT32_MAX)
            return fail("a GLB file holds at most 4 GB; allow a larger --error");
        return std::move(bytes).str();
    }

private:
    template <class T>
    int addView(std::span<const T> values, int target = 0) {
        model_.buffers.resize(1);
        std::vector<unsigned char>& data = model_.buffers[0].data;
        gltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = values.size_bytes();
        view.target = target;
        data.resize(view.byteOffset + (view.byteLength + 3) / 4 * 4);
        std::memcpy(data.data() + view.byteOffset, values.data(), view.byteLength);
        return push(model_.bufferViews, view);
    }

    template <class T>
    int addAccessor(std::span<const T> values) {
        constexpr bool isIndex = std::is_integral_v<T>;
        gltf::Accessor accessor;
        accessor.bufferView =
            addView(values, isIndex ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType =
            isIndex ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = isIndex                        ? TINYGLTF_TYPE_SCALAR
                        : std::is_same_v<T, glm::vec2> ? TINYGLTF_TYPE_VEC2
                                                       : TINYGLTF_TYPE_VEC3;
        accessor.count = values.size();
        return push(model_.accessors, accessor);
    }

    template <class Get>
    int addAttribute(const Mesh& mesh, Get get) {
        std::vector<decltype(get(Vertex{}))> values(mesh.vertices.size());
        std::ranges::transform(mesh.vertices, values.begin(), get);
        return addAccessor(std::span(std::as_const(values)));
    }

    /// A primitive for each surface.
    std::vector<gltf::Primitive> addGeometry(const GltfScene::Shape& shape) {
        const Mesh& mesh = *shape.mesh;
        gltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] =
            addAttribute(mesh, [](const Vertex& vertex) { return vertex.position; });
        for (int axis = 0; axis < 3; ++axis) {
            const auto [low, high] = std::ranges::minmax(
                mesh.vertices, {}, [&](const Vertex& vertex) { return vertex.position[axis]; });
            model_.accessors.back().minValues.push_back(low.position[axis]);
            model_.accessors.back().maxValues.push_back(high.position[axis]);
        }
        primitive.attributes["NORMAL"] = addAttribute(mesh, [](const Vertex& vertex) {
            return glm::length(vertex.normal) > 1e-6f ? glm::normalize(vertex.normal) : glm::vec3(0, 1, 0);
        });
        primitive.attributes["TEXCOORD_0"] =
            addAttribute(mesh, [](const Vertex& vertex) { return vertex.uv; });
        if (std::ranges::any_of(mesh.vertices,
                                [](const Vertex& vertex) { return vertex.colour != Vertex{}.colour; }))
            primitive.attributes["COLOR_0"] =
                addAttribute(mesh, [](const Vertex& vertex) { return toLinear(vertex.colour); });

        std::vector<gltf::Primitive> primitives;
        for (size_t first = 0; const Surface& surface : shape.surfaces) {
            primitives.emplace_back(primitive).indices =
                surface.indexCount > 0
                    ? addAccessor(std::span(mesh.indices).subspan(first, surface.indexCount))
                    : -1;
            first += surface.indexCount;
        }
        return primitives;
    }

    Result<int> addTexture(const Texture& texture, int wrap) {
        const auto [known, isNew] = images_.try_emplace(&texture, int(model_.images.size()));
        if (isNew) {
            TILTH_TRY(const std::string bytes,
                      texture.encoded.empty() ? encodePng(texture.image, job_) : texture.encoded);
            gltf::Image& image = model_.images.emplace_back();
            image.bufferView = addView<char>(bytes);
            image.mimeType = bytes.starts_with("\xff\xd8") ? "image/jpeg" : "image/png";
        }
        gltf::Sampler sampler;
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        sampler.wrapS = sampler.wrapT = wrap;
        gltf::Texture entry;
        entry.source = known->second;
        entry.sampler = pushOnce(model_.samplers, sampler);
        return pushOnce(model_.textures, entry);
    }

    Result<int> addMaterial(const Material& material, const GltfScene::Shape& shape) {
        gltf::Material entry;
        entry.name = asPlainText(shape.name);
        entry.emissiveFactor = listOf(glm::clamp(material.emission, 0.f, 1.f));
        entry.doubleSided = !shape.isGround;
        entry.alphaMode = material.opacity < 1                             ? "BLEND"
                          : material.texture && material.texture->hasHoles ? "MASK"
                                                                           : "OPAQUE";
        gltf::PbrMetallicRoughness& surface = entry.pbrMetallicRoughness;
        const glm::vec3 colour = glm::clamp(material.diffuse, 0.f, 1.f);
        surface.baseColorFactor = {colour.r, colour.g, colour.b, material.opacity};
        surface.metallicFactor = 0;
        // The roughness whose highlight is as wide as Blinn and Phong's.
        surface.roughnessFactor = material.specular == glm::vec3(0)
                                      ? 1
                                      : std::pow(2 / (std::max(material.shininess, 0.f) + 2), 0.25);
        if (material.texture) {
            TILTH_TRY(surface.baseColorTexture.index,
                      addTexture(*material.texture, shape.isGround ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE
                                                                   : TINYGLTF_TEXTURE_WRAP_REPEAT));
        }
        // Not by pushOnce, since there may be one for each of many thousands of entities.
        const auto [known, isNew] = materials_.try_emplace(
            fmt::format("{} {} {} {} {} {} {}", entry.name, entry.doubleSided, entry.alphaMode,
                        fmt::join(entry.emissiveFactor, " "), fmt::join(surface.baseColorFactor, " "),
                        surface.roughnessFactor, surface.baseColorTexture.index));
        return isNew ? known->second = push(model_.materials, std::move(entry)) : known->second;
    }

    Job job_;
    gltf::Model model_;
    std::map<const Mesh*, std::vector<gltf::Primitive>> primitives_;
    std::map<const Texture*, int> images_;
    std::map<std::string, int> materials_;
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
