#include "project/BodyLinks.h"
#include "simulation/Assembly.h"

namespace tilth {

std::vector<std::uint32_t> Assembly::bodiesNamed(const Node& link, const std::vector<std::string>& names) {
    std::vector<std::uint32_t> found;
    for (const std::string& name : names) {
        const Node* body = linked(project_, link, name);
        if (!body || !bodyOf_.contains(body->id)) {
            warn(fmt::format("{} is left out, since '{}' is not the name of one visible body", link.name,
                             name));
            return {};
        }
        found.push_back(bodyOf_[body->id]);
    }
    return found;
}

void Assembly::addLink(const Node& node) {
    if (const auto* spring = node.as<Spring>()) {
        if (const auto ends = bodiesNamed(node, {spring->from, spring->to}); !ends.empty())
            addRow("spring", ends, {spring->length, spring->stiffness, spring->damping});
    } else if (const auto* skin = node.as<ContactSurface>()) {
        if (const auto corners = bodiesNamed(node, {skin->a, skin->b, skin->c}); !corners.empty())
            addRow("surface", corners, {skin->hardness, skin->damping, skin->thickness, skin->friction});
    } else if (worldPlacementOf(project_, node.id).hidden) {
        return;
    } else if (node.as<Joint>()) {
        addJoint(node);
    } else if (node.as<Rail>()) {
        addRail(node);
    }
}

void Assembly::addJoint(const Node& node) {
    const Joint& joint = *node.as<Joint>();
    std::vector names{joint.from, joint.to.empty() ? joint.from : joint.to};
    glm::dmat4 toWorld = rigidPartOf(worldPlacementOf(project_, node.id).toWorld);
    // A fixed entity is a part of the world.
    const Node* fixed = nullptr;
    for (size_t end = 0; end < 2 && !fixed; ++end)
        if (const Node* other = linked(project_, node, names[end]);
            other && other->as<Entity>() && other->as<Entity>()->mass == 0 && !bodyOf_.contains(other->id)) {
            fixed = other;
            names[end] = names[1 - end];
            if (end == 0) // The ends have changed places, so the axis does too.
                toWorld = glm::scale(toWorld, {1, -1, -1});
        }
    const auto ends = bodiesNamed(node, names);
    if (ends.empty())
        return;
    if (std::ranges::any_of(ends, [&](std::uint32_t end) {
            return project_.find(cast_.owners[end])->as<PointMass>() != nullptr;
        })) {
        warn(fmt::format("{} is left out, since a joint cannot hold a point mass; a spring or a rail can",
                         node.name));
        return;
    }
    if (fixed)
        addRow("passes-through", {ends[0]}, {double(fixed->id)});
    addJointRows(node.id, joint, ends[0], ends[1], toWorld);
}

void Assembly::addJointRows(Id id, const Joint& joint, std::uint32_t from, std::uint32_t to,
                            const glm::dmat4& toWorld) {
    const bool isHinge = joint.type == Joint::Type::Hinge;
    const bool isSlider = joint.type == Joint::Type::Slider;
    const glm::dmat4 place = glm::inverse(frameOf(from)) * toWorld;
    const glm::dvec3 axis = isHinge || isSlider || (joint.type == Joint::Type::Ball && joint.max > 0)
                                ? glm::dvec3(place[1])
                                : glm::dvec3(0, 1, 0);
    addRow("joint", {from, to},
           {double(joint.type), place[3].x, place[3].y, place[3].z, axis.x, axis.y, axis.z});

    const double unit = isSlider ? 1 : glm::radians(1.0);
    const double start = isHinge || isSlider ? joint.start * unit : 0;
    const glm::dmat4 onFrom = glm::translate(glm::dmat4(1), glm::dvec3(place[3])) *
                              glm::mat4_cast(glm::normalize(glm::dquat({1, 0, 0}, axis)));
    const glm::dmat4 now = (from == to ? glm::dmat4(1) : glm::inverse(frameOf(to))) * frameOf(from) * onFrom;
    std::vector<double> frames;
    for (const glm::dmat4& frame :
         {onFrom, isSlider ? glm::translate(now, {-start, 0, 0}) : glm::rotate(now, -start, {1, 0, 0})}) {
        const glm::dquat turn = glm::quat_cast(frame);
        frames.insert(frames.end(), {frame[3].x, frame[3].y, frame[3].z, turn.x, turn.y, turn.z, turn.w});
    }
    addRow("joint-frames", {from, to}, frames);
    addRow("joint-drive", {from, to},
           {joint.min * unit, joint.max * unit, joint.motorSpeed * unit, joint.motorForce, joint.stiffness,
            joint.damping, joint.breakingForce});
    addRow("joint-state", {from, to}, {0, start});
    cast_.joints.push_back(id);
}

void Assembly::addRail(const Node& node) {
    const Rail& rail = *node.as<Rail>();
    const auto held = bodiesNamed(node, {rail.body});
    const std::vector<CurveStation> curve = rail.curve(worldPlacementOf(project_, node.id).toWorld);
    if (held.empty() || curve.empty())
        return;
    if (const TilthProperty rails = store_.view("rail-point");
        std::count(rails.bodies[0], rails.bodies[0] + rails.rows, held[0]) > 0) {
        warn(fmt::format("{} is left out, since {} is on another rail", node.name, rail.body));
        return;
    }
    const glm::dvec3 start = store_.vector("position", held[0]);
    glm::dvec3 nearest = curve[0].place;
    for (size_t at = 1; at < curve.size(); ++at) {
        const glm::dvec3 piece = curve[at].place - curve[at - 1].place;
        const glm::dvec3 own =
            curve[at - 1].place +
            piece *
                std::clamp(glm::dot(start - curve[at - 1].place, piece) / glm::dot(piece, piece), 0.0, 1.0);
        nearest = glm::distance(own, start) < glm::distance(nearest, start) ? own : nearest;
    }
    if (glm::distance(nearest, start) > 0.01)
        warn(fmt::format("{} starts on {}, {:.2f} m from its own place", rail.body, node.name,
                         glm::distance(nearest, start)));
    store_.setVector("position", held[0], nearest);
    for (const auto& [place, heading, bend, along] : curve)
        addRow("rail-point", held,
               {place.x, place.y, place.z, heading.x, heading.y, heading.z, bend.x, bend.y, bend.z,
                rail.friction});
}

} // namespace tilth
