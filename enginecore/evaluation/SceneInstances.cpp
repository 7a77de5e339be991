#include "evaluation/SceneInstances.h"

#include "base/Text.h"
#include "evaluation/Footings.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/Markers.h"
#include "evaluation/Roads.h"
#include "nature/Scatter.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include "scene/Footing.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Vehicle.h"

#include <tuple>

namespace tilth {

// Its input is the whole tree of nodes, since comparing two versions costs far less than gathering from
// either.
Result<Derived<SceneInstances>> instancesOf(const Query& query, Id steered) {
    const Query silent = query.silent();
    TILTH_TRY(const auto ground, query.project.only<Footing>() ? groundOf(silent) : Derived<Ground>{});
    TILTH_TRY(const auto bridges, bridgesOf(silent));
    return silent.derive({Hash().add("instances")}, SceneInstances::build, query.project, steered, ground,
                         bridges);
}

Result<Project> settledProjectOf(const Query& query) {
    if (!query.project.only<Footing>())
        return query.project;
    TILTH_TRY(const auto instances, instancesOf(query));
    return instances->project();
}

Result<SceneInstances> SceneInstances::build(const Build<SceneInstances>& build, const Project& project,
                                             Id steered, const Derived<Ground>& ground,
                                             const Derived<Objects>& bridges) {
    const Job& job = build.job;
    SceneInstances instances = build.previous ? *build.previous : SceneInstances();
    const SceneInstances* previous = instances.assets_.dropOutdated() ? nullptr : build.previous;
    if (!previous)
        instances.chunks_.clear();
    instances.ownWarnings_.clear();
    TILTH_TRY(instances.project_,
              ground ? withFootingsFollowed(project, *ground, instances.assets_, job, instances.ownWarnings_)
                     : project);
    if (!ground && project.only<Footing>())
        instances.ownWarnings_.emplace_back("footings have no effect, since the scene has no terrain");
    instances.bridges_ = bridges;
    instances.steered_ = steered;
    for (const std::uint64_t number : instances.chunksChangedSince(previous ? *previous : SceneInstances())) {
        TILTH_CHECK(job.proceed());
        TILTH_TRY(Chunk chunk, instances.buildChunk(number, job));
        instances.chunks_[number] = std::make_shared<const Chunk>(std::move(chunk));
    }
    instances.skybox_ = {};

    const Node* sky = project.only(Sky::kind());
    for (size_t face = 0; sky && face < instances.skybox_.size(); ++face) {
        constexpr std::array keys{"right", "left", "top", "bottom", "back", "front"};
        TILTH_TRY(const StoredPicture picture, instances.assets_.picture(sky->as<Sky>()->faces()[face], job));
        instances.skybox_[face] = picture.texture;
        for (const std::string& warning : picture.warnings)
            instances.ownWarnings_.push_back(fmt::format("{}: {}", placeOfKey(*sky, keys[face]), warning));
    }
    return instances;
}

std::set<std::uint64_t> SceneInstances::chunksChangedSince(const SceneInstances& previous) const {
    std::set<std::uint64_t> numbers;
    const auto touch = [&](Id id) { numbers.insert(std::uint64_t(id) >> chunkShift); };
    const auto touchBelow = [&](Id id) {
        if (project_.find(id))
            forEachBelow(project_, id, [&](const Node& node) { touch(node.id); });
    };
    Project::difference(previous.project_, project_, [&](const Node* before, const Node* after) {
        for (const Node* node : {before, after})
            if (node && (placementOf(*node) || node->as<MaterialOverride>() || node->as<Scatter>() ||
                         node->as<Species>()))
                touch(node->as<MaterialOverride>() ? node->parent : node->id);
        for (const Node* node : {before, after})
            if (node &&
                (node->as<Track>() || node->as<Follow>() || node->as<LookAt>() || node->as<BoneReach>()))
                touchBelow(node->parent);
        if (before && after && placementOf(*after))
            touchBelow(after->id);
    });
    if (previous.steered_ != steered_) {
        touchBelow(previous.steered_);
        touchBelow(steered_);
    }
    return numbers;
}

bool SceneInstances::isDriven(const Node& node) const {
    return node.id == steered_ || node.as<PointMass>() || isRigid(node) ||
           (node.parent != Id::Root && isDriven(*project_.find(node.parent)));
}

Result<SceneInstances::Chunk> SceneInstances::buildChunk(std::uint64_t number, const Job& job) {
    Chunk chunk;
    std::vector<Object> fixed;
    std::vector<Object> markers;
    for (const Node* node : project_.between(Id{number << chunkShift}, Id{(number + 1) << chunkShift})) {
        if (node->as<Scatter>() || node->as<Species>()) {
            const std::string& model =
                node->as<Scatter>() ? node->as<Scatter>()->model : node->as<Species>()->model;
            TILTH_TRY(chunk.resolved.emplace_back(),
                      ResolvedEntity::of(project_, {node->name, Entity{.model = model}, {}, node->id},
                                         assets_, job, chunk.warnings));
        }
        if (!placementOf(*node))
            continue;
        const auto* entity = node->as<Entity>();
        if (entity) {
            TILTH_TRY(chunk.resolved.emplace_back(),
                      ResolvedEntity::of(project_, *node, assets_, job, chunk.warnings));
        }
        if (const auto* emitter = node->as<Emitter>(); emitter && !emitter->picture.empty()) {
            TILTH_TRY(const StoredPicture picture, assets_.picture(emitter->picture, job));
            chunk.resolved.push_back({.id = node->id, .picture = picture.texture});
            for (const std::string& warning : picture.warnings)
                chunk.warnings.push_back(fmt::format("{}: {}", placeOfKey(*node, "picture"), warning));
        }
        if (const auto* emitter = node->as<Emitter>(); emitter && emitter->rate > emitter->highestRate())
            chunk.warnings.push_back(fmt::format(
                "{}: it counts as {:.3g}, since an emitter has at most {} particles alive",
                placeOfKey(*node, "rate"), emitter->highestRate(), withThousands(Emitter::mostAlive)));
        const WorldPlacement inWorld = worldPlacementOf(project_, node->id);
        if (inWorld.hidden)
            continue;
        if (const auto marker = markerFor(*node, inWorld.toWorld))
            markers.push_back(*marker);
        if (entity && chunk.resolved.back().model) {
            if (inWorld.spins || entity->playsClips() || entity->plantsFeet ||
                !chunk.resolved.back().chains.empty() || isDriven(*node) || isMoved(project_, *node))
                chunk.actors.push_back(node->id);
            else
                fixed.push_back(chunk.resolved.back().object(*entity, inWorld.toWorld));
        } else if (node->as<Light>() || node->as<Emitter>() || node->as<PointMass>() || node->as<Vehicle>() ||
                   isSwarm(*node)) {
            chunk.actors.push_back(node->id);
        }
    }
    for (const Object& object : fixed)
        chunk.fixedDigest =
            Hash()
                .add(chunk.fixedDigest)
                .add(object.model->serial())
                .add({reinterpret_cast<const char*>(&object.transform), sizeof object.transform})
                .value();
    chunk.fixed = std::make_shared<const Objects>(std::move(fixed));
    chunk.markers = std::make_shared<const Objects>(std::move(markers), Objects::Role::Aids);
    return chunk;
}

void SceneInstances::addFixed(DrawList& list, bool withMarkers) const {
    for (const auto& [number, chunk] : chunks_) {
        list.add(chunk->fixed);
        if (withMarkers)
            list.add(chunk->markers);
    }
    if (bridges_)
        list.add(bridges_);
    list.skybox = skybox_;
}

std::vector<Id> SceneInstances::actors() const {
    std::vector<Id> ids;
    for (const auto& [number, chunk] : chunks_)
        ids.insert(ids.end(), chunk->actors.begin(), chunk->actors.end());
    return ids;
}

Derived<std::vector<std::shared_ptr<const World>>> SceneInstances::obstacles() const {
    auto worlds = std::make_shared<std::vector<std::shared_ptr<const World>>>();
    Hash digest;
    for (const auto& [number, chunk] : chunks_)
        if (!chunk->fixed->all().empty()) {
            worlds->emplace_back(chunk->fixed, &chunk->fixed->world());
            digest.add(chunk->fixedDigest);
        }
    if (bridges_ && !bridges_->all().empty()) {
        worlds->emplace_back(bridges_, &bridges_->world());
        digest.add(bridges_.digest);
    }
    return {worlds, digest.value()};
}

const ResolvedEntity* SceneInstances::entity(Id id) const {
    const auto chunk = chunks_.find(std::uint64_t(id) >> chunkShift);
    if (chunk == chunks_.end())
        return nullptr;
    const auto found = std::ranges::lower_bound(chunk->second->resolved, id, {}, &ResolvedEntity::id);
    return found != chunk->second->resolved.end() && found->id == id ? &*found : nullptr;
}

bool SceneInstances::isAnimated() const {
    return std::ranges::any_of(chunks_, [](const auto& entry) { return !entry.second->actors.empty(); });
}

Warnings SceneInstances::warnings() const {
    constexpr size_t most = 50;
    Warnings all(ownWarnings_.begin(),
                 ownWarnings_.begin() + std::ptrdiff_t(std::min(ownWarnings_.size(), most)));
    for (const auto& [number, chunk] : chunks_)
        for (const std::string& warning : chunk->warnings)
            if (all.size() < most && std::ranges::count(all, warning) == 0)
                all.push_back(warning);
    return all;
}

} // namespace tilth
