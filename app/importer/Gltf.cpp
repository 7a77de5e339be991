#include "Gltf.h"

#include "GltfMeshes.h"
#include "Tidying.h"
#include "base/Text.h"

namespace tilth {

namespace {

glm::quat turnOf(glm::vec4 numbers) {
    return {numbers.w, numbers.x, numbers.y, numbers.z};
}

glm::dvec3 translationOf(const tinygltf::Node& node) {
    return node.matrix.size() == 16       ? glm::make_vec3(&node.matrix[12])
           : node.translation.size() == 3 ? glm::make_vec3(node.translation.data())
                                          : glm::dvec3(0);
}

Stance stanceOf(const tinygltf::Node& node, glm::dvec3 origin) {
    Stance stance{translationOf(node) - origin};
    if (node.matrix.size() == 16) {
        const glm::dmat3 axes(glm::make_mat4(node.matrix.data()));
        const glm::dvec3 scale(std::copysign(glm::length(axes[0]), glm::determinant(axes)),
                               glm::length(axes[1]), glm::length(axes[2]));
        stance.scale = scale;
        if (scale.x * scale.y * scale.z != 0)
            stance.rotation =
                glm::quat_cast(glm::dmat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z));
    }
    if (node.rotation.size() == 4)
        stance.rotation = turnOf(glm::make_vec4(node.rotation.data()));
    if (node.scale.size() == 3)
        stance.scale = glm::make_vec3(node.scale.data());
    stance.rotation = glm::normalize(stance.rotation);
    return stance;
}

class GltfConverter {
public:
    GltfConverter(const Path& file, GltfSource& source, ImportedFile& imported)
        : file_(file), source_(source), model_(source.model), imported_(imported), asset_(imported.asset) {}

    Result<> convert() {
        std::set<int> roots;
        for (int node = 0; node < std::ssize(model_.nodes); ++node)
            roots.insert(node);
        for (const tinygltf::Node& node : model_.nodes)
            for (const int child : node.children)
                roots.erase(child);
        const std::vector<int> shown = model_.scenes.empty()
                                           ? std::vector(roots.begin(), roots.end())
                                           : model_.scenes.at(std::max(model_.defaultScene, 0)).nodes;
        if (model_.scenes.size() > 1)
            source_.warn(fmt::format("only scene {} of its {} is read", std::max(model_.defaultScene, 0) + 1,
                                     model_.scenes.size()));
        const glm::dvec3 origin = originOf(shown);
        for (const int node : shown)
            TILTH_CHECK(addJoints(node, 0, origin));
        const std::map<int, int> drawn = joints_;
        for (const int node : roots) // A skin may have its bones outside the scene.
            if (!joints_.contains(node) && !model_.skins.empty())
                TILTH_CHECK(addJoints(node, 0, origin));
        for (const auto& [node, joint] : drawn)
            if (model_.nodes[node].mesh >= 0)
                TILTH_CHECK(addParts(model_.nodes[node], joint));
        for (const tinygltf::Animation& animation : model_.animations)
            addClip(animation);
        // Poses come last, so that the clips that move keep the numbers that scenes know them by.
        for (Asset::Clip& pose : std::ranges::stable_partition(asset_.clips, &Asset::Clip::seconds))
            pose.seconds = 1;
        return {};
    }

private:
    glm::dvec3 originOf(const std::vector<int>& nodes) {
        glm::dvec3 least(INFINITY);
        glm::dvec3 most(-INFINITY);
        for (const int node : nodes) {
            least = glm::min(least, translationOf(model_.nodes.at(node)));
            most = glm::max(most, translationOf(model_.nodes.at(node)));
        }
        const glm::dvec3 origin = model_.animations.empty() ? mapOffsetOf(least, most) : glm::dvec3(0);
        if (origin != glm::dvec3(0))
            imported_.warnings.push_back(mapOffsetWarning(file_, origin));
        return origin;
    }

