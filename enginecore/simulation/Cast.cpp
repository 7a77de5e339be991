#include "simulation/Cast.h"

#include "base/Text.h"
#include "project/BodyLinks.h"
#include "project/Edits.h"
#include "project/SceneEdits.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include <numeric>

namespace tilth {

namespace {

/// Calls `visit(name, values)` for each property that changes as a run goes on.
template <class Self, class Visit>
void forEachState(Self& instant, Visit visit) {
    visit("position", instant.positions);
    visit("velocity", instant.velocities);
    visit("orientation", instant.orientations);
    visit("angular-velocity", instant.turnings);
    visit("joint-state", instant.joints);
    visit("wheel", instant.wheels);
}

/// Quaternions are in the order x, y, z, w, whichever GLM keeps them in.
template <class Value>
auto& componentOf(Value& value, int index) {
    if constexpr (std::is_same_v<std::remove_const_t<Value>, glm::dquat>)
        return *std::array{&value.x, &value.y, &value.z, &value.w}[index];
    else
        return value[index];
}

Pose poseOf(const Cast::Ragdoll& ragdoll, const glm::dmat4& toWorld, const Instant& instant) {
    Pose pose = ragdoll.start;
    std::vector<glm::dmat4> frames;
    for (size_t joint = 0; joint < pose.joints.size(); ++joint) {
        const glm::dmat4 parent = ragdoll.parents[joint] < 0 ? glm::scale(toWorld, ragdoll.meshScale)
                                                             : frames[ragdoll.parents[joint]];
        if (const auto limb = ragdoll.limbs.find(joint); limb != ragdoll.limbs.end())
            pose.joints[joint] =
                stanceOf(glm::inverse(parent) * instant.frameOf(limb->second.body) * limb->second.fromNode);
        frames.push_back(parent * glm::dmat4(pose.joints[joint].matrix()));
    }
    return pose;
}

} // namespace

Instant Instant::of(PropertyStore& store, size_t turningBodies, double seconds) {
    Instant instant{seconds};
    forEachState(instant, [&]<class Value>(std::string_view name, std::vector<Value>& values) {
        values.resize(name == "orientation" || name == "angular-velocity" ? turningBodies
                                                                          : store.view(name).rows);
        for (int index = 0; index < Value::length(); ++index)
            for (const double* column = store.column(name, index).data(); Value & value : values)
                componentOf(value, index) = *column++;
    });
    return instant;
}

void Instant::writeTo(PropertyStore& store) const {
    forEachState(*this, [&]<class Value>(std::string_view name, const std::vector<Value>& values) {
        for (int index = 0; index < Value::length(); ++index) {
            const std::span<double> column = store.column(name, index);
            for (size_t row = 0; row < std::min(values.size(), column.size()); ++row)
                column[row] = componentOf(values[row], index);
        }
    });
}

glm::dmat4 Instant::frameOf(size_t body) const {
    return glm::translate(glm::dmat4(1), positions[body]) *
           glm::mat4_cast(glm::normalize(orientations[body]));
}

size_t Instant::bytes() const {
    size_t total = sizeof *this;
    forEachState(*this,
                 [&](std::string_view, const auto& values) { total += std::span(values).size_bytes(); });
    return total;
}

const Cast::Role* Cast::roleOf(Id id) const {
    const auto found = std::ranges::find(roles, id, &Role::id);
    return found == roles.end() ? nullptr : &*found;
}

BodyState Cast::stateOf(const Role& role, const Instant& instant) {
    if (role.particles == 0)
        return {role.id, instant.frameOf(role.body) * role.fromNode, instant.velocities[role.body],
                instant.turnings[role.body]};
    const auto meanOf = [&](const std::vector<glm::dvec3>& values) {
        return std::accumulate(&values[role.body], &values[role.body] + role.particles, glm::dvec3(0)) /
               double(role.particles);
    };
    return {role.id, glm::translate(glm::dmat4(1), meanOf(instant.positions)), meanOf(instant.velocities)};
}

std::vector<BodyState> Cast::bodiesAt(const Instant& instant) const {
    std::vector<BodyState> states(roles.size());
    std::ranges::transform(roles, states.begin(), [&](const Role& role) { return stateOf(role, instant); });
    return states;
}

Moment Cast::momentAt(const Instant& instant) const {
    Moment moment{instant.seconds};
    for (const Role& role : roles)
        if (role.particles > 0)
            moment.points[role.id].assign(&instant.positions[role.body],
                                          &instant.positions[role.body] + role.particles);
        else
            moment.placed.emplace_hint(moment.placed.end(), role.id, stateOf(role, instant).toWorld);
    for (const Carried& each : carried)
        if (each.shown)
            moment.placed[each.id] = instant.frameOf(each.body) * *each.shown;
    for (const Ragdoll& ragdoll : ragdolls)
        moment.poses[roles[ragdoll.role].id] =
            poseOf(ragdoll, moment.placed[roles[ragdoll.role].id], instant);
    for (size_t index = 0; index < vehicles.size(); ++index)
        moment.poses[roles[vehicles[index].role].id] =
            vehicles[index].vehicle.pose(std::span(instant.wheels).subspan(4 * index, 4));
    return moment;
}

Result<Project> withBodiesAt(Project project, std::vector<BodyState> bodies) {
    const Project before = project;
    std::erase_if(bodies, [&](const BodyState& body) {
        return !project.find(body.id) || isSwarm(*project.find(body.id));
    });
    std::ranges::stable_sort(bodies, {}, [&](const BodyState& body) { return depthOf(project, body.id); });
    for (const BodyState& body : bodies) {
        TILTH_TRY(project, placeInWorld(std::move(project), body.id, body.toWorld));
        const Kind& kind = project.find(body.id)->kind();
        std::vector<Assignment> motion;
        if (const Parameter* velocity = kind.find("velocity"))
            motion.push_back({velocity, glm::round(body.velocity * 1e6) / 1e6 + 0.0});
        if (const Parameter* spin = kind.find("spin"))
            motion.push_back(
                {spin,
                 glm::round(glm::degrees(glm::inverse(rotationOf(body.toWorld)) * body.turning) * 1e4) / 1e4 +
                     0.0});
        TILTH_TRY(project, setValues(std::move(project), body.id, motion));
    }
    return withJointsFollowing(project, before);
}

Result<Project> withJointsAt(Project project, const Cast& cast, const Instant& instant) {
    for (size_t row = 0; row < cast.joints.size(); ++row)
        if (const Node* node = project.find(cast.joints[row])) {
            Joint joint = *node->as<Joint>();
            const double travel = instant.joints[row].y;
            joint.place.hidden = instant.joints[row].x != 0;
            joint.start =
                std::round((joint.type == Joint::Type::Hinge ? glm::degrees(travel) : travel) * 1e6) / 1e6 +
                0.0;
            TILTH_TRY(project, setSettings(std::move(project), cast.joints[row], joint));
        }
    return project;
}

Result<Project> withRunKept(const Project& project, const Cast& cast, const Instant& instant,
                            Warnings& warnings) {
    std::vector<BodyState> bodies;
    std::vector<std::string> unkept;
    for (size_t index = 0; index < cast.roles.size(); ++index)
        if (const Cast::Role& role = cast.roles[index];
            role.particles == 0 && std::ranges::count(cast.ragdolls, index, &Cast::Ragdoll::role) == 0)
            bodies.push_back(Cast::stateOf(role, instant));
        else if (project.find(role.id))
            unkept.push_back(project.find(role.id)->name);
    if (!unkept.empty())
        warnings.push_back(fmt::format("a scene cannot hold the shapes of soft bodies, liquids and ragdolls, "
                                       "so these are as they started: {}",
                                       someOf(unkept)));
    TILTH_TRY(const Project moved, withBodiesAt(project, bodies));
    return withJointsAt(moved, cast, instant);
}

} // namespace tilth
