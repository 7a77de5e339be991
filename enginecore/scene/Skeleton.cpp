#include "scene/Skeleton.h"

#include "base/Text.h"
#include "scene/Placement.h"

namespace tilth {

std::vector<std::vector<glm::dvec3>> verticesByJoint(const Asset& asset, const Pose& pose) {
    const Mesh mesh = posedMesh(asset, pose);
    std::vector<std::vector<glm::dvec3>> flesh(asset.joints.size());
    for (const Vertex* vertex = mesh.vertices.data(); const Asset::Part& part : asset.parts)
        for (size_t index = 0; index < part.mesh.vertices.size(); ++index, ++vertex) {
            int joint = part.joint;
            float most = 0;
            for (int slot = 0; slot < 4 && !part.bones.empty(); ++slot)
                if (const Asset::Influence& on = part.influences[index]; on.weights[slot] > most)
                    std::tie(joint, most) = std::pair(part.bones[on.bones[slot]].joint, on.weights[slot]);
            flesh[joint].emplace_back(vertex->position);
        }
    return flesh;
}

BoneChain BoneChain::endingWith(const Asset& asset, int joint, int bones) {
    BoneChain chain{{joint}, {}};
    while (std::ssize(chain.joints) < bones && asset.joints[chain.joints[0]].parent > 0)
        chain.joints.insert(chain.joints.begin(), asset.joints[chain.joints[0]].parent);
    if (const auto child = std::ranges::find(asset.joints, joint, &Asset::Joint::parent);
        child != asset.joints.end()) {
        chain.tip = child->rest.translation;
        return chain;
    }
    const Pose rest = Pose::atRest(asset);
    const glm::dmat4 inward = glm::inverse(glm::dmat4(jointFrames(asset, rest)[joint]));
    const Stance& own = rest.joints[joint];
    const glm::dvec3 onward =
        glm::normalize(glm::dvec3(glm::conjugate(own.rotation) * own.translation) + glm::dvec3(0, 1e-12, 0));
    double length = 0;
    for (const auto flesh = verticesByJoint(asset, rest); const glm::dvec3& vertex : flesh[joint])
        length = std::max(length, glm::dot(onward, glm::dvec3(inward * glm::dvec4(vertex, 1))));
    chain.tip = onward * length;
    return chain;
}

std::vector<BoneChain> BoneChain::legsOf(const Asset& asset) {
    std::vector<BoneChain> legs;
    for (int joint = 0; joint < std::ssize(asset.joints); ++joint) {
        std::string name = lowerCase(asset.joints[joint].name);
        std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
        const auto isIn = [&](std::string_view word) { return name.find(word) != std::string::npos; };
        if (std::ranges::any_of(words("shin calf knee lowerleg leftleg rightleg"), isIn) && !isIn("twist"))
            if (BoneChain leg = endingWith(asset, joint, 2); leg.joints.size() == 2)
                legs.push_back(std::move(leg));
    }
    return legs;
}

glm::dvec3 BoneChain::tipIn(const Asset& asset, const Pose& pose) const {
    return glm::dmat4(jointFrames(asset, pose)[joints.back()]) * glm::dvec4(tip, 1);
}

void BoneChain::reach(const Asset& asset, Pose& pose, glm::dvec3 target, glm::dvec3 bend,
                      double limit) const {
    const Pose start = pose;
    std::vector<glm::mat4> frames = jointFrames(asset, pose);
    const auto placeOf = [&](size_t link) {
        return link < joints.size() ? glm::dvec3(frames[joints[link]][3])
                                    : glm::dvec3(glm::dmat4(frames[joints.back()]) * glm::dvec4(tip, 1));
    };
    const auto swing = [&](size_t link, glm::dvec3 from, glm::dvec3 to) {
        const int joint = joints[link];
        const glm::dmat4 outer =
            asset.joints[joint].parent < 0 ? glm::mat4(1) : frames[asset.joints[joint].parent];
        const auto wayTo = [&](glm::dvec3 point) {
            return glm::normalize(glm::inverse(glm::dmat3(outer)) * (point - placeOf(link)));
        };
        const glm::dquat own = start.joints[joint].rotation;
        glm::dquat change = glm::normalize(glm::dquat(wayTo(from), wayTo(to)) *
                                           glm::dquat(pose.joints[joint].rotation) * glm::conjugate(own));
        change = change.w < 0 ? -change : change;
        if (!std::isnan(change.w))
            pose.joints[joint].rotation =
                (glm::angle(change) > limit ? glm::angleAxis(limit, glm::axis(change)) : change) * own;
        frames = jointFrames(asset, pose);
    };
    // First as two bones, by the law of cosines: those before the middle joint, and those after it.
    if (const size_t middle = joints.size() / 2; middle > 0) {
        const double upper = glm::distance(placeOf(0), placeOf(middle));
        const double lower = glm::distance(placeOf(middle), placeOf(joints.size()));
        const double span = glm::distance(placeOf(0), target) + 1e-12;
        const glm::dvec3 along = (target - placeOf(0)) / span;
        const double cosine =
            std::clamp((upper * upper + span * span - lower * lower) / (2 * upper * span), -1.0, 1.0);
        bend += glm::dvec3(1e-6, 2e-6, 0);
        swing(0, placeOf(middle),
              placeOf(0) + along * cosine +
                  glm::normalize(bend - along * glm::dot(bend, along)) * std::sqrt(1 - cosine * cosine));
        swing(middle, placeOf(joints.size()), target);
    }
    // Then each in turn makes up for what a limit kept from the others.
    for (int round = 0; round < 24 && glm::distance(placeOf(joints.size()), target) >
                                          1e-5 * glm::distance(placeOf(0), target);
         ++round)
        for (size_t link = joints.size(); link-- > 0;)
            swing(link, placeOf(joints.size()), target);
}

} // namespace tilth
