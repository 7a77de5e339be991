#pragma once

#include "base/Mesh.h"
#include "spatial/BoxTree.h"
#include "spatial/Frustum.h"
#include "spatial/Volumes.h"

#include <functional>

namespace tilth {

/// A mesh's triangles in a box hierarchy. Each query takes the transform that places the mesh in the world,
/// and is exact.
class MeshTree {
public:
    explicit MeshTree(const Mesh& mesh);

    Box bounds() const { return tree_.bounds(); }

    /// How far along the path a sphere gets before it touches, if that is under `limit`. With no radius it is
    /// a ray.
    std::optional<double> sweep(const glm::dmat4& transform, const Ray& path, double radius,
                                double limit = INFINITY) const;
    /// Whether the surfaces meet; a mesh wholly inside another does not touch it.
    bool touches(const glm::dmat4& transform, const MeshTree& other, const glm::dmat4& otherTransform) const;
    bool isWithin(const glm::dmat4& transform, const Frustum& frustum) const;

    /// Visits those near a box as they stand in the world, still anticlockwise from outside.
    void forTrianglesNear(const glm::dmat4& transform, const Box& box,
                          const std::function<void(const Triangle&)>& visit) const;

private:
    std::vector<Triangle> triangles_;
    BoxTree tree_;
};

} // namespace tilth
