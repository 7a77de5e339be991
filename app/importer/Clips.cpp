#include "Clips.h"

#include "Convert.h"
#include "base/Text.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tilth {

namespace {

/// Assimp lets keys through that repeat a time or are out of order.
bool comesNext(float time, const std::vector<float>& times) {
    return std::isfinite(time) && time >= 0 && (times.empty() || time > times.back());
}

template <class Key, class T>
void readKeys(const Key* keys, unsigned count, double ticksPerSecond, Keys<T>& into) {
    for (const Key& key : std::span(keys, count)) {
        const auto time = float(key.mTime / ticksPerSecond);
        if (comesNext(time, into.times) && std::isfinite(glm::length(toGlm(key.mValue)))) {
            into.times.push_back(time);
            into.values.push_back(toGlm(key.mValue));
        }
    }
}

Keys<std::vector<float>> readWeights(const aiMeshMorphAnim& channel, double ticksPerSecond, size_t targets) {
    Keys<std::vector<float>> keys;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        const auto time = float(key.mTime / ticksPerSecond);
        if (!comesNext(time, keys.times))
            continue;
        keys.times.push_back(time);
        std::vector<float>& weights = keys.values.emplace_back(targets);
        for (unsigned slot = 0; slot < key.mNumValuesAndWeights; ++slot)
            if (key.mValues[slot] < targets && std::isfinite(key.mWeights[slot]))
                weights[key.mValues[slot]] = float(key.mWeights[slot]);
    }
    return keys;
}

/// "run1" gives "run". In "pain204" the first digit numbers the clip, and the other two the frame.
std::string clipOfFrame(std::string name) {
    for (int digits = 0; digits < 2 && !name.empty() && std::isdigit(std::uint8_t(name.back())); ++digits)
        name.pop_back();
    return asPlainText(name);
}

} // namespace

int jointNamed(const Asset& asset, std::string_view name) {
    const auto found =
        std::ranges::find(asset.joints.begin() + 1, asset.joints.end(), name, &Asset::Joint::name);
    return found == asset.joints.end() ? -1 : int(found - asset.joints.begin());
}

void readClips(const aiScene& scene, Asset& asset) {
    for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
        const double ticks = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        Asset::Clip clip{asPlainText(source->mName.C_Str()), source->mDuration / ticks};
        for (const aiNodeAnim* channel : std::span(source->mChannels, source->mNumChannels)) {
            Asset::Track& track =
                clip.tracks.emplace_back(Asset::Track{jointNamed(asset, channel->mNodeName.C_Str())});
            readKeys(channel->mPositionKeys, channel->mNumPositionKeys, ticks, track.translation);
            readKeys(channel->mRotationKeys, channel->mNumRotationKeys, ticks, track.rotation);
            readKeys(channel->mScalingKeys, channel->mNumScalingKeys, ticks, track.scale);
        }
        for (const aiMeshMorphAnim* channel :
             std::span(source->mMorphMeshChannels, source->mNumMorphMeshChannels)) {
            const std::string_view name = channel->mName.C_Str(); // FBX adds a star and a number.
            clip.tracks.push_back({.joint = jointNamed(asset, name.substr(0, name.rfind('*'))),
                                   .weights = readWeights(*channel, ticks, asset.keyFrames() - 1)});
        }
        std::erase_if(clip.tracks, [](const Asset::Track& track) { return track.joint < 0; });
        if (!clip.tracks.empty() && clip.seconds > 0 && std::isfinite(clip.seconds))
            asset.clips.push_back(std::move(clip));
    }
}

Result<> readKeyFrames(const std::string& md2, Asset& asset) {
    std::array<std::uint32_t, 17> header{};
    md2.copy(reinterpret_cast<char*>(header.data()), sizeof header);
    const size_t frameBytes = header[4];
    const size_t frames = header[10];
    const size_t firstFrameAt = header[14];
    constexpr size_t nameAt = 24;
    constexpr size_t nameBytes = 16;
    constexpr double secondsPerFrame = 0.1; // As in the game that the format was made for.
    if (frameBytes < nameAt + nameBytes || firstFrameAt + frames * frameBytes > md2.size())
        return fail("its {} frames reach past the end of the file", frames);

    Asset::Part& part = asset.parts.front();
    Assimp::Importer importer;
    for (int frame = 0; frame < int(frames); ++frame) {
        const std::string label = md2.substr(firstFrameAt + frame * frameBytes + nameAt, nameBytes);
        const std::string name = clipOfFrame(label.substr(0, label.find('\0')));
        if (asset.clips.empty() || asset.clips.back().name != name)
            asset.clips.push_back({.name = name, .firstFrame = frame});
        asset.clips.back().lastFrame = frame;
        asset.clips.back().seconds += secondsPerFrame;
        if (frame == 0)
            continue;

        // Assimp gives one frame for each import.
        importer.SetPropertyInteger(AI_CONFIG_IMPORT_MD2_KEYFRAME, frame);
        const aiScene* scene = importer.ReadFileFromMemory(md2.data(), md2.size(), 0, "md2");
        if (!scene || scene->mMeshes[0]->mNumVertices != part.mesh.vertices.size())
            return fail("frame {} is damaged", frame);
        std::vector<Asset::Offset>& target = part.targets.emplace_back(part.mesh.vertices.size());
        for (size_t index = 0; index < target.size(); ++index)
            target[index] = {toGlm(scene->mMeshes[0]->mVertices[index]) - part.mesh.vertices[index].position,
                             toGlm(scene->mMeshes[0]->mNormals[index]) - part.mesh.vertices[index].normal};
    }
    part.restWeights.resize(part.targets.size());
    return {};
}

} // namespace tilth
