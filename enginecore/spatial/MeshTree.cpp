#include "spatial/MeshTree.h"

namespace tilth {

MeshTree::MeshTree(const Mesh& mesh) : triangles_(mesh.triangles()) {
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
        Box box;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 position = mesh.vertices[mesh.indices[3 * index + corner]].position;
            triangles_[index][corner] = position;
            box.add(position);
        }
        tree_.items().push_back({box, index});
    }
    tree_.build();
}

std::optional<double> MeshTree::sweep(const glm::dmat4& transform, const Ray& path, double radius,
                                      double limit) const {
    std::optional<double> first;
    tree_.query(
        [&](const Box& box) {
            return hitBox(path, OrientedBox(box, transform).bounds().grown(float(radius * 1.000001)))
                       .value_or(INFINITY) < limit;
        },
        [&](std::uint32_t index) {
            const Triangle triangle = transformed(triangles_[index], transform);
            const auto distance = radius > 0 ? sweepTriangle(path, radius, triangle)
                                             : hitTriangle(path, triangle[0], triangle[1], triangle[2]);
            if (distance && *distance < limit)
                first = limit = *distance;
        });
    return first;
}

bool MeshTree::touches(const glm::dmat4& transform, const MeshTree& other,
                       const glm::dmat4& otherTransform) const {
    const OrientedBox whole(other.bounds(), otherTransform);
    const Sphere round = whole.sphere();
    bool found = false;
    const auto reachesOther = [&](const Box& box) {
        const OrientedBox placed(box, transform);
        return !found && placed.sphere().overlaps(round) && placed.overlaps(whole);
    };
    tree_.query(reachesOther, [&](std::uint32_t mine) {
        const Triangle triangle = transformed(triangles_[mine], transform);
        Box reach;
        for (const glm::dvec3& corner : triangle)
            reach.add(glm::vec3(corner));
        other.tree_.query(
            [&](const Box& box) {
                return !found && OrientedBox(box, otherTransform).bounds().overlaps(reach);
            },
            [&](std::uint32_t theirs) {
                found = trianglesOverlap(triangle, transformed(other.triangles_[theirs], otherTransform));
            });
    });
    return found;
}

bool MeshTree::isWithin(const glm::dmat4& transform, const Frustum& frustum) const {
    bool found = false;
    tree_.query(
        [&](const Box& box) { return !found && frustum.mayContain(OrientedBox(box, transform).bounds()); },
        [&](std::uint32_t index) { found = frustum.touches(transformed(triangles_[index], transform)); });
    return found;
}

void MeshTree::forTrianglesNear(const glm::dmat4& transform, const Box& box,
                                const std::function<void(const Triangle&)>& visit) const {
    const double volume = glm::determinant(transform);
    if (volume == 0)
        return;
    const Box local = OrientedBox(box, glm::inverse(transform)).bounds();
    tree_.query([&](const Box& other) { return other.overlaps(local); },
                [&](std::uint32_t index) {
                    Triangle triangle = transformed(triangles_[index], transform);
                    if (volume < 0)
                        std::swap(triangle[1], triangle[2]);
                    visit(triangle);
                });
}

} // namespace tilth
