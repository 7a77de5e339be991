#pragma once

#include "laws/Law.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletDynamicsCommon.h>

namespace tilth {

inline btVector3 toBullet(Vector vector) {
    return {btScalar(vector.x), btScalar(vector.y), btScalar(vector.z)};
}
inline Vector fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// The terrain and the fixed objects, asked of the host as they are needed. So bodies lie on the very
/// triangles that are drawn.
class SceneryShape : public btConcaveShape {
public:
    static constexpr int groundPart = 1;
    const Step* step = nullptr; ///< Set for the length of each step.

    /// Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for a distance field; to this type it gives no meaning.
    SceneryShape() { m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& min,
                             const btVector3& max) const override {
        int number = 0;
        for (const int part : {groundPart, 0})
            step->triangles(part == groundPart, fromBullet(min) - 0.02, fromBullet(max) + 0.02,
                            [&](Vector a, Vector b, Vector c) {
                                std::array corners{toBullet(a), toBullet(b), toBullet(c)};
                                callback->processTriangle(corners.data(), part, number++);
                            });
    }
    void getAabb(const btTransform&, btVector3& min, btVector3& max) const override {
        min = -(max = {1e7, 1e7, 1e7});
    }
    void setLocalScaling(const btVector3&) override {}
    const btVector3& getLocalScaling() const override { return scaling_; }
    void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Scenery"; }

    /// For gContactAddedCallback. Bullet sees each triangle alone, so a sliding body would trip on the edges
    /// between them.
    static bool smoothContact(btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                              const btCollisionObjectWrapper* other, int part, int) {
        if (part != groundPart || other->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE)
            return false;
        btVector3 normal;
        static_cast<const btTriangleShape*>(other->getCollisionShape())->calcNormal(normal);
        point.m_distance1 = (point.m_positionWorldOnA - point.m_positionWorldOnB).dot(normal);
        point.m_normalWorldOnB = normal;
        point.m_positionWorldOnB = point.m_positionWorldOnA - normal * point.m_distance1;
        point.m_localPointB = point.m_positionWorldOnB;
        return true;
    }

private:
    btVector3 scaling_{1, 1, 1};
};

} // namespace tilth
