#include "evaluation/EntityShapes.h"

#include "project/SceneGraph.h"

namespace tilth {

namespace {

Box boundsOfObject(const Object& object) {
    return OrientedBox(object.model->tree()->bounds(), object.transform).bounds();
}

} // namespace

std::vector<glm::dvec3> hullOf(const std::vector<glm::dvec3>& points) {
    constexpr int directions = 96;
    std::set<size_t> chosen;
    for (int index = 0; index < directions; ++index) {
        const double up = 1 - 2 * (index + 0.5) / directions;
        const double turn = index * 2 * std::numbers::pi * std::numbers::phi;
        const glm::dvec3 way(std::cos(turn) * std::sqrt(1 - up * up), up,
                             std::sin(turn) * std::sqrt(1 - up * up));
        chosen.insert(std::ranges::max_element(
                          points, {}, [&](const glm::dvec3& point) { return glm::dot(point, way); }) -
                      points.begin());
    }
    std::vector<glm::dvec3> hull(chosen.size());
    std::ranges::transform(chosen, hull.begin(), [&](size_t index) { return points[index]; });
    return hull;
}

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

Solid Solid::of(const Entity& entity, const ResolvedEntity& resolved, const glm::dmat4& toWorld) {
    const glm::dmat3 turn = glm::mat3_cast(rotationOf(toWorld));
    const glm::dmat3 stretch = glm::transpose(turn) * glm::dmat3(toWorld);
    std::vector<glm::dvec3> points;
    for (const Vertex& vertex :
         resolved.model ? std::span(resolved.model->atRest->mesh().vertices) : std::span<const Vertex>())
        points.push_back(stretch * (glm::dvec3(vertex.position) * entity.meshScale()));
    Box box;
    for (const glm::dvec3& point : points)
        box.add(glm::vec3(point));
    if (points.empty())
        box = Box{glm::vec3(-0.5), glm::vec3(0.5)};
    const glm::dvec3 centre = box.centre();
    const glm::dvec3 size = glm::mix(glm::abs(stretch * entity.size), glm::dvec3(box.size()),
                                     glm::equal(entity.size, glm::dvec3(0)));

    glm::dmat4 frame(turn);
    frame[3] = toWorld[3] + glm::dvec4(turn * centre, 0);
    Solid solid{frame, size};
    if (!entity.isPrimitive() && !points.empty())
        for (const glm::dvec3& point : hullOf(points))
            solid.hull.push_back(point - centre);
    return solid;
}

} // namespace tilth
