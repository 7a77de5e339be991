#include "project/SceneGraph.h"

#include "project/SavedCamera.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Rooms.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"
#include "terrain/Mask.h"

#include <unordered_set>

namespace tilth {

namespace {

template <class... Kinds>
const Placement* placeAmong(const Node& node) {
    const Placement* place = nullptr;
    std::ignore = (... || (node.as<Kinds>() && (place = &node.as<Kinds>()->place)));
    return place;
}

} // namespace

const Placement* placementOf(const Node& node) {
    return placeAmong<Entity, Group, SavedCamera, Light, Emitter, PointMass, Joint, Rail, Rope, Cloth, Jelly,
                      Liquid, Vehicle, Room, Portal>(node);
}

WorldPlacement worldPlacementOf(const Project& project, Id id, double seconds,
                                const std::map<Id, glm::dmat4>& placed) {
    const Node* node = id == Id::Root ? nullptr : project.find(id);
    if (!node)
        return {};
    WorldPlacement inWorld = worldPlacementOf(project, node->parent, seconds, placed);
    if (const Placement* place = placementOf(*node)) {
        inWorld.toWorld *= place->matrix();
        inWorld.hidden |= place->hidden;
        inWorld.locked |= place->locked;
    }
    if (const auto* entity = node->as<Entity>(); entity && entity->spin != glm::dvec3(0)) {
        inWorld.toWorld =
            glm::rotate(inWorld.toWorld, glm::radians(glm::length(entity->spin)) * seconds, entity->spin);
        inWorld.spins = true;
    }
    if (const auto given = placed.find(id); given != placed.end())
        inWorld.toWorld = given->second;
    return inWorld;
}

const Region* outlineOf(const Node* node) {
    if (node && node->as<Mask>() && node->as<Mask>()->type != Mask::Type::Outline)
        return nullptr;
    const Parameter* outline = node ? node->kind().find("outline") : nullptr;
    return outline ? std::get<SharedRegion>(node->settings.get(*outline)).get() : nullptr;
}

bool isWithin(const Project& project, Id id, Id ancestor) {
    for (const Node* node = project.find(id); node; node = project.find(node->parent))
        if (node->id == ancestor)
            return true;
    return false;
}

int depthOf(const Project& project, Id id) {
    return id == Id::Root ? 0 : 1 + depthOf(project, project.find(id)->parent);
}

void forEachBelow(const Project& project, Id id, const std::function<void(const Node&)>& visit) {
    visit(*project.find(id));
    for (const Node* child : project.children(id))
        forEachBelow(project, child->id, visit);
}

std::vector<Id> topmostOf(const Project& project, const std::vector<Id>& ids) {
    const std::unordered_set<Id> given(ids.begin(), ids.end());
    std::map<std::vector<double>, Id> byPlaceInTree;
    for (const Id id : given) {
        std::vector<double> orders;
        const Node* node = project.find(id);
        for (; node && node->id != Id::Root && (node->id == id || !given.contains(node->id));
             node = project.find(node->parent))
            orders.insert(orders.begin(), node->order);
        if (node && node->id == Id::Root && !orders.empty())
            byPlaceInTree[orders] = id;
    }
    std::vector<Id> topmost;
    topmost.reserve(byPlaceInTree.size());
    for (const auto& [orders, id] : byPlaceInTree)
        topmost.push_back(id);
    return topmost;
}

std::vector<Id> placedAmong(const Project& project, const std::vector<Id>& ids) {
    std::vector<Id> placed = topmostOf(project, ids);
    std::erase_if(placed, [&](Id id) { return !placementOf(*project.find(id)); });
    return placed;
}

} // namespace tilth
