#include "evaluation/AnimatedScene.h"

#include "evaluation/GroundProducts.h"
#include "evaluation/SceneInstances.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/SceneGraph.h"
#include "scene/BuiltInModels.h"

#include <numbers>

namespace tilth {

namespace {

/// Each foot keeps the height over the ground that its clip gives it over the floor. The hips sink to let the
/// lower one reach.
void plantFeet(const StoredModel& model, const glm::dmat4& fromModel, glm::dvec3 knees, const Ground& ground,
               Pose& pose) {
    const glm::dmat4 toModel = glm::inverse(fromModel);
    const double height = model.atRest->tree()->bounds().size().y * glm::length(fromModel[1]);
    std::vector<glm::dvec3> targets;
    double lowest = 0;
    for (const BoneChain& leg : model.legs) {
        const glm::dvec3 foot = fromModel * glm::dvec4(leg.tipIn(model.asset, pose), 1);
        const double rise = ground.heightAt(toMap(foot)).value_or(-INFINITY) - fromModel[3].y;
        if (std::abs(rise) > height / 4) // It stands on something else, or in the air.
            return;
        lowest = std::min(lowest, rise);
        targets.emplace_back(toModel * glm::dvec4(foot + glm::dvec3(0, rise, 0), 1));
    }
    pose.joints[0].translation += glm::vec3(toModel * glm::dvec4(0, lowest, 0, 0));
    for (size_t leg = 0; leg < targets.size(); ++leg)
        model.legs[leg].reach(model.asset, pose, targets[leg], knees, std::numbers::pi);
}

} // namespace

Result<Project> sceneAt(const Query& query, double seconds, Warnings& warnings) {
    if (!isAnimated(query.project))
        return settledProjectOf(query);
    Warnings toldBelow;
    TILTH_TRY(const SharedGround ground,
              query.project.only<Follow>()
                  ? groundOf(query.about(posedAt(query.project, seconds, nullptr, toldBelow)).silent())
                  : Derived<Ground>{});
    return settledProjectOf(query.about(posedAt(query.project, seconds, ground.get(), warnings)));
}

void bendBones(const Project& project, const ResolvedEntity& resolved, const Moment& moment,
               const glm::dmat4& fromModel, const Ground* ground, Pose& pose) {
    if (ground)
        plantFeet(*resolved.model, fromModel,
                  {0, 0, isBuiltInModel(project.find(resolved.id)->as<Entity>()->model) ? -1 : 1}, *ground,
                  pose);
    for (const auto& [id, chain] : resolved.chains) {
        const BoneReach& reach = *project.find(id)->as<BoneReach>();
        const Node* target = linked(project, *project.find(id), reach.target);
        if (!target)
            continue;
        Pose reaching = pose;
        chain.reach(resolved.model->asset, reaching,
                    glm::inverse(fromModel) *
                        worldPlacementOf(project, target->id, moment.seconds, moment.placed).toWorld[3],
                    reach.bend, glm::radians(reach.limit));
        pose = pose.blended(reaching, float(reach.strength));
    }
}

} // namespace tilth
