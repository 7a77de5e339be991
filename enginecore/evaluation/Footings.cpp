#include "evaluation/Footings.h"

#include "evaluation/ResolvedEntity.h"
#include "project/BodyLinks.h"
#include "project/SceneEdits.h"
#include "project/SceneGraph.h"
#include "scene/Footing.h"

namespace tilth {

namespace {

double lowestOf(const Object& object) {
    if (standsOnOrigin(*object.model))
        return object.transform[3].y;
    const glm::vec4 up = glm::transpose(object.transform)[1];
    if (up.x == 0 && up.z == 0)
        return OrientedBox(object.model->tree()->bounds(), object.transform).bounds().min.y;
    float lowest = INFINITY;
    for (const Vertex& vertex : object.model->mesh().vertices)
        lowest = std::min(lowest, glm::dot(up, glm::vec4(vertex.position, 1)));
    return lowest;
}

/// How far above its origin a node's underside is.
Result<double> undersideOf(const Project& project, const Node& node, glm::dmat4 toWorld, AssetStore& assets,
                           const Job& job) {
    if (!node.as<Entity>())
        return 0.0;
    Warnings saidWhenDrawn;
    TILTH_TRY(const ResolvedEntity resolved, ResolvedEntity::of(project, node, assets, job, saidWhenDrawn));
    toWorld[3] = {0, 0, 0, 1};
    return resolved.model && resolved.model->atRest->triangles() > 0
               ? lowestOf(resolved.object(*node.as<Entity>(), toWorld))
               : 0.0;
}

} // namespace

bool standsOnOrigin(const Model& model) {
    const Box own = model.tree()->bounds();
    return own.min.y < 0 && -own.min.y < 0.3 * own.size().y;
}

Result<Project> withFootingsFollowed(Project project, const Ground& ground, AssetStore& assets,
                                     const Job& job, Warnings& warnings) {
    const Project before = project;
    std::vector<const Node*> footings = before.all(Footing::kind());
    std::ranges::stable_sort(footings, {}, [&](const Node* footing) { return depthOf(before, footing->id); });
    for (const Node* footing : footings) {
        const Node& node = *before.find(footing->parent);
        glm::dmat4 toWorld = worldPlacementOf(project, node.id).toWorld;
        const std::optional<double> height = ground.heightAt(toMap(toWorld[3]));
        if (!height) {
            warnings.push_back(
                fmt::format("{} keeps its height, since there is no ground under it", node.name));
            continue;
        }
        TILTH_TRY(const double underside, undersideOf(project, node, toWorld, assets, job));
        const double wanted = *height + footing->as<Footing>()->lift - underside;
        if (constexpr double unseen = 1e-4; std::abs(wanted - toWorld[3].y) < unseen)
            continue;
        toWorld[3].y = std::round(wanted * 1e4) / 1e4;
        if (Result<Project> placed = placeInWorld(project, node.id, toWorld))
            project = *std::move(placed);
        else
            warnings.push_back(placed.error().message);
    }
    return footings.empty() || project.isSameVersion(before) ? project
                                                             : withJointsFollowing(project, before, true);
}

} // namespace tilth
