#include "project/SceneQueries.h"

#include "project/Links.h"

namespace tilth {

namespace {

void forEachShape(const Stage& stage, const Project& project, Id id,
                  const std::function<void(const Object&)>& visit) {
    forEachBelow(project, id, [&](const Node& node) {
        if (const Cast* cast = stage.castOf(node.id); node.as<Entity>() && cast && cast->model)
            if (const Standing standing = standingOf(project, node.id); !standing.hidden)
                visit(cast->object(*node.as<Entity>(), standing.toWorld));
    });
}

Box boundsOfObject(const Object& object) {
    return OrientedBox(object.model->tree()->bounds(), object.transform).bounds();
}

/// Over the width of what stands there, so that one bump does not tip it.
glm::dvec3 groundNormal(const Ground& ground, Point place, double reach) {
    const auto rise = [&](Point way) {
        return (ground.heightNear(place + way * reach) - ground.heightNear(place - way * reach)) /
               (2 * reach);
    };
    return glm::normalize(toWorld({-rise({1, 0}), -rise({0, 1})}, 1));
}

} // namespace

Box boundsOf(const Stage& stage, const std::vector<Id>& ids) {
    Box all;
    for (const Id id : placedAmong(stage.project(), ids)) {
        Box own;
        forEachShape(stage, stage.project(), id,
                     [&](const Object& object) { own.add(boundsOfObject(object)); });
        const glm::vec3 origin = standingOf(stage.project(), id).position();
        all.add(own.empty() ? Box{origin, origin}.grown(1) : own);
    }
    return all;
}

std::vector<Id> overlappingEntities(const Stage& stage, const std::vector<Id>& ids) {
    std::set<Id> given;
    for (const Id id : topmostOf(stage.project(), ids))
        forEachBelow(stage.project(), id, [&](const Node& node) { given.insert(node.id); });
    std::vector<Object> shapes;
    forEachShape(stage, stage.project(), Id::Root, [&](const Object& object) { shapes.push_back(object); });
    const Objects objects(std::move(shapes));
    std::set<Id> found;
    for (const auto& [first, second] : objects.world().touchingPairs())
        if (const Id a = objects.all()[first].owner, b = objects.all()[second].owner;
            given.empty() || given.contains(a) || given.contains(b))
            found.insert({a, b});
    return {found.begin(), found.end()};
}

Result<Project> dropToGround(const Stage& stage, const Ground* ground, const std::vector<Id>& ids,
                             bool aligns) {
    Project project = stage.project();
    const auto clearance = [&](glm::dvec3 point) {
        return point.y - (ground ? ground->heightNear(toMap(point)) : 0);
    };
    for (const Id id : placedAmong(project, ids)) {
        const Standing standing = standingOf(project, id);
        if (aligns) {
            const glm::vec3 size = boundsOf(stage, {id}).size();
            const glm::dvec3 normal = ground ? groundNormal(*ground, toMap(standing.position()),
                                                            std::max({size.x / 2, size.z / 2, 0.01f}))
                                             : glm::dvec3(0, 1, 0);
            const glm::dmat4 pivot = glm::translate(glm::dmat4(1), standing.position());
            const glm::dquat tilt(rotationOf(standing.toWorld) * glm::dvec3(0, 1, 0), normal);
            TILTH_TRY(project,
                      transformNodes(project, {id}, pivot * glm::mat4_cast(tilt) * glm::inverse(pivot)));
        }
        double gap = INFINITY;
        forEachShape(stage, project, id, [&](const Object& object) {
            // Trees and stones have a foot below their origin, so that they do not float on a slope.
            const Box own = object.model->tree()->bounds();
            if (own.min.y < 0 && -own.min.y < 0.3 * own.size().y)
                gap = std::min(gap, clearance(object.transform[3]));
            else
                for (const Vertex& vertex : object.model->mesh().vertices)
                    gap = std::min(gap, clearance(object.transform * glm::vec4(vertex.position, 1)));
        });
        const glm::dvec3 fall(0, std::isinf(gap) ? -clearance(standing.position()) : -gap, 0);
        TILTH_TRY(project, transformNodes(project, {id}, glm::translate(glm::dmat4(1), fall)));
    }
    return withJointsFollowing(project, stage.project(), true);
}

} // namespace tilth
