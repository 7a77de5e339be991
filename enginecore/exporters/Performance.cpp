#include "exporters/Performance.h"

#include "project/SceneGraph.h"
#include "scene/Entity.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"
#include <utility>

namespace tilth {

namespace {

Mesh ownMeshOf(const Swarm& swarm, std::span<const glm::dvec3> points, const glm::dmat4& toWorld) {
    Mesh mesh = swarm.mesh(points, toWorld[3]);
    for (const glm::mat4 inward(glm::inverse(glm::dmat3(toWorld))); Vertex & vertex : mesh.vertices)
        transform(vertex, inward);
    return mesh;
}

void addKey(Asset::Track& track, float seconds, Stance stance) {
    // Of its two signs, the one that is nearer the last key.
    if (!track.rotation.values.empty() && glm::dot(stance.rotation, track.rotation.values.back()) < 0)
        stance.rotation = -stance.rotation;
    for (std::vector<float>* times : {&track.translation.times, &track.rotation.times, &track.scale.times})
        times->push_back(seconds);
    track.translation.values.push_back(stance.translation);
    track.rotation.values.push_back(stance.rotation);
    track.scale.values.push_back(stance.scale);
}

/// Drops the keys that never leave the value that the node has anyway.
void dropStill(Asset::Track& track, const Stance& rest) {
    const auto drop = [](auto& keys, const auto& value) {
        if (std::ranges::all_of(keys.values, [&](const auto& each) {
                return glm::length(each - value) <= 1e-6f * (1 + glm::length(value));
            }))
            keys = {};
    };
    drop(track.translation, rest.translation);
    drop(track.rotation, rest.rotation);
    drop(track.scale, rest.scale);
}

/// A soft body's shape at each key is one morph target.
struct Morphing {
    Swarm swarm;
    std::shared_ptr<Asset> asset;
    size_t stride = 1;
    std::vector<float> times;

    void add(float seconds, std::span<const glm::dvec3> points, const glm::dmat4& toWorld) {
        Asset::Part& part = asset->parts[0];
        const Mesh mesh = ownMeshOf(swarm, points, toWorld);
        std::vector<Asset::Offset>& target = part.targets.emplace_back(mesh.vertices.size());
        for (size_t index = 0; index < target.size(); ++index)
            target[index] = {mesh.vertices[index].position - part.mesh.vertices[index].position,
                             mesh.vertices[index].normal - part.mesh.vertices[index].normal};
        times.push_back(seconds);
    }

    void finish(GltfScene::Item& item, GltfScene::Rig& rig) const {
        rig.asset = asset;
        rig.weights[0].resize(times.size());
        Keys<std::vector<float>>& keys = item.acting.tracks.emplace_back().weights;
        keys.times = times;
        for (size_t key = 0; key < times.size(); ++key)
            keys.values.emplace_back(times.size())[key] = 1;
    }
};

} // namespace

size_t putMadeModel(GltfScene& scene, GltfScene::Item& item, const Project& project, const Node& node) {
    Asset asset;
    if (const auto swarm = Swarm::of(node.settings)) {
        const glm::dmat4 toWorld = worldPlacementOf(project, node.id).toWorld;
        asset.parts.push_back({ownMeshOf(*swarm, swarm->points(toWorld), toWorld), swarm->material()});
    } else if (const auto* vehicle = node.as<Vehicle>()) {
        asset = vehicle->asset();
    } else {
        return 0;
    }
    const Pose pose = Pose::atRest(asset);
    item.rig = int(scene.rigs.size());
    GltfScene::Rig& rig = scene.rigs.emplace_back(
        GltfScene::Rig{.name = node.name + " mesh", .joints = pose.joints, .weights = pose.weights});
    size_t triangles = 0;
    for (const Asset::Part& part : asset.parts) {
        rig.materials.push_back(part.material);
        triangles += part.mesh.triangles();
    }
    rig.asset = std::make_shared<const Asset>(std::move(asset));
    return triangles;
}

Result<> addPerformance(GltfScene& scene, const Project& project, const std::map<Id, int>& items,
                        const Performance& performance, const Job& job, Warnings& warnings) {
    constexpr size_t mostTargets = 240;
    constexpr size_t mostOffsets = 4'000'000;
    const Moment first = performance.at(0);
    std::vector<std::pair<const Node*, GltfScene::Item*>> moving;
    std::map<Id, Morphing> morphing;
    for (const auto& [id, index] : items) {
        const Node& node = *project.find(id);
        GltfScene::Item& item = scene.items[index];
        if (first.placed.contains(id) || worldPlacementOf(project, id).spins)
            moving.emplace_back(&node, &item);
        if (!first.points.contains(id))
            continue;
        const Asset& asset = *scene.rigs[item.rig].asset;
        const size_t most =
            std::clamp<size_t>(mostOffsets / asset.parts[0].mesh.vertices.size(), 2, mostTargets);
        morphing.emplace(id, Morphing{*Swarm::of(node.settings), std::make_shared<Asset>(asset),
                                      (performance.frames - 1) / most + 1});
    }
    float last = -1;
    for (size_t frame = 0; frame < performance.frames; ++frame) {
        TILTH_CHECK(job.proceed());
        const Moment moment = performance.at(frame);
        const auto seconds = float(moment.seconds);
        if (std::exchange(last, seconds) >= seconds)
            continue;
        const auto placeOf = [&](Id id) {
            return worldPlacementOf(project, id, moment.seconds, moment.placed).toWorld;
        };
        for (const auto& [node, item] : moving) {
            Stance stance = stanceOf(glm::inverse(placeOf(node->parent)) * placeOf(node->id));
            stance.scale *= item->scale / glm::mix(placementOf(*node)->scale, glm::dvec3(1),
                                                   glm::equal(placementOf(*node)->scale, glm::dvec3(0)));
            addKey(item->motion, seconds, stance);
            if (!moment.poses.contains(node->id))
                continue;
            // A model whose node holds others has an item of its own, which comes next.
            GltfScene::Item& rigged = item->rig >= 0 || item == &scene.items.back() ? *item : item[1];
            const std::vector<Stance>& joints = moment.poses.at(node->id).joints;
            rigged.acting.tracks.resize(
                rigged.rig >= 0 ? std::min(joints.size(), scene.rigs[rigged.rig].joints.size()) : 0);
            for (int joint = 0; Asset::Track & track : rigged.acting.tracks)
                addKey(track, seconds, joints[track.joint = joint++]);
        }
        for (auto& [id, morph] : morphing)
            if (frame % morph.stride == 0 || frame + 1 == performance.frames)
                morph.add(seconds, moment.points.at(id), placeOf(id));
    }
    for (const auto& [node, item] : moving) {
        dropStill(item->motion, {item->translation, item->rotation, item->scale});
        item->spin = {};
    }
    for (const auto& [id, morph] : morphing) {
        GltfScene::Item& item = scene.items[items.at(id)];
        morph.finish(item, scene.rigs[item.rig]);
        if (morph.stride > 1)
            warnings.push_back(fmt::format("{} has {} shapes for the {} frames, since each is a whole copy",
                                           item.name, morph.times.size(), performance.frames));
    }
    return {};
}

} // namespace tilth
