#include "project/SceneEdits.h"

#include "project/BodyLinks.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Footing.h"

namespace tilth {

namespace {

Result<Project> withPlacement(Project project, Id id, const Placement& place) {
    const Kind& kind = project.find(id)->kind();
    std::vector<Assignment> values;
    for (const auto& [key, vector] :
         {std::pair{"position", place.position}, {"rotation", place.rotation}, {"scale", place.scale}})
        if (const Parameter* parameter = kind.find(key))
            values.push_back({parameter, vector});
    return setValues(std::move(project), id, values);
}

std::vector<Id> movableAmong(const Project& project, const std::vector<Id>& ids) {
    std::vector<Id> movable = placedAmong(project, ids);
    std::erase_if(movable, [&](Id id) { return worldPlacementOf(project, id).locked; });
    return movable;
}

int levelsBelow(const Project& project, Id id) {
    int levels = 0;
    for (const Node* child : project.children(id))
        levels = std::max(levels, 1 + levelsBelow(project, child->id));
    return levels;
}

/// An order between those of `next` and the child before it. When halving has left no room, the children are
/// numbered afresh.
double orderBefore(Project& project, Id next) {
    const Node& node = *project.find(next);
    const double order =
        (project.orderBefore(node.parent, node.order).value_or(node.order - 2) + node.order) / 2;
    if (node.order - order > 1e-7)
        return order;
    const Project before = project;
    double number = 0;
    for (const Node* child : before.children(node.parent)) {
        Node renumbered = *child;
        renumbered.order = ++number;
        project.replace(std::move(renumbered));
    }
    return project.find(next)->order - 0.5;
}

Result<Id> copyTree(Project& project, const Project& source, const Node& original, Id parent,
                    std::map<Id, Id>& copyOf) {
    Node copy = original;
    copy.parent = parent;
    copy.name = original.as<Law>() ? original.name : freeName(project, original.name);
    TILTH_TRY(project, addNode(std::move(project), std::move(copy)));
    const Id id = copyOf[original.id] = project.newest();
    for (const Node* child : source.children(original.id))
        TILTH_CHECK(copyTree(project, source, *child, id, copyOf));
    return id;
}

} // namespace

Result<Project> placeInWorld(Project project, Id id, const glm::dmat4& toWorld) {
    const Node& node = *project.find(id);
    const glm::dmat4 parent = worldPlacementOf(project, node.parent).toWorld;
    if (glm::determinant(parent) == 0)
        return fail("'{}' cannot be placed within a node whose scale is 0", node.name);
    const Placement place = placementOf(node)->fittedTo(glm::inverse(parent) * toWorld);
    return withPlacement(std::move(project), id, place);
}

Result<Project> transformNodes(Project project, const std::vector<Id>& ids, const glm::dmat4& change) {
    const Project before = project;
    for (const Id id : movableAmong(project, ids)) {
        const glm::dmat4 toWorld = change * worldPlacementOf(project, id).toWorld;
        TILTH_TRY(project, placeInWorld(std::move(project), id, toWorld));
    }
    return withJointsFollowing(project, before, true);
}

Result<Project> scaleNodes(Project project, const std::vector<Id>& ids, glm::dvec3 factors) {
    for (const Id id : movableAmong(project, ids)) {
        Placement place = *placementOf(*project.find(id));
        place.scale = glm::round(place.scale * factors * 1e9) / 1e9;
        TILTH_TRY(project, withPlacement(std::move(project), id, place));
    }
    return project;
}

Result<Project> reparentNodes(Project project, const std::vector<Id>& ids, Id parent, Id next) {
    for (const Id id : topmostOf(project, ids)) {
        Node node = *project.find(id);
        if (id == next)
            continue;
        if (isWithin(project, parent, id))
            return fail("'{}' cannot go inside itself", node.name);
        TILTH_CHECK(checkPlace(project, node.kind(), parent, levelsBelow(project, id)));
        const glm::dmat4 toWorld = worldPlacementOf(project, id).toWorld;
        const bool changesFrame = std::exchange(node.parent, parent) != parent && placementOf(node);
        node.order = next == Id::None ? project.orderBefore(parent, INFINITY).value_or(0) + 1
                                      : orderBefore(project, next);
        project.replace(std::move(node));
        if (changesFrame) {
            TILTH_TRY(project, placeInWorld(std::move(project), id, toWorld));
        }
    }
    return project;
}

Result<Project> removeNodes(Project project, const std::vector<Id>& ids) {
    for (const Id id : topmostOf(project, ids)) {
        TILTH_TRY(project, removeNode(std::move(project), id));
    }
    return project;
}

Project emptied(Project project) {
    for (const Project before = project; const Node* node : before.children(Id::Root))
        project.erase(node->id);
    return project;
}

Result<Project> toggleNodes(Project project, const std::vector<Id>& ids, std::string_view key) {
    const auto switchOf = [&](Id id) {
        return project.find(id) ? project.find(id)->kind().find(key) : nullptr;
    };
    const bool on = std::ranges::any_of(ids, [&](Id id) {
        return switchOf(id) && project.find(id)->settings.get(*switchOf(id)) == Value(false);
    });
    for (const Id id : ids)
        if (const Parameter* parameter = switchOf(id)) {
            TILTH_TRY(project, setValues(std::move(project), id, {{parameter, on}}));
        }
    return project;
}

Result<Project> toggleFootings(Project project, const std::vector<Id>& ids) {
    const Project before = project;
    std::vector<Id> held;
    std::vector<Id> loose;
    for (const Id id : placedAmong(before, ids)) {
        const std::vector<const Node*> children = before.children(id);
        const auto footing = std::ranges::find_if(children, &Node::as<Footing>);
        if (footing == children.end())
            loose.push_back(id);
        else
            held.push_back((*footing)->id);
    }
    if (held.empty() && loose.empty())
        return fail("only entities, groups, cameras, lights and emitters can be kept on the ground");
    for (const Id id : loose) {
        TILTH_TRY(project, addNode(std::move(project), {.settings = Footing{}, .parent = id}));
    }
    return loose.empty() ? removeNodes(project, held) : project;
}

Result<Arranged> copyNodes(Project project, const Project& source, const std::vector<Id>& ids, Id parent) {
    std::vector<Id> copies;
    std::map<Id, Id> copyOf;
    for (const Id id : topmostOf(source, ids)) {
        const Node& original = *source.find(id);
        TILTH_TRY(const Id copy,
                  copyTree(project, source, original, parent == Id::None ? original.parent : parent, copyOf));
        if (parent != Id::None && placementOf(original)) {
            TILTH_TRY(project, placeInWorld(std::move(project), copy, worldPlacementOf(source, id).toWorld));
        }
        copies.push_back(copy);
    }
    for (const auto& [original, copy] : copyOf)
        project.replace(withLinksRenamed(*project.find(copy), source, *source.find(original), [&](Id target) {
            return copyOf.contains(target) ? std::optional(project.find(copyOf.at(target))->name)
                                           : std::nullopt;
        }));
    return Arranged{std::move(project), std::move(copies)};
}

Result<Arranged> groupNodes(Project project, const std::vector<Id>& ids) {
    const std::vector<Id> members = placedAmong(project, ids);
    if (members.empty())
        return fail("only entities, groups, cameras, lights and emitters can be grouped");
    glm::dvec3 middle{};
    for (const Id id : members)
        middle += worldPlacementOf(project, id).position() / double(members.size());
    const Id parent = project.find(members.front())->parent;
    TILTH_TRY(project, addNode(project, {.settings = Group{}, .parent = parent}));
    const Id group = project.newest();
    glm::dmat4 toWorld = worldPlacementOf(project, group).toWorld;
    toWorld[3] = {middle, 1};
    TILTH_TRY(project, placeInWorld(project, group, toWorld));
    TILTH_TRY(project, reparentNodes(project, {group}, parent, members.front()));
    TILTH_TRY(project, reparentNodes(project, members, group));
    return Arranged{std::move(project), {group}};
}

Result<Project> extractNodes(const Project& project, const std::vector<Id>& ids) {
    TILTH_TRY(const Project loose, reparentNodes(project, placedAmong(project, ids), Id::Root));
    Project sheet;
    for (const Id id : topmostOf(project, ids)) {
        const Node& holder = *loose.find(loose.find(id)->parent);
        if (!sheet.only(holder.kind())) {
            TILTH_TRY(sheet, addNode(sheet, {holder.name, holder.settings}));
        }
        TILTH_TRY(const Arranged copied, copyNodes(sheet, loose, {id}, sheet.only(holder.kind())->id));
        sheet = copied.project;
    }
    return sheet;
}

Result<Arranged> mergeInto(Project project, const Project& other) {
    Arranged merged{std::move(project)};
    for (const Node* node : other.children(Id::Root)) {
        const Node* twin = findNodeKind(node->kind().name)->single && other.hasChildren(node->id)
                               ? merged.project.only(node->kind())
                               : nullptr;
        std::vector<Id> ids;
        for (const Node* part : twin ? other.children(node->id) : std::vector{node})
            ids.push_back(part->id);
        TILTH_TRY(const Arranged copied, copyNodes(merged.project, other, ids, twin ? twin->id : Id::Root));
        merged.project = copied.project;
        merged.nodes.insert(merged.nodes.end(), copied.nodes.begin(), copied.nodes.end());
    }
    return merged;
}

} // namespace tilth
