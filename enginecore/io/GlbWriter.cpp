#include "io/GlbWriter.h"

#include "base/Text.h"
#include "io/gltf/GltfFile.h"

namespace tilth {
namespace {

class GlbWriter {
public:
    using Json = GltfFile::Json;
    static constexpr auto vertexUse = GltfFile::Use::Vertices;
    static constexpr auto indexUse = GltfFile::Use::Indices;
    static constexpr auto otherUse = GltfFile::Use::Other;

    GlbWriter(const GltfScene& scene, const Job& job) : scene_(scene), job_(job), file_(job) {
        file_.json["scene"] = file_.push("scenes", Json::object());
    }

    Result<std::string> write() {
        for (const GltfScene::Shape& shape : scene_.shapes)
            TILTH_CHECK(addShape(shape));
        for (const GltfScene::Item& item : scene_.items)
            addItem(item);
        const auto animated = std::ranges::count_if(scene_.items, [&](const GltfScene::Item& item) {
            return item.rig >= 0 && !scene_.rigs[item.rig].clips.empty();
        });
        for (int node = 0; const GltfScene::Item& item : scene_.items) {

            if (item.rig >= 0)
                TILTH_CHECK(addRig(item, node, animated > 1 ? item.name + ": " : ""));
            Morphed none;
            addTracks(performance_, {.tracks = {item.motion}}, node, none);
            ++node;
        }
        // Last, so that a model's clips keep their numbers.
        for (int node = 0; const GltfScene::Item& item : scene_.items) {
            Json animation{{"name", item.name + ": spin"}};
            addChannel(animation, node++, "rotation", item.spin);
            if (animation.contains("channels"))
                file_.push("animations", std::move(animation));
        }
        if (performance_.contains("channels"))
            file_.push("animations", std::move(performance_));
        return file_.finish();
    }

private:
    static Json nodeFor(std::string_view name, glm::dvec3 translation, glm::dquat turn, glm::dvec3 scale) {
        Json node{{"name", asPlainText(name)}};
        if (translation != glm::dvec3(0))
            node["translation"] = listOf(translation);
        if (turn != glm::dquat(1, 0, 0, 0))
            node["rotation"] = listOf(glm::normalize(glm::dvec4(turn.x, turn.y, turn.z, turn.w)));
        if (scale != glm::dvec3(1))
            node["scale"] = listOf(scale);
        return node;
    }

    int addNode(Json node, int parent) {
        const int index = file_.push("nodes", std::move(node));
        (parent < 0 ? file_.json["scenes"][0]["nodes"] : file_.json["nodes"][parent]["children"])
            .push_back(index);
        return index;
    }

    static glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
        return glm::length(vector) > 1e-6f ? glm::normalize(vector) : otherwise;
    }

    Json attributesOf(const Mesh& mesh, bool withSecondUv) {
        const std::vector<Vertex>& all = mesh.vertices;
        Json attributes{{"POSITION", file_.addAccessor(all, vertexUse, &Vertex::position, true)},
                        {"NORMAL", file_.addAccessor(all, vertexUse,
                                                     [](const Vertex& vertex) {
                                                         return unitOr(vertex.normal, {0, 1, 0});
                                                     })},
                        {"TEXCOORD_0", file_.addAccessor(all, vertexUse, &Vertex::uv)}};
        if (withSecondUv ||
            std::ranges::any_of(all, [](const Vertex& vertex) { return vertex.secondUv != glm::vec2(0); }))
            attributes["TEXCOORD_1"] = file_.addAccessor(all, vertexUse, &Vertex::secondUv);
        if (std::ranges::any_of(all, [](const Vertex& vertex) { return vertex.colour.alpha < 255; }))
            attributes["COLOR_0"] = file_.addAccessor(all, vertexUse, [](const Vertex& vertex) {
                return glm::vec4(toLinear(vertex.colour), vertex.colour.alpha / 255.0);
            });
        else if (std::ranges::any_of(all,
                                     [](const Vertex& vertex) { return vertex.colour != Vertex{}.colour; }))
            attributes["COLOR_0"] = file_.addAccessor(
                all, vertexUse, [](const Vertex& vertex) { return toLinear(vertex.colour); });
        return attributes;
    }

    static bool usesSecondUv(Material material) {
        bool uses = false;
        material.forEachMap([&](const TextureMap& map) { uses = uses || map.mapping.uvSet > 0; });
        return uses;
    }

    Result<> addShape(const GltfScene::Shape& shape) {
        Json& attributes = attributes_[shape.mesh.get()];
        if (const bool withSecondUv = std::ranges::any_of(shape.surfaces, usesSecondUv, &Surface::material);
            attributes.is_null() || withSecondUv)
            attributes = attributesOf(*shape.mesh, withSecondUv);
        Json mesh{{"name", asPlainText(shape.name)}};
        for (std::span indices = shape.mesh->indices; const Surface& surface : shape.surfaces)
            if (surface.indexCount > 0) {
                Json primitive{{"attributes", attributes},
                               {"indices", file_.addAccessor(indices.first(surface.indexCount), indexUse)},
                               {"mode", 4}};
                TILTH_TRY(primitive["material"], file_.addMaterial(surface.material, shape.name));
                mesh["primitives"].push_back(std::move(primitive));
                indices = indices.subspan(surface.indexCount);
            }
        file_.push("meshes", std::move(mesh));
        return job_.proceed();
    }

