#include "evaluation/EntityShapes.h"

#include "project/SceneGraph.h"

namespace tilth {

namespace {

Box boundsOfObject(const Object& object) {
    return OrientedBox(object.model->tree()->bounds(), object.transform).bounds();
}

} // namespace

void forEachShape(const SceneInstances& instances, const Project& project, Id id,
                  const std::function<void(const Object&)>& visit) {
    forEachBelow(project, id, [&](const Node& node) {
        if (const ResolvedEntity* resolved = instances.entity(node.id);
            node.as<Entity>() && resolved && resolved->model)
            if (const WorldPlacement inWorld = worldPlacementOf(project, node.id); !inWorld.hidden)
                visit(resolved->object(*node.as<Entity>(), inWorld.toWorld));
    });
}

Box boundsOf(const SceneInstances& instances, const std::vector<Id>& ids) {
    Box all;
    for (const Id id : placedAmong(instances.project(), ids)) {
        Box own;
        forEachShape(instances, instances.project(), id,
                     [&](const Object& object) { own.add(boundsOfObject(object)); });
        const glm::vec3 origin = worldPlacementOf(instances.project(), id).position();
        all.add(own.empty() ? Box{origin, origin}.grown(1) : own);
    }
    return all;
}

std::vector<Id> overlappingEntities(const SceneInstances& instances, const std::vector<Id>& ids) {
    std::set<Id> given;
    for (const Id id : topmostOf(instances.project(), ids))
        forEachBelow(instances.project(), id, [&](const Node& node) { given.insert(node.id); });
    std::vector<Object> shapes;
    forEachShape(instances, instances.project(), Id::Root,
                 [&](const Object& object) { shapes.push_back(object); });
    const Objects objects(std::move(shapes));
    std::set<Id> found;
    for (const auto& [first, second] : objects.world().touchingPairs())
        if (const Id a = objects.all()[first].owner, b = objects.all()[second].owner;
            given.empty() || given.contains(a) || given.contains(b))
            found.insert({a, b});
    return {found.begin(), found.end()};
}

} // namespace tilth
