#pragma once

#include "spatial/LimitedOctree.h"
#include "spatial/MeshTree.h"

#include <memory>

namespace tilth {

/// Placed meshes in a LimitedOctree. Queries go from pages to boxes to exact triangles.
/// After changes, call refresh() before asking.
class World {
public:
    using Handle = LimitedOctree::Handle;

    World(const Box& bounds, int depth) : index_(bounds, depth) {}

    Handle add(std::shared_ptr<const MeshTree> mesh, const glm::dmat4& transform);
    void move(Handle object, const glm::dmat4& transform);
    void remove(Handle object);
    void refresh() { index_.refresh(); }

    /// For questions that boxes can answer.
    const LimitedOctree& index() const { return index_; }

    struct Hit {
        Handle object;
        double distance;
    };
    /// The first object that a sphere touches on its way. With no radius it is a ray.
    std::optional<Hit> sweep(const Ray& path, double radius = 0) const;
    /// The objects with some part of a triangle inside, in order.
    std::vector<Handle> within(const Frustum& frustum) const;
    /// The pairs whose surfaces meet, in order and with the lower handle first.
    BoxTree::Pairs touchingPairs() const;

    /// Those of one object come together.
    void forTrianglesNear(const Box& box, const std::function<void(Handle, const Triangle&)>& visit) const;

private:
    struct Placed {
        std::shared_ptr<const MeshTree> mesh;
        glm::dmat4 transform;

        Box bounds() const { return OrientedBox(mesh->bounds(), transform).bounds(); }
    };

    LimitedOctree index_;
    std::vector<Placed> objects_;
};

} // namespace tilth