    static glm::vec4 numbersOf(glm::quat turn) { return {turn.x, turn.y, turn.z, turn.w}; }

    void addItem(const GltfScene::Item& item) {
        Json node = nodeFor(item.name, item.translation, item.rotation, item.scale);
        if (item.shape >= 0)
            node["mesh"] = item.shape;
        if (const auto& lens = item.lens) {
            const char* type = lens->orthoHeight > 0 ? "orthographic" : "perspective";
            Json optics = lens->orthoHeight > 0
                              ? Json{{"xmag", lens->orthoHeight / 2}, {"ymag", lens->orthoHeight / 2}}
                              : Json{{"yfov", glm::radians(lens->fieldOfView)}};
            optics.update({{"znear", 0.1}, {"zfar", 1e5}});
            node["camera"] = file_.push("cameras", {{"name", item.name}, {"type", type}, {type, optics}});
        }
        if (const auto& glow = item.glow) {
            file_.use("KHR_lights_punctual");
            Json& lights = file_.json["extensions"]["KHR_lights_punctual"]["lights"];
            node["extensions"]["KHR_lights_punctual"]["light"] = lights.size();
            lights.push_back({{"name", item.name},
                              {"type", glow->cone > 0    ? "spot"
                                       : glow->range > 0 ? "point"
                                                         : "directional"},
                              {"color", listOf(glow->colour)},
                              {"intensity", glow->intensity}});
            if (glow->range > 0)
                lights.back()["range"] = glow->range;
            if (glow->cone > 0)
                lights.back()["spot"] = {{"innerConeAngle", 0.98 * glow->cone * (1 - glow->softness)},
                                         {"outerConeAngle", glow->cone}};
        }
        if (!item.copies.empty()) {
            file_.use("EXT_mesh_gpu_instancing", true);
            node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
                {"TRANSLATION", file_.addAccessor(item.copies, otherUse, &Stance::translation)},
                {"ROTATION", file_.addAccessor(item.copies, otherUse,
                                               [](const Stance& copy) { return numbersOf(copy.rotation); })},
                {"SCALE", file_.addAccessor(item.copies, otherUse, &Stance::scale)}};
        }
        addNode(std::move(node), item.parent);
    }

    /// Without its material.
    Json primitiveOf(const Asset::Part& part) {
        Json attributes = attributesOf(part.mesh, usesSecondUv(part.material));
        if (!part.tangents.empty())
            attributes["TANGENT"] = file_.addAccessor(part.tangents, vertexUse, [](glm::vec4 tangent) {
                return glm::vec4(unitOr(tangent, {1, 0, 0}), tangent.w < 0 ? -1 : 1);
            });
        if (!part.bones.empty()) {
            attributes["JOINTS_0"] =
                file_.addAccessor(part.influences, vertexUse,
                                  [](const Asset::Influence& on) { return glm::u16vec4(on.bones); });
            attributes["WEIGHTS_0"] =
                file_.addAccessor(part.influences, vertexUse, &Asset::Influence::weights);
        }
        Json primitive{{"attributes", attributes},
                       {"indices", file_.addAccessor(std::span(part.mesh.indices), indexUse)}};
        for (const std::vector<Asset::Offset>& target : part.targets)
            primitive["targets"].push_back(
                {{"POSITION", file_.addAccessor(target, vertexUse, &Asset::Offset::position, true)},
                 {"NORMAL", file_.addAccessor(target, vertexUse, &Asset::Offset::normal)}});
        return primitive;
    }

    /// The rig's joints are the nodes from `first` on.
    int addSkin(const Asset::Part& part, int first) {
        Json skin{{"inverseBindMatrices", file_.addAccessor(part.bones, otherUse, [](Asset::Bone bone) {
                       for (int column = 0; column < 4; ++column)
                           bone.fromMesh[column][3] = float(column == 3);
                       return bone.fromMesh;
                   })}};
        for (const Asset::Bone& bone : part.bones)
            skin["joints"].push_back(first + bone.joint);
        return file_.pushOnce("skins", std::move(skin));
    }