    Result<> addJoints(int index, int parent, glm::dvec3 origin = {}) {
        const tinygltf::Node& node = model_.nodes.at(index);
        const int joint = int(asset_.joints.size());
        if (!joints_.emplace(index, joint).second)
            return fail("node {} has two parents, or holds itself", index);
        asset_.joints.push_back({node.name, parent, stanceOf(node, origin)});
        if (!std::isfinite(glm::determinant(asset_.joints.back().rest.matrix())))
            return fail("node {} lies at infinity", index);
        for (const int child : node.children)
            TILTH_CHECK(addJoints(child, joint));
        return {};
    }

    /// The node's own, or a new one for each of its instances.
    std::vector<int> jointsToDrawAt(const tinygltf::Node& node, int joint) {
        const auto attributes =
            GltfSource::jsonOf(node.extensions)
                .value("/EXT_mesh_gpu_instancing/attributes"_json_pointer, std::map<std::string, int>());
        if (attributes.empty())
            return {joint};
        std::vector<Stance> copies;
        for (const auto& [name, accessor] : attributes) {
            const auto values = source_.read<glm::vec4>(accessor);
            copies.resize(values.size());
            for (size_t copy = 0; copy < values.size(); ++copy)
                if (name == "TRANSLATION")
                    copies[copy].translation = values[copy];
                else if (name == "ROTATION")
                    copies[copy].rotation = glm::normalize(turnOf(values[copy]));
                else if (name == "SCALE")
                    copies[copy].scale = values[copy];
        }
        std::vector<int> joints;
        for (const Stance& copy : copies) {
            joints.push_back(int(asset_.joints.size()));
            asset_.joints.push_back({node.name, joint, copy});
        }
        return instances_[joint] = joints;
    }

    std::vector<Asset::Bone> bonesOf(const tinygltf::Skin& skin) const {
        const auto matrices = skin.inverseBindMatrices < 0
                                  ? std::vector(skin.joints.size(), glm::mat4(1))
                                  : source_.read<glm::mat4>(skin.inverseBindMatrices);
        std::vector<Asset::Bone> bones(skin.joints.size());
        for (size_t bone = 0; bone < bones.size(); ++bone)
            bones[bone] = {joints_.at(skin.joints[bone]), matrices.at(bone)};
        return bones;
    }

    Result<> addParts(const tinygltf::Node& node, int joint) {
        constexpr size_t mostVertices = 20'000'000;
        const tinygltf::Mesh& mesh = model_.meshes.at(node.mesh);
        const std::vector<int> places = jointsToDrawAt(node, joint);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            TILTH_TRY(Asset::Part part, partOf(source_, mesh, primitive));
            if (part.mesh.indices.empty())
                continue;
            if (node.skin >= 0 && !part.influences.empty())
                part.bones = bonesOf(model_.skins.at(node.skin));
            if (part.bones.empty())
                part.influences.clear();
            if (node.weights.size() == part.targets.size())
                part.restWeights.assign(node.weights.begin(), node.weights.end());
            vertices_ += places.size() * part.mesh.vertices.size();
            if (vertices_ > mostVertices)
                return fail("with all its copies it has over {} vertices; use a scatter for so many",
                            withThousands(mostVertices));
            for (const int place : places)
                asset_.parts.emplace_back(part).joint = place;
        }
        return {};
    }

    template <class T>
    Keys<T> keysOf(const tinygltf::AnimationSampler& sampler, const std::vector<T>& given) {
        const bool isCubic = sampler.interpolation == "CUBICSPLINE";
        Keys<T> keys{.interpolation = isCubic                           ? Interpolation::Cubic
                                      : sampler.interpolation == "STEP" ? Interpolation::Step
                                                                        : Interpolation::Linear};
        for (size_t next = 0; const float time : source_.read<float>(sampler.input)) {
            const size_t key = next++;
            if (!std::isfinite(time) || time < 0 || (!keys.times.empty() && time <= keys.times.back())) {
                source_.warn("keys whose times do not rise are left out");
                continue;
            }
            keys.times.push_back(time);
            keys.values.push_back(given.at(isCubic ? 3 * key + 1 : key));
            if (isCubic)
                keys.slopes.insert(keys.slopes.end(), {given.at(3 * key), given.at(3 * key + 2)});
        }
        return keys;
    }

