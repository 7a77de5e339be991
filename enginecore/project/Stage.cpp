#include "project/Stage.h"

#include "project/Markers.h"
#include "project/PhysicsDrawing.h"
#include "scene/Bodies.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Scatter.h"

#include <tuple>

namespace tilth {

Result<Stage> Stage::build(const Project& project, Id steered, const Stage* previous, const Job& job) {
    Stage stage = previous ? *previous : Stage();
    stage.project_ = project;
    stage.steered_ = steered;
    for (const std::uint64_t number : stage.chunksChangedSince(previous ? *previous : Stage())) {
        TILTH_CHECK(job.proceed());
        TILTH_TRY(Chunk chunk, stage.buildChunk(number, job));
        stage.chunks_[number] = std::make_shared<const Chunk>(std::move(chunk));
    }
    stage.skybox_ = {};
    stage.skyWarnings_.clear();
    const Node* sky = project.only(Sky::kind());
    for (size_t face = 0; sky && face < stage.skybox_.size(); ++face) {
        constexpr std::array keys{"right", "left", "top", "bottom", "back", "front"};
        TILTH_TRY(const StoredPicture picture, stage.assets_.picture(sky->as<Sky>()->faces()[face], job));
        stage.skybox_[face] = picture.texture;
        for (const std::string& warning : picture.warnings)
            stage.skyWarnings_.push_back(fmt::format("{}: {}", placeOfKey(*sky, keys[face]), warning));
    }
    return stage;
}

std::set<std::uint64_t> Stage::chunksChangedSince(const Stage& previous) const {
    std::set<std::uint64_t> numbers;
    const auto touch = [&](Id id) { numbers.insert(std::uint64_t(id) >> chunkShift); };
    const auto touchBelow = [&](Id id) {
        if (project_.find(id))
            forEachBelow(project_, id, [&](const Node& node) { touch(node.id); });
    };
    Project::difference(previous.project_, project_, [&](const Node* before, const Node* after) {
        for (const Node* node : {before, after})
            if (node && (placementOf(*node) || node->as<Finish>() || node->as<Scatter>()))
                touch(node->as<Finish>() ? node->parent : node->id);
        if (before && after && placementOf(*after))
            touchBelow(after->id);
    });
    if (previous.steered_ != steered_) {
        touchBelow(previous.steered_);
        touchBelow(steered_);
    }
    return numbers;
}

bool Stage::isDriven(const Node& node) const {
    return node.id == steered_ || node.as<PointMass>() ||
           (node.as<Entity>() && node.as<Entity>()->mass > 0) ||
           (node.parent != Id::Root && isDriven(*project_.find(node.parent)));
}

Result<Stage::Chunk> Stage::buildChunk(std::uint64_t number, const Job& job) {
    Chunk chunk;
    std::vector<Object> fixed;
    std::vector<Object> markers;
    for (const Node* node : project_.between(Id{number << chunkShift}, Id{(number + 1) << chunkShift})) {
        if (const auto* scatter = node->as<Scatter>()) {
            TILTH_TRY(chunk.cast.emplace_back(),
                      Cast::of(project_, {node->name, Entity{.model = scatter->model}, {}, node->id}, assets_,
                               job, chunk.warnings));
        }
        if (!placementOf(*node))
            continue;
        const auto* entity = node->as<Entity>();
        if (entity) {
            TILTH_TRY(chunk.cast.emplace_back(), Cast::of(project_, *node, assets_, job, chunk.warnings));
        }
        const Standing standing = standingOf(project_, node->id);
        if (standing.hidden)
            continue;
        if (const auto marker = markerFor(*node, standing.toWorld))
            markers.push_back(*marker);
        if (entity && chunk.cast.back().model) {
            if (standing.spins || entity->clip >= 0 || entity->nextClip >= 0 || isDriven(*node))
                chunk.actors.push_back(node->id);
            else
                fixed.push_back(chunk.cast.back().object(*entity, standing.toWorld));
        } else if (node->as<Light>() || node->as<Emitter>() || node->as<PointMass>()) {
            chunk.actors.push_back(node->id);
        }
    }
    chunk.fixed = std::make_shared<const Objects>(std::move(fixed));
    chunk.markers = std::make_shared<const Objects>(std::move(markers), Objects::Role::Aids);
    return chunk;
}

void Stage::addFixed(DrawList& list, bool withMarkers) const {
    for (const auto& [number, chunk] : chunks_) {
        list.add(chunk->fixed);
        if (withMarkers)
            list.add(chunk->markers);
    }
    list.skybox = skybox_;
}

void Stage::perform(const Moment& moment, DrawList& list) const {
    const glm::dvec3 wind = project_.only<Wind>() ? project_.only<Wind>()->velocity : glm::dvec3(0);
    std::vector<Object> objects;
    // A crowd that plays in step shares one mesh.
    std::map<std::tuple<const StoredModel*, std::string_view, ClipMix>, SharedModel> poses;
    for (const auto& [number, chunk] : chunks_)
        for (const Id id : chunk->actors) {
            const Node& node = *project_.find(id);
            const glm::dmat4 toWorld = standingOf(project_, id, moment.seconds, moment.placed).toWorld;
            if (const auto* emitter = node.as<Emitter>()) {
                emitter->addSprites(toWorld, moment.seconds, wind, list.ground.get(), list.sprites);
            } else if (node.as<PointMass>()) {
                objects.push_back(ballFor(node, toWorld));
            } else if (const auto* light = node.as<Light>()) {
                const bool isPoint = light->type == Light::Type::Omni;
                list.lamps.push_back({isPoint ? toWorld[3] : glm::normalize(toWorld[2]),
                                      isPoint ? float(light->range) : 0, light->lightAt(moment.seconds)});
            } else if (const auto* entity = node.as<Entity>(); id != moment.unseen) {
                const Cast& cast = *castOf(id);
                objects.push_back(cast.object(*entity, toWorld));
                const ClipMix mix =
                    moment.clips.contains(id) ? moment.clips.at(id) : clipsAt(*entity, moment.seconds);
                if (cast.clips().empty() || std::max(mix.from, mix.to) < 0)
                    continue;
                SharedModel& posed = poses[{cast.model.get(), entity->clips, mix}];
                if (!posed)
                    posed = cast.model->posed(mix.pose(cast.model->asset, cast.clips()));
                objects.back().model = posed;
            }
        }
    list.add(std::make_shared<const Objects>(std::move(objects)));
    drawLinks(project_, moment, list);
}

const Cast* Stage::castOf(Id id) const {
    const auto chunk = chunks_.find(std::uint64_t(id) >> chunkShift);
    if (chunk == chunks_.end())
        return nullptr;
    const auto found = std::ranges::lower_bound(chunk->second->cast, id, {}, &Cast::id);
    return found != chunk->second->cast.end() && found->id == id ? &*found : nullptr;
}

bool Stage::isAnimated() const {
    return std::ranges::any_of(chunks_, [](const auto& entry) { return !entry.second->actors.empty(); });
}

Warnings Stage::warnings() const {
    constexpr size_t most = 50;
    Warnings all = skyWarnings_;
    for (const auto& [number, chunk] : chunks_)
        for (const std::string& warning : chunk->warnings)
            if (all.size() < most && std::ranges::count(all, warning) == 0)
                all.push_back(warning);
    return all;
}

} // namespace tilth
