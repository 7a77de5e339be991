#include "io/AssetPipe.h"

#include <algorithm>
#include <cstring>

namespace tilth {

namespace {

/// One description of the layout serves both directions.
template <bool Reads>
class AssetPipe {
public:
    std::string written;
    std::string_view unread;
    bool cutShort = false;

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

private:
    void passBytes(void* data, size_t count) {
        if constexpr (Reads) {
            cutShort = cutShort || count > unread.size();
            if (cutShort || count == 0)
                return;
            std::memcpy(data, unread.data(), count);
            unread.remove_prefix(count);
        } else {
            written.append(static_cast<const char*>(data), count);
        }
    }

    template <class T>
    void pass(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            passBytes(&value, sizeof value);
        } else {
            size_t count = value.size();
            pass(count);
            cutShort = cutShort || (Reads && count > unread.size());
            value.resize(cutShort ? 0 : count);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
                passBytes(value.data(), value.size() * sizeof(typename T::value_type));
            else
                for (auto& item : value)
                    pass(item);
        }
    }

    template <class T>
    void pass(Keys<T>& keys) {
        (*this)(keys.times, keys.values, keys.interpolation, keys.slopes);
        cutShort =
            cutShort || keys.times.size() != keys.values.size() ||
            keys.slopes.size() != (keys.interpolation == Interpolation::Cubic ? 2 * keys.times.size() : 0);
    }

    /// Each is sent once, and by its number after that.
    void pass(SharedTexture& shared) {
        size_t number = std::ranges::find(textures_, shared) - textures_.begin();
        pass(number);
        if (number >= textures_.size()) {
            Texture texture = Reads ? Texture{} : *shared;
            glm::ivec2 size(texture.image.columns(), texture.image.rows());
            (*this)(size, texture.encoded, texture.hasHoles);
            cutShort =
                cutShort || size.x < 1 || size.y < 1 || (Reads && size_t(size.x) * size.y > unread.size());
            if (Reads && !cutShort)
                texture.image = Image(size.x, size.y);
            passBytes(texture.image.values().data(), texture.image.values().size_bytes());
            number = textures_.size();
            textures_.push_back(Reads ? std::make_shared<const Texture>(std::move(texture)) : shared);
        }
        shared = textures_[number];
    }

    void pass(TextureMap& m) { (*this)(m.texture, m.mapping); }
    void pass(Material& m) {
        (*this)(m.ambient, m.diffuse, m.specular, m.emission, m.roughness, m.metallic, m.opacity,
                m.transmission, m.alpha, m.cutoff, m.hasBack, m.isLit, m.colourMap, m.finishMap, m.normalMap,
                m.occlusionMap, m.emissionMap, m.name, m.extensions, m.otherMaps);
    }
    void pass(Asset::Joint& j) { (*this)(j.name, j.parent, j.rest); }
    void pass(Asset::Part& p) {
        (*this)(p.mesh.vertices, p.mesh.indices, p.material, p.joint, p.bones, p.influences, p.targets,
                p.restWeights, p.targetNames, p.tangents);
    }
    void pass(Asset::Track& t) { (*this)(t.joint, t.translation, t.rotation, t.scale, t.weights); }
    void pass(Asset::Clip& c) { (*this)(c.name, c.seconds, c.tracks, c.firstFrame, c.lastFrame); }
    void pass(ImportedFile& i) {
        (*this)(i.problem, i.asset.joints, i.asset.parts, i.asset.clips, i.picture, i.files, i.warnings);
    }

    std::vector<SharedTexture> textures_{nullptr};
};

bool indicesHold(const Asset& asset) {
    bool holds = true;
    const auto below = [&](auto index, size_t count) { holds = holds && size_t(index) < count; };
    for (size_t index = 0; index < asset.joints.size(); ++index)
        below(asset.joints[index].parent + 1, index + 1);
    for (const Asset::Part& part : asset.parts) {
        const size_t vertices = part.mesh.vertices.size();
        holds = holds && part.mesh.indices.size() % 3 == 0 &&
                part.restWeights.size() == part.targets.size() &&
                (part.tangents.empty() || part.tangents.size() == vertices) &&
                part.influences.size() == (part.bones.empty() ? 0 : vertices);
        below(part.joint, asset.joints.size());
        for (const std::uint32_t index : part.mesh.indices)
            below(index, vertices);
        for (const Asset::Bone& bone : part.bones)
            below(bone.joint, asset.joints.size());
        for (const Asset::Influence& influence : part.influences)
            for (int slot = 0; slot < 4; ++slot)
                below(influence.bones[slot], part.bones.size());
        for (const auto& target : part.targets)
            holds = holds && target.size() == vertices;
    }
    for (const Asset::Clip& clip : asset.clips)
        for (const Asset::Track& track : clip.tracks)
            below(track.joint, asset.joints.size());
    return holds;
}

} // namespace

std::string packImported(ImportedFile imported) {
    AssetPipe<false> pipe;
    pipe(imported);
    return std::move(pipe.written);
}

Result<ImportedFile> unpackImported(std::string_view bytes) {
    AssetPipe<true> pipe;
    pipe.unread = bytes;
    ImportedFile imported;
    pipe(imported);
    if (pipe.cutShort || !indicesHold(imported.asset))
        return fail("its parts do not fit together");
    return imported;
}

} // namespace tilth
