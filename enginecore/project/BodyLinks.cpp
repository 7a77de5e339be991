#include "project/BodyLinks.h"

#include "project/Names.h"
#include "project/SceneEdits.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Motions.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"

namespace tilth {

namespace {

std::array<const Kind*, 10> linkingKinds() {
    return {&Spring::kind(), &ContactSurface::kind(), &Joint::kind(),  &Rail::kind(),   &Rope::kind(),
            &Cloth::kind(),  &Jelly::kind(),          &Follow::kind(), &LookAt::kind(), &BoneReach::kind()};
}

bool namesBody(const Parameter& parameter) {
    constexpr std::array keys{"from", "to", "a", "b", "c", "body", "tied-to", "spline", "target"};
    return std::ranges::count(keys, parameter.key) > 0;
}

} // namespace

bool isSwarm(const Node& node) {
    return node.as<Rope>() || node.as<Cloth>() || node.as<Jelly>() || node.as<Liquid>();
}

bool isRigid(const Node& node) {
    return (node.as<Entity>() && node.as<Entity>()->mass > 0) || node.as<Vehicle>();
}

std::vector<const Node*> linkingNodes(const Project& project) {
    std::vector<const Node*> nodes;
    for (const Kind* kind : linkingKinds())
        std::ranges::copy(project.all(*kind), std::back_inserter(nodes));
    return nodes;
}

const Node* linked(const Project& project, const Node& from, std::string_view name) {
    const std::vector<const Node*> named = project.named(name);
    if (named.empty() && name.find('/') != std::string_view::npos) {
        const Result<const Node*> byPath = findByName(project, name);
        return byPath ? *byPath : nullptr;
    }
    const auto beside = std::ranges::find(named, from.parent, &Node::parent);
    return named.size() == 1 ? named.front() : beside == named.end() ? nullptr : *beside;
}

std::vector<const Node*> bodiesOf(const Project& project, const Node& link) {
    std::vector<const Node*> bodies;
    for (const Parameter& parameter : link.kind().parameters)
        if (namesBody(parameter) && !link.settings.text(parameter).empty())
            bodies.push_back(linked(project, link, link.settings.text(parameter)));
    return bodies;
}

Result<Project> withJointsFollowing(Project project, const Project& before, bool onlyWhole) {
    const auto moveOf = [&](const Node& node) {
        return worldPlacementOf(project, node.id).toWorld *
               glm::inverse(worldPlacementOf(before, node.id).toWorld);
    };
    const auto hasMoved = [&](const Node* node) {
        return node &&
               worldPlacementOf(project, node->id).toWorld != worldPlacementOf(before, node->id).toWorld;
    };
    for (const Node* joint : before.all(Joint::kind())) {
        const std::vector<const Node*> bodies = bodiesOf(before, *joint);
        if (bodies.empty() || !bodies.front() ||
            (onlyWhole ? std::ranges::count_if(bodies, hasMoved) < 2 || hasMoved(joint)
                       : !hasMoved(bodies.front()) && !hasMoved(joint)))
            continue;
        const glm::dmat4 toWorld = moveOf(*bodies.front()) * worldPlacementOf(before, joint->id).toWorld;
        TILTH_TRY(project, placeInWorld(project, joint->id, toWorld));
    }
    return project;
}

Node withLinksRenamed(Node node, const Project& before, const Node& original,
                      const std::function<std::optional<std::string>(Id)>& renamed) {
    if (std::ranges::count(linkingKinds(), &node.kind()) == 0)
        return node;
    for (const Parameter& parameter : node.kind().parameters)
        if (const Node* target =
                namesBody(parameter) ? linked(before, original, original.settings.text(parameter)) : nullptr)
            if (const auto name = renamed(target->id))
                node.settings = *node.settings.with({{&parameter, *name}});
    return node;
}

Result<Project> addLink(Project project, const Kind& kind, const std::vector<Id>& ids) {
    std::vector<std::string> names;
    std::vector<glm::dvec3> places;
    const bool isJoint = &kind == &Joint::kind();
    for (const Id id : ids)
        if (const Node* node = project.find(id);
            node &&
            ((isRigid(*node) && &kind != &ContactSurface::kind()) || (node->as<PointMass>() && !isJoint))) {
            names.push_back(project.named(node->name).size() == 1 ? node->name
                                                                  : '/' + pathOf(project, *node));
            places.push_back(worldPlacementOf(project, id).position());
        }
    if (&kind == &Rail::kind())
        return names.size() == 1
                   ? addNode(project,
                             {.settings = Rail{{places[0] - parsePlaces(Rail{}.points)->front()}, names[0]}})
                   : fail("select one body, to put it on a rail");
    if (isJoint) {
        if (names.empty() || names.size() > 2)
            return fail("select one or two entities that have a mass, to give them a joint");
        return addNode(project, {.settings = Joint{{(places.front() + places.back()) / 2.0},
                                                   names[0],
                                                   names.size() == 2 ? names[1] : ""}});
    }
    if (&kind == &ContactSurface::kind())
        return names.size() == 3
                   ? addNode(project, {.settings = ContactSurface{names[0], names[1], names[2]}})
                   : fail("select three point masses, to span a surface between them");
    if (names.size() < 2)
        return fail("select two or more bodies, to join them by springs");
    for (size_t index = 1; index < names.size(); ++index) {
        TILTH_TRY(
            project,
            addNode(project, {.settings = Spring{names[index - 1], names[index],
                                                 glm::distance(places[index - 1], places[index]), 100, 1}}));
    }
    return project;
}

} // namespace tilth
