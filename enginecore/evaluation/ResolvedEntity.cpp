#include "evaluation/ResolvedEntity.h"

#include "base/Text.h"
#include "nature/GrownModels.h"
#include "project/NodeKinds.h"

namespace tilth {

namespace {

void checkClips(const Node& node, const ResolvedEntity& resolved, Warnings& warnings) {
    const Entity& entity = *node.as<Entity>();
    const std::string model = Path(entity.modelName()).filename().string();
    const int frames = resolved.model->asset.keyFrames();
    for (size_t clip = 0; clip < resolved.ownClips.size(); ++clip)
        if (resolved.ownClips[clip].lastFrame >= frames)
            warnings.push_back(fmt::format(
                "{}: clip {} ends at frame {}, past the last frame of {}, which is {}; it holds that one",
                placeOfKey(node, "clips", clip), clip, resolved.ownClips[clip].lastFrame, model, frames - 1));
    for (const auto& [key, clip] : {std::pair{"clip", entity.clip}, {"next-clip", entity.nextClip}})
        if (clip >= std::ssize(resolved.clips()))
            warnings.push_back(fmt::format(
                "{}: there is no clip {}, since {} has {}, counted from 0; it stays at rest",
                placeOfKey(node, key), clip, model, counted(std::ssize(resolved.clips()), "clip")));
}

} // namespace

Result<ResolvedEntity> ResolvedEntity::of(const Project& project, const Node& entity, AssetStore& assets,
                                          const Job& job, Warnings& warnings) {
    const Entity& settings = *entity.as<Entity>();
    ResolvedEntity resolved{.id = entity.id, .ownClips = *parseClips(settings.clips)};
    if (settings.modelName().empty())
        return resolved;
    TILTH_TRY(resolved.model, assets.model(settings.modelName(), settings.modelType, settings.modelUp,
                                           project.root().as<SceneRoot>()->folders, job));
    for (const std::string& warning : resolved.model->warnings)
        warnings.push_back(fmt::format("{}: {}", placeOfKey(entity, "model"), warning));
    if (!resolved.model->isPlaceholder)
        checkClips(entity, resolved, warnings);
    for (const Node* child : project.children(entity.id))
        if (const auto* finish = child->as<MaterialOverride>()) {
            TILTH_TRY(const StoredPicture picture, assets.picture(finish->texture, job));
            for (const std::string& warning : picture.warnings)
                warnings.push_back(fmt::format("{}: {}", placeOfKey(*child, "texture"), warning));
            resolved.material = std::make_shared<const Material>(finish->material(picture.texture));
        }
    return resolved;
}

int ResolvedEntity::clipNamed(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names)
        for (int clip = 0; clip < std::ssize(clips()); ++clip)
            if (lowerCase(clips()[clip].name).find(name) != std::string::npos)
                return clip;
    return -1;
}

Object ResolvedEntity::object(const Entity& entity, const glm::dmat4& toWorld) const {
    const GrownModel* grown = GrownModel::named(entity.model);
    return {.model = model->atRest,
            .transform = model->isPlaceholder ? toWorld : glm::scale(toWorld, entity.meshScale()),
            .tint = entity.colour,
            .owner = id,
            .material = material,
            .sway = grown ? grown->sway : 0};
}

ClipMix clipsAt(const Entity& entity, double seconds) {
    const bool loops = entity.playing == Entity::Playing::Loop;
    const double late = seconds - entity.nextAt;
    if (entity.nextClip < 0 || late < 0)
        return {.from = entity.clip, .fromSeconds = seconds, .loops = loops};
    return {entity.clip, seconds, entity.nextClip, late, late < entity.fade ? late / entity.fade : 1, loops};
}

std::string placeOfKey(const Node& node, std::string_view key, size_t item) {
    if (node.foreign)
        for (const ForeignXml::Origin& origin : node.foreign->origins)
            if (origin.parameter->key == key && origin.text == node.settings.text(*origin.parameter) &&
                item-- == 0)
                return origin.place;
    return fmt::format("{}.{}", node.name, key);
}

} // namespace tilth
