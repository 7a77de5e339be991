#include "evaluation/ResolvedEntity.h"

#include "base/Text.h"
#include "nature/GrownModels.h"
#include "project/BodyLinks.h"
#include "project/NodeKinds.h"
#include "project/SceneGraph.h"
#include "scene/Motions.h"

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
        if (resolved.clipIndex(clip) >= std::ssize(resolved.clips())) {
            warnings.push_back(fmt::format(
                "{}: there is no clip {}, since {} has {}, counted from 0; it stays at rest",
                placeOfKey(node, key), clip, model, counted(std::ssize(resolved.clips()), "clip")));
        } else if (Entity::namesClip(clip) && resolved.clipIndex(clip) < 0) {
            std::vector<std::string> names(resolved.clips().size());
            std::ranges::transform(resolved.clips(), names.begin(), &Asset::Clip::name);
            warnings.push_back(fmt::format("{}: {} has no clip '{}'{}{}; it stays at rest",
                                           placeOfKey(node, key), model, clip, names.empty() ? "" : ", only ",
                                           someOf(names, 24)));
        }
}

/// Case does not count, and in keys an underscore stands for a space.
bool isSameName(std::string_view first, std::string_view second) {
    const auto plain = [](char letter) { return letter == '_' ? ' ' : letter; };
    return std::ranges::equal(lowerCase(first), lowerCase(second), {}, plain, plain);
}

void addChain(const Project& project, const Node& node, ResolvedEntity& resolved, Warnings& warnings) {
    const BoneReach& reach = *node.as<BoneReach>();
    const Asset& asset = resolved.model->asset;
    std::vector<std::string> names(asset.joints.size());
    std::ranges::transform(asset.joints, names.begin(), &Asset::Joint::name);
    const auto bone = std::ranges::find_if(names.begin() + 1, names.end(), [&](const std::string& name) {
        return isSameName(name, reach.bone);
    });
    const Node* target = linked(project, node, reach.target);
    if (bone == names.end())
        warnings.push_back(fmt::format("{}: the model has no bone '{}'{}{}", placeOfKey(node, "bone"),
                                       reach.bone, names.size() > 1 ? ", only " : "",
                                       someOf({names.begin() + 1, names.end()}, 40)));
    else if (!target || !placementOf(*target))
        warnings.push_back(fmt::format("{}: '{}' is not the name of one node with a place",
                                       placeOfKey(node, "target"), reach.target));
    else
        resolved.chains.emplace(node.id,
                                BoneChain::endingWith(asset, int(bone - names.begin()), reach.bones));
}

Result<> addShader(const MaterialOverride& finish, AssetStore& assets, ResolvedEntity& resolved) {
    TILTH_TRY(const std::string source, assets.text(finish.shader));
    if (source.find("discard") != std::string::npos || source.find("gl_FragDepth") != std::string::npos)
        return fail("{} may neither discard nor move pixels, since shadows and culling count on the surface",
                    finish.shader);
    resolved.uniforms = ShaderUniform::allIn(source);
    Result<> assigned = ShaderUniform::assign(resolved.uniforms, finish.shaderValues);
    SurfaceShader shader{finish.shader, source + '\n'};
    for (const ShaderUniform& uniform : resolved.uniforms)
        if (uniform.isColour)
            shader.colours.emplace_back(uniform.name, uniform.value);
        else
            shader.numbers.emplace_back(uniform.name, uniform.value.x);
    resolved.shader = std::make_shared<const SurfaceShader>(std::move(shader));
    return assigned;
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
            resolved.isMirror = finish->isMirror;
            if (const Result<> added =
                    finish->shader.empty() ? Result<>() : addShader(*finish, assets, resolved);
                !added)
                warnings.push_back(
                    fmt::format("{}: {}", placeOfKey(*child, "shader"), added.error().message));
        } else if (child->as<BoneReach>()) {
            addChain(project, *child, resolved, warnings);
        }
    if (settings.plantsFeet && resolved.model->legs.empty())
        warnings.push_back(
            fmt::format("{}: the model has no bone that is named as a shin, a calf, a knee or a lower leg",
                        placeOfKey(entity, "plants-feet")));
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
            .sway = grown ? grown->sway : 0,
            .isMirror = isMirror,
            .shader = shader};
}

int ResolvedEntity::clipIndex(std::string_view text) const {
    if (const auto number = parseNumber(text))
        return int(*number);
    const auto found =
        std::ranges::find_if(clips(), [&](const Asset::Clip& clip) { return isSameName(clip.name, text); });
    return text.empty() || found == clips().end() ? -1 : int(found - clips().begin());
}

ClipMix ResolvedEntity::clipsAt(const Entity& entity, double seconds) const {
    const int clip = clipIndex(entity.clip);
    const int next = clipIndex(entity.nextClip);
    const double playing = std::max(seconds - entity.clipAt, 0.0);
    const bool loops = entity.playing == Entity::Playing::Loop;
    const double late = seconds - entity.nextAt;
    if (next < 0 || late < 0)
        return {.from = clip, .fromSeconds = playing, .loops = loops};
    return {clip, playing, next, late, late < entity.fade ? late / entity.fade : 1, loops};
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