    Result<> addRig(const GltfScene::Item& item, int holder, const std::string& prefix) {
        const GltfScene::Rig& rig = scene_.rigs[item.rig];
        const Asset& asset = *rig.asset;
        const int first = int(file_.json["nodes"].size());
        for (size_t index = 0; index < asset.joints.size(); ++index) {
            const Stance& stance = rig.joints[index];
            const int parent = asset.joints[index].parent;
            addNode(nodeFor(parent < 0 ? rig.name : asset.joints[index].name, stance.translation,
                            stance.rotation, stance.scale),
                    parent < 0 ? holder : first + parent);
        }
        // The primitives of a mesh share their joint, their skin and their number of targets.
        std::map<std::tuple<int, int, size_t>, Json> meshes;
        for (size_t index = 0; index < asset.parts.size(); ++index) {
            const Asset::Part& part = asset.parts[index];
            Json& primitive = primitives_[&part];
            if (primitive.is_null())
                primitive = primitiveOf(part);
            TILTH_TRY(primitive["material"], file_.addMaterial(rig.materials[index], rig.name));
            Json& mesh =
                meshes[{part.joint, part.bones.empty() ? -1 : addSkin(part, first), part.targets.size()}];
            mesh["name"] = asPlainText(rig.name);
            mesh["primitives"].push_back(primitive);
            if (!part.targets.empty())
                mesh["weights"] = rig.weights[index];
            if (!part.targets.empty() && part.targetNames.size() == part.targets.size())
                mesh["extras"]["targetNames"] = part.targetNames;
        }
        Morphed morphed;
        for (auto& [key, mesh] : meshes) {
            const auto [joint, skin, targets] = key;
            const bool isTaken = file_.json["nodes"][first + joint].contains("mesh");
            const int node =
                isTaken ? addNode({{"name", asPlainText(rig.name)}}, first + joint) : first + joint;
            file_.json["nodes"][node]["mesh"] = file_.pushOnce("meshes", std::move(mesh));
            if (skin >= 0)
                file_.json["nodes"][node]["skin"] = skin;
            if (targets > 0)
                morphed[joint].emplace_back(node, targets);
        }
        for (const Asset::Clip& clip : rig.clips) {
            Json animation{{"name", prefix + clip.name}};
            addTracks(animation, clip, first, morphed);
            if (animation.contains("channels"))
                file_.push("animations", std::move(animation));
        }
        addTracks(performance_, item.acting, first, morphed);
        return job_.proceed();
    }

    /// By joint: each node with morph targets, and how many it has.
    using Morphed = std::map<int, std::vector<std::pair<int, size_t>>>;

    void addTracks(Json& animation, const Asset::Clip& clip, int first, Morphed& morphed) {
        std::set<std::pair<int, std::string_view>>
            driven; // In Tilth the last track wins, and glTF allows only one.
        const auto add = [&](int node, const char* path, const auto& keys, size_t targets = 0) {
            if (!keys.times.empty() && driven.emplace(node, path).second)
                addChannel(animation, node, path, keys, targets);
        };
        for (size_t left = clip.tracks.size(); left > 0; --left) {
            const auto* track = &clip.tracks[left - 1];
            add(first + track->joint, "translation", track->translation);
            add(first + track->joint, "rotation", track->rotation);
            add(first + track->joint, "scale", track->scale);
            for (const auto& [node, targets] : morphed[track->joint])
                add(node, "weights", track->weights, targets);
        }
    }

    template <class T>
    void addChannel(Json& animation, int node, const char* path, const Keys<T>& keys, size_t targets = 0) {
        if (keys.times.empty())
            return;
        const bool isCubic = keys.interpolation == Interpolation::Cubic && keys.times.size() > 1;
        std::vector<T> values;
        for (size_t key = 0; key < keys.times.size(); ++key) {
            T value = keys.values[key];
            if constexpr (std::is_same_v<T, glm::quat>)
                value = glm::normalize(value);
            if (isCubic)
                values.insert(values.end(), {keys.slopes[2 * key], value, keys.slopes[2 * key + 1]});
            else
                values.push_back(value);
        }
        int output = 0;
        if constexpr (std::is_same_v<T, std::vector<float>>) {
            std::vector<float> flat;
            for (std::vector<float>& weights : values) {
                weights.resize(targets);
                flat.insert(flat.end(), weights.begin(), weights.end());
            }
            output = file_.addAccessor(std::span<const float>(flat), otherUse);
        } else if constexpr (std::is_same_v<T, glm::quat>) {
            output = file_.addAccessor(values, otherUse, numbersOf);
        } else {
            output = file_.addAccessor(std::span<const T>(values), otherUse);
        }
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back(
            {{"input", file_.addAccessor(std::span(keys.times), otherUse, true)},
             {"output", output},
             {"interpolation", isCubic                                     ? "CUBICSPLINE"
                               : keys.interpolation == Interpolation::Step ? "STEP"
                                                                           : "LINEAR"}});
    }

    const GltfScene& scene_;
    const Job& job_;
    GltfFile file_;
    Json performance_{{"name", "scene"}};
    std::map<const Mesh*, Json> attributes_;
    std::map<const Asset::Part*, Json> primitives_;
};

} // namespace

Result<std::string> encodeGlb(const GltfScene& scene, const Job& job) {
    return GlbWriter(scene, job).write();
}

} // namespace tilth
