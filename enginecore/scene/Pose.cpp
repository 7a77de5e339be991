#include "scene/Pose.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace tilth {

namespace {

glm::vec3 between(glm::vec3 from, glm::vec3 to, float share) {
    return glm::mix(from, to, share);
}

glm::quat between(glm::quat from, glm::quat to, float share) {
    return glm::normalize(glm::slerp(from, to, share));
}

std::vector<float> between(std::vector<float> from, const std::vector<float>& to, float share) {
    for (size_t index = 0; index < std::min(from.size(), to.size()); ++index)
        from[index] = std::lerp(from[index], to[index], share);
    return from;
}

/// Hermite's curve, from key `from` to the next.
template <class T>
T alongCurve(const Keys<T>& keys, size_t from, float t) {
    const float seconds = keys.times[from + 1] - keys.times[from];
    const float eased = t * t * (3 - 2 * t);
    const std::array weights{1 - eased, eased, seconds * t * (1 - t) * (1 - t), seconds * t * t * (t - 1)};
    const std::array terms{&keys.values[from], &keys.values[from + 1], &keys.slopes[2 * from + 1],
                           &keys.slopes[2 * from + 2]};
    T sum = keys.values[from];
    if constexpr (std::is_same_v<T, std::vector<float>>) {
        std::ranges::fill(sum, 0);
        for (size_t term = 0; term < terms.size(); ++term)
            for (size_t index = 0; index < std::min(sum.size(), terms[term]->size()); ++index)
                sum[index] += weights[term] * (*terms[term])[index];
    } else {
        sum =
            *terms[0] * weights[0] + *terms[1] * weights[1] + *terms[2] * weights[2] + *terms[3] * weights[3];
    }
    if constexpr (std::is_same_v<T, glm::quat>)
        sum = glm::normalize(sum);
    return sum;
}

/// Leaves the value alone if there are no keys.
template <class T>
void sampleKeys(const Keys<T>& keys, float time, T& value) {
    const size_t next = std::ranges::upper_bound(keys.times, time) - keys.times.begin();
    if (keys.times.empty())
        return;
    const size_t from = std::max<size_t>(next, 1) - 1;
    if (next == 0 || next == keys.times.size() || keys.interpolation == Interpolation::Step) {
        value = keys.values[from];
        return;
    }
    const float share = (time - keys.times[from]) / (keys.times[next] - keys.times[from]);
    value = keys.interpolation == Interpolation::Cubic ? alongCurve(keys, from, share)
                                                       : between(keys.values[from], keys.values[next], share);
}

void showKeyFrames(const Asset::Clip& clip, double progress, bool loops, Pose& pose) {
    const int frames = clip.lastFrame - clip.firstFrame + 1;
    const double place = progress * (loops ? frames : frames - 1);
    const int whole = int(place);
    for (std::vector<float>& weights : pose.weights) {
        std::ranges::fill(weights, 0);
        for (const int step : {0, 1})
            if (const int frame = std::min(clip.firstFrame + (whole + step) % frames, int(weights.size()));
                frame > 0)
                weights[frame - 1] += float(step ? place - whole : 1 - (place - whole));
    }
}

} // namespace

Pose Pose::atRest(const Asset& asset) {
    Pose pose;
    for (const Asset::Joint& joint : asset.joints)
        pose.joints.push_back(joint.rest);
    for (const Asset::Part& part : asset.parts)
        pose.weights.push_back(part.restWeights);
    return pose;
}

Pose Pose::during(const Asset& asset, const Asset::Clip& clip, double seconds, bool loops) {
    Pose pose = atRest(asset);
    const double progress =
        loops ? glm::fract(seconds / clip.seconds) : std::clamp(seconds / clip.seconds, 0.0, 1.0);
    if (clip.firstFrame >= 0)
        showKeyFrames(clip, progress, loops, pose);
    const auto time = float(loops ? progress * clip.seconds : std::min(seconds, clip.seconds));
    for (const Asset::Track& track : clip.tracks) {
        Stance& stance = pose.joints[track.joint];
        sampleKeys(track.translation, time, stance.translation);
        sampleKeys(track.rotation, time, stance.rotation);
        sampleKeys(track.scale, time, stance.scale);
        for (size_t part = 0; !track.weights.times.empty() && part < asset.parts.size(); ++part)
            if (asset.parts[part].joint == track.joint) {
                sampleKeys(track.weights, time, pose.weights[part]);
                pose.weights[part].resize(asset.parts[part].targets.size());
            }
    }
    return pose;
}

Pose Pose::blended(const Pose& other, float share) const {
    Pose mixed = *this;
    for (size_t index = 0; index < joints.size(); ++index) {
        const Stance& from = joints[index];
        const Stance& to = other.joints[index];
        mixed.joints[index] = {between(from.translation, to.translation, share),
                               between(from.rotation, to.rotation, share),
                               between(from.scale, to.scale, share)};
    }
    for (size_t part = 0; part < weights.size(); ++part)
        mixed.weights[part] = between(weights[part], other.weights[part], share);
    return mixed;
}

std::vector<glm::mat4> jointFrames(const Asset& asset, const Pose& pose) {
    std::vector<glm::mat4> toModel(asset.joints.size());
    for (size_t index = 0; index < toModel.size(); ++index) {
        const int parent = asset.joints[index].parent;
        toModel[index] = (parent < 0 ? glm::mat4(1) : toModel[parent]) * pose.joints[index].matrix();
    }
    return toModel;
}

Mesh posedMesh(const Asset& asset, const Pose& pose) {
    const std::vector<glm::mat4> toModel = jointFrames(asset, pose);
    Mesh whole;
    for (size_t number = 0; number < asset.parts.size(); ++number) {
        const Asset::Part& part = asset.parts[number];
        const std::span<Vertex> vertices = append(whole, part.mesh);
        if (glm::determinant(toModel[part.joint]) < 0) // A mirror would turn it inside out.
            std::ranges::reverse(std::span(whole.indices).last(part.mesh.indices.size()));
        for (size_t target = 0; target < part.targets.size(); ++target)
            if (const float weight = pose.weights[number][target]; weight != 0)
                for (size_t index = 0; index < vertices.size(); ++index) {
                    vertices[index].position += weight * part.targets[target][index].position;
                    vertices[index].normal += weight * part.targets[target][index].normal;
                }
        std::vector<glm::mat4> bones(part.bones.size());
        std::ranges::transform(part.bones, bones.begin(),
                               [&](const Asset::Bone& bone) { return toModel[bone.joint] * bone.fromMesh; });
        for (size_t index = 0; index < vertices.size(); ++index) {
            glm::mat4 skin(0);
            for (int slot = 0; slot < 4 && !bones.empty(); ++slot)
                skin += bones[part.influences[index].bones[slot]] * part.influences[index].weights[slot];
            // The corner of the sum is the sum of the weights.
            transform(vertices[index], skin[3][3] > 0 ? skin / skin[3][3] : toModel[part.joint]);
        }
    }
    return whole;
}

Pose ClipMix::pose(const Asset& asset, std::span<const Asset::Clip> clips) const {
    const auto of = [&](int clip, double seconds) {
        return size_t(clip) < clips.size() ? Pose::during(asset, clips[clip], seconds, loops)
                                           : Pose::atRest(asset);
    };
    return share > 0 ? of(from, fromSeconds).blended(of(to, toSeconds), float(share)) : of(from, fromSeconds);
}

} // namespace tilth
