#include "spatial/World.h"

#include <algorithm>

namespace tilth {

World::Handle World::add(std::shared_ptr<const MeshTree> mesh, const glm::dmat4& transform) {
    Placed placed{std::move(mesh), transform};
    const Handle object = index_.add(placed.bounds());
    objects_.resize(std::max<size_t>(objects_.size(), object + 1));
    objects_[object] = std::move(placed);
    return object;
}

void World::move(Handle object, const glm::dmat4& transform) {
    objects_[object].transform = transform;
    index_.move(object, objects_[object].bounds());
}

void World::remove(Handle object) {
    objects_[object] = {};
    index_.remove(object);
}

std::optional<World::Hit> World::sweep(const Ray& path, double radius) const {
    std::optional<Hit> first;
    double limit = INFINITY;
    index_.query(
        [&](const Box& box) {
            return hitBox(path, box.grown(float(radius * 1.000001))).value_or(INFINITY) < limit;
        },
        [&](Handle object) {
            if (const auto distance =
                    objects_[object].mesh->sweep(objects_[object].transform, path, radius, limit)) {
                first = Hit{object, *distance};
                limit = *distance;
            }
        });
    return first;
}

std::vector<World::Handle> World::within(const Frustum& frustum) const {
    std::vector<Handle> found;
    index_.query([&](const Box& box) { return frustum.mayContain(box); },
                 [&](Handle object) {
                     if (objects_[object].mesh->isWithin(objects_[object].transform, frustum))
                         found.push_back(object);
                 });
    std::ranges::sort(found);
    return found;
}

BoxTree::Pairs World::touchingPairs() const {
    BoxTree::Pairs touching;
    for (const auto& [a, b] : index_.overlappingPairs())
        if (objects_[a].mesh->touches(objects_[a].transform, *objects_[b].mesh, objects_[b].transform))
            touching.emplace_back(std::min(a, b), std::max(a, b));
    std::ranges::sort(touching);
    return touching;
}

void World::forTrianglesNear(const Box& box,
                             const std::function<void(Handle, const Triangle&)>& visit) const {
    index_.query([&](const Box& other) { return other.overlaps(box); },
                 [&](Handle object) {
                     objects_[object].mesh->forTrianglesNear(
                         objects_[object].transform, box,
                         [&](const Triangle& triangle) { visit(object, triangle); });
                 });
}

} // namespace tilth
