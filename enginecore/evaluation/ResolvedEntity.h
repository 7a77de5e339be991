#pragma once

#include "evaluation/AssetStore.h"
#include "project/Project.h"
#include "render/Objects.h"
#include "scene/Entity.h"

namespace tilth {

/// An entity with its model found: all that it takes to draw it at any moment.
struct ResolvedEntity {
    Id id = Id::None;
    std::shared_ptr<const StoredModel> model; ///< Null if it shows nothing.
    std::shared_ptr<const Material> material;
    std::vector<Asset::Clip> ownClips;

    /// Problems with its files become warnings that name the place in the scene's XML. Only cancelling fails.
    static Result<ResolvedEntity> of(const Project& project, const Node& entity, AssetStore& assets,
                                     const Job& job, Warnings& warnings);

    std::span<const Asset::Clip> clips() const {
        return ownClips.empty() && model ? model->asset.clips : ownClips;
    }
    /// The first clip whose name holds one of the words; -1 if there is none.
    int clipNamed(std::initializer_list<std::string_view> names) const;
    /// At rest.
    Object object(const Entity& entity, const glm::dmat4& toWorld) const;
};

/// What an entity's own settings play at a time.
ClipMix clipsAt(const Entity& entity, double seconds);

/// Where a key was written in the scene's XML, if it still has that value; otherwise the key's name.
std::string placeOfKey(const Node& node, std::string_view key, size_t item = 0);

} // namespace tilth