    std::vector<std::vector<float>> weightsOf(const tinygltf::AnimationSampler& sampler) const {
        const std::vector<float> flat = source_.read<float>(sampler.output);
        std::vector<std::vector<float>> rows(model_.accessors.at(sampler.input).count *
                                             (sampler.interpolation == "CUBICSPLINE" ? 3 : 1));
        for (size_t row = 0; row < rows.size(); ++row)
            rows[row].assign(flat.data() + flat.size() / rows.size() * row,
                             flat.data() + flat.size() / rows.size() * (row + 1));
        return rows;
    }

    void addClip(const tinygltf::Animation& animation) {
        Asset::Clip clip{asPlainText(animation.name)};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (!joints_.contains(channel.target_node))
                continue;
            const tinygltf::AnimationSampler& sampler = animation.samplers.at(channel.sampler);
            Asset::Track track{joints_[channel.target_node]};
            if (channel.target_path == "translation" || channel.target_path == "scale") {
                (channel.target_path == "scale" ? track.scale : track.translation) =
                    keysOf(sampler, source_.read<glm::vec3>(sampler.output));
            } else if (channel.target_path == "rotation") {
                std::vector<glm::quat> turns;
                std::ranges::transform(source_.read<glm::vec4>(sampler.output), std::back_inserter(turns),
                                       turnOf);
                track.rotation = keysOf(sampler, turns);
            } else if (channel.target_path == "weights") {
                track.weights = keysOf(sampler, weightsOf(sampler));
                for (const int instance : instances_[track.joint])
                    clip.tracks.emplace_back(track).joint = instance;
            }
            for (const auto* times :
                 {&track.translation.times, &track.rotation.times, &track.scale.times, &track.weights.times})
                clip.seconds = std::max<double>(clip.seconds, times->empty() ? 0 : times->back());
            clip.tracks.push_back(std::move(track));
        }
        if (!clip.tracks.empty())
            asset_.clips.push_back(std::move(clip));
    }

    const Path& file_;
    GltfSource& source_;
    const tinygltf::Model& model_;
    ImportedFile& imported_;
    Asset& asset_;
    std::map<int, int> joints_;                 // By node.
    std::map<int, std::vector<int>> instances_; // By joint.
    size_t vertices_ = 0;
};

} // namespace

bool isGltf2(std::string_view bytes) {
    if (bytes.starts_with("glTF"))
        return bytes.substr(4).starts_with('\2');
    const auto json = nlohmann::json::parse(bytes, nullptr, false);
    const auto version = "/asset/version"_json_pointer;
    return json.contains(version) && json[version].dump().starts_with("\"2");
}

Result<> importGltf(const Path& file, const std::string& bytes, const std::vector<Path>& folders,
                    ImportedFile& imported) {
    try {
        GltfSource source(file, folders, imported);
        TILTH_CHECK(source.load(bytes));
        TILTH_CHECK(GltfConverter(file, source, imported).convert());
        for (const Asset::Part& part : imported.asset.parts)
            for (const Asset::Influence& influence : part.influences)
                if (glm::any(
                        glm::greaterThanEqual(glm::uvec4(influence.bones), glm::uvec4(part.bones.size()))))
                    return fail("a vertex follows a bone that its skin does not have");
        return {};
    } catch (const std::out_of_range&) {
        return fail("it is damaged: an index or a length in it points outside the file");
    } catch (const nlohmann::json::exception& wrongType) {
        return fail("one of its extensions is damaged: {}", wrongType.what());
    }
}

} // namespace tilth
