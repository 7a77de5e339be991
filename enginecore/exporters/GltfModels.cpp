#include "exporters/GltfModels.h"

#include "io/Files.h"

namespace tilth {

namespace {

Material shownMaterial(const Material& own, const ResolvedEntity& resolved, const Entity& entity) {
    Material material = resolved.material ? *resolved.material : own;
    if (entity.colour == Entity{}.colour)
        return material;
    material.diffuse *= toLinear(entity.colour);
    material.emission *= toLinear(entity.colour);
    return material;
}

/// Key frames become the weights of morph targets.
Asset::Clip withTracks(const Asset& asset, Asset::Clip clip, bool loops) {
    const int steps = std::min(clip.lastFrame - clip.firstFrame, asset.keyFrames()) + int(loops);
    for (size_t part = 0; clip.firstFrame >= 0 && part < asset.parts.size(); ++part) {
        Asset::Track track{asset.parts[part].joint};
        for (int step = 0; step <= steps; ++step) {
            const double seconds = clip.seconds * step / std::max(steps, 1);
            track.weights.times.push_back(float(seconds));
            track.weights.values.push_back(Pose::during(asset, clip, seconds, loops).weights[part]);
        }
        if (!asset.parts[part].targets.empty())
            clip.tracks.push_back(std::move(track));
    }
    return clip;
}

} // namespace

bool isExported(const StoredModel* model) {
    return model && !model->isPlaceholder && model->atRest->triangles() > 0;
}

GltfModels::Look GltfModels::lookOf(const ResolvedEntity& resolved, const Entity& entity) {
    return {{&resolved.model->asset, entity.clips, resolved.clipsAt(entity, 0)},
            resolved.material.get(),
            entity.colour.red << 16 | entity.colour.green << 8 | entity.colour.blue};
}

void GltfModels::put(GltfScene::Item& item, const ResolvedEntity& resolved, const Entity& entity) {
    const bool isRigged = !resolved.clips().empty() ||
                          std::ranges::any_of(resolved.model->asset.parts, [](const Asset::Part& part) {
                              return !part.bones.empty() || !part.targets.empty() || !part.tangents.empty();
                          });
    if (isRigged && keepsRigs_)
        item.rig = rigOf(resolved, entity);
    else
        item.shape = shapeOf(resolved, entity);
}

int GltfModels::shapeOf(const ResolvedEntity& resolved, const Entity& entity) {
    const Look look = lookOf(resolved, entity);
    const auto [known, isNew] = shapes_.try_emplace(look, int(scene_.shapes.size()));
    if (!isNew)
        return known->second;
    const Asset& asset = resolved.model->asset;
    std::shared_ptr<const Mesh>& mesh = meshes_[std::get<Stand>(look)];
    if (!mesh)
        mesh = std::make_shared<const Mesh>(
            posedMesh(asset, resolved.clipsAt(entity, 0).pose(asset, resolved.clips())));
    for (Surface& surface :
         scene_.shapes
             .emplace_back(Path(entity.modelName()).stem().string(), mesh, resolved.model->atRest->surfaces())
             .surfaces)
        surface.material = shownMaterial(surface.material, resolved, entity);
    return known->second;
}

int GltfModels::rigOf(const ResolvedEntity& resolved, const Entity& entity) {
    const auto [known, isNew] = rigs_.try_emplace(lookOf(resolved, entity), int(scene_.rigs.size()));
    if (!isNew)
        return known->second;
    const Asset& asset = resolved.model->asset;
    const ClipMix mix = resolved.clipsAt(entity, 0);
    const Pose pose = mix.pose(asset, resolved.clips());
    GltfScene::Rig rig{
        Path(entity.modelName()).stem().string(), {resolved.model, &asset}, {}, pose.joints, pose.weights};
    for (const Asset::Part& part : asset.parts)
        rig.materials.push_back(shownMaterial(part.material, resolved, entity));
    for (const Asset::Clip& clip : resolved.clips()) {
        Asset::Clip& added = rig.clips.emplace_back(withTracks(asset, clip, mix.loops));
        // Engines know clips by their names.
        if (added.name.empty() || std::ranges::count(resolved.clips(), clip.name, &Asset::Clip::name) > 1)
            added.name = fmt::format("{}-{}", clip.name.empty() ? "clip" : clip.name, rig.clips.size() - 1);
    }
    scene_.rigs.push_back(std::move(rig));
    return known->second;
}

} // namespace tilth
