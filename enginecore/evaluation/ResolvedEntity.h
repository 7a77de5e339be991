#pragma once

#include "evaluation/AssetStore.h"
#include "project/Project.h"
#include "render/Objects.h"
#include "scene/Entity.h"
#include "scene/Skeleton.h"
#include "scene/SurfaceShader.h"

namespace tilth {

/// An entity with its model found: all that it takes to draw it at any moment.
struct ResolvedEntity {
    Id id = Id::None;
    std::shared_ptr<const StoredModel> model; ///< Null if it shows nothing.
    std::shared_ptr<const Material> material;
    std::vector<Asset::Clip> ownClips;
    bool isMirror = false;
    std::shared_ptr<const SurfaceShader> shader;
    std::vector<ShaderUniform> uniforms; ///< Of that shader, with this material's values.
    SharedTexture picture;               ///< Of an emitter.
    std::map<Id, BoneChain> chains;      ///< By the node that says what each reaches for.

    /// Problems with its files become warnings that name the place in the scene's XML. Only cancelling fails.
    static Result<ResolvedEntity> of(const Project& project, const Node& entity, AssetStore& assets,
                                     const Job& job, Warnings& warnings);

    std::span<const Asset::Clip> clips() const {
        return ownClips.empty() && model ? model->asset.clips : ownClips;
    }
    /// The first clip whose name holds one of the words; -1 if there is none.
    int clipNamed(std::initializer_list<std::string_view> names) const;
    /// From a name or a number; -1 for none, and for a name that it lacks.
    int clipIndex(std::string_view text) const;
    /// What the entity's own settings play at a time.
    ClipMix clipsAt(const Entity& entity, double seconds) const;
    /// At rest.
    Object object(const Entity& entity, const glm::dmat4& toWorld) const;
};

/// Where a key was written in the scene's XML, if it still has that value; otherwise the key's name.
std::string placeOfKey(const Node& node, std::string_view key, size_t item = 0);

} // namespace tilth
